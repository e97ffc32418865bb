"""The story sheet on the page and in the commands, under the chapters' own numbers."""

from types import SimpleNamespace

import pytest

from orchestrator.books.numbers import labels
from tests.support.glossary_desk import GlossaryDesk
from waves.glossary.bank import Term
from waves.sheet.facts import FAMILIAR, START, About, Fact
from workers.store.facts import save_facts
from workers.store.terms import save_terms


@pytest.fixture
def desk(tmp_path):
    desk = GlossaryDesk(tmp_path)
    desk.visitor.open(f"{desk.address}/glossary")
    desk.visitor.follow("Story sheet")
    return desk


def test_a_fact_is_a_click_from_its_place_and_from_its_quotation(desk):
    visitor = desk.visitor
    sheet, quoted = visitor.address, visitor.page.xpath("//a[.='她等了很久']/@href")[0]
    assert visitor.client.get(quoted).location.endswith("/chapters/0#p2")
    for kind, words in [
        ("Narrator", "Told in the third person Chapter 300, paragraph 1"),
        ("Refrains", "谁也没有说话 → Никто не проронил ни слова From the start"),
        ("Voice", "dry and quick"),
        ("Forms of address", "Ли Фань 李凡 → Су Цин 苏青: вы Chapter 300, paragraph 4 请您多关照"),
    ]:
        visitor.open(sheet)
        visitor.follow(kind)
        assert words in visitor.text
    visitor.follow("Chapter 300, paragraph 4")
    assert "请您多关照" in visitor.part("p3").text_content()


def test_facts_are_changed_added_removed_and_put_back(desk):
    visitor, before = desk.visitor, desk.rows()

    def forms():
        rows = desk.sheet().timeline(About.ADDRESS, "李凡", "苏青")
        return [(fact.value, fact.since.segment, fact.quote) for fact in rows]

    visitor.follow("Forms of address")
    stale = visitor.page
    visitor.press("Save", value="ты")
    assert forms() == [(FAMILIAR, 3, "请您多关照")]
    visitor.press("Remove", stale)
    assert "has changed since you opened" in visitor.text
    visitor.press("Add", subject="Ли Фань", listener="苏青", value="вы", **{"from": "2"})
    assert "a chapter from 300 to 301" in visitor.text
    visitor.press("Add", subject="Ли Фань", listener="苏青", value="вы", **{"from": "301:3"})
    assert "Chapter 301, paragraph 3" in visitor.text
    visitor.press("Remove")
    assert forms() == [("formal", 2, "")]
    for _ in range(3):
        visitor.press("Undo")
    assert desk.rows() == before


def test_a_proposal_is_declined_or_approved_for_its_price(desk):
    visitor = desk.visitor
    visitor.press("Decline")
    assert "contradict" not in visitor.text
    visitor.press("Undo")
    visitor.follow("See the price")
    assert "should cost at most $" in visitor.text
    visitor.press("Approve")
    assert "The text of 1 chapter must follow" in visitor.text
    assert [f.value for f in desk.sheet().timeline(About.GENDER, "李凡")] == ["male", "female"]


@pytest.mark.parametrize("kind", ["gender", "address"])
def test_a_long_sheet_is_paged_and_searched(desk, kind):
    names = [f"林{n}" for n in range(30)]
    with desk.store.writing() as session:
        save_terms(session, 1, [Term(name, f"Линь {name[1:]}", "person") for name in names])
        save_facts(session, 1, [Fact(About.ADDRESS, n, FAMILIAR, "李凡", START) for n in names])
    visitor = desk.visitor
    visitor.open(f"{desk.address}/sheet?kind={kind}")
    first = [each.text_content() for each in visitor.page.find_class("entry")]
    visitor.follow("Show more")
    rest = [each.text_content() for each in visitor.page.find_class("entry")]
    assert len(first) == 25
    assert all(
        sum(f"{name} " in " ".join(e.split()) or f"{name}:" in e for e in first + rest) == 1
        for name in names
    )
    visitor.press("Find", q="линь 17")
    assert len(visitor.page.find_class("entry")) == 1


def test_the_commands_go_by_the_numbers_in_the_headings(desk, offline):
    desk.change_run(state="paused", reason="on request")
    offline("sheet", "set", "book", "narrator", "苏青", "--since", "301:2")
    rows = offline("sheet", "list", "book", "--json").json
    assert [row["from"] for row in rows if row["kind"] == "narrator"] == ["300:1", "301:2"]


@pytest.mark.parametrize(
    ("chapters", "expected"),
    [
        ([(1, None), (1, 7), (1, None), (1, None), (1, 8)], ["0+1", "7", "7+1", "7+2", "8"]),
        ([(1, 7), (1, 7), (2, 8)], ["7", "7+1", "8"]),
        ([(1, 1), (1, 2), (2, 1)], ["1:1", "1:2", "2:1"]),
    ],
)
def test_every_chapter_has_a_place_of_its_own(chapters, expected):
    assert labels([SimpleNamespace(volume=v, number=n) for v, n in chapters]) == expected
