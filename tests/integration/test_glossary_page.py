"""Changing the glossary on the page: what is kept, what is undone, and what the text follows."""

import io

import pytest

from orchestrator.books.corrections import Correction, correct_many
from orchestrator.cli import show_glossary
from tests.support.glossary_desk import GlossaryDesk
from waves.sheet.facts import About, Sheet
from workers.store.book_contents import contents
from workers.store.chapters import by_a_person, revisions
from workers.store.runs import last_run
from workers.store.tables import RunState

MINE = "Все шли  к Ли Фаню - и к Су Цинь, как ни странно."
UNSURE = "Все видели Ли Фаня."


@pytest.fixture
def desk(tmp_path):
    return GlossaryDesk(tmp_path)


def rename(desk):
    desk.press("李凡", "Approve", target="Илья")


def test_adding_a_term_again_or_giving_it_a_gender_keeps_its_kind(desk):
    desk.visitor.open(f"{desk.address}/glossary")
    desk.visitor.press("Add", source="青云宗", target="орден Цинъюнь")
    desk.visitor.press("Add", source="老周", target="Чжоу")
    desk.press("青云宗", "Save", gender="male")
    assert [desk.term(source).kind for source in ("青云宗", "老周")] == ["group", "person"]


def test_merging_a_woman_into_a_man_asks_and_split_off_undoes_it(desk):
    before = desk.rows()
    desk.press("苏青", "Merge", into="Ли Фань")
    assert "Су Цин and Ли Фань have different genders" in desk.visitor.text
    assert desk.rows() == before
    desk.visitor.press("Merge as a man")
    assert (desk.term("苏青").entity, desk.term("苏青").gender) == ("李凡", "male")
    desk.visitor.press("Split off", desk.visitor.part("t3"))
    assert desk.rows() == before


def test_split_off_gives_back_the_gender_after_the_text_has_followed(desk):
    desk.press("苏青", "Approve")
    terms = list(desk.sheet().bank)
    desk.press("苏青", "Merge", into="李凡", gender="male")
    desk.finish()
    desk.press("苏青", "Split off")
    assert list(desk.sheet().bank) == terms
    assert [fact.quote for fact in desk.sheet().timeline(About.GENDER, "苏青")] == ["她等了很久"]
    assert "have yet to follow" in desk.visitor.text


@pytest.mark.parametrize("state", [RunState.DONE, RunState.CANCELLED])
def test_undo_puts_back_exactly_what_was_there(desk, state):
    desk.change_run(state=state)
    visitor, file = desk.visitor, io.BytesIO("source,target\n李凡,Пётр\n山路,тропа\n".encode())
    changes = [
        lambda: desk.press("小凡", "Split off"),
        lambda: desk.press("小凡", "Not a term"),
        lambda: desk.press("苏青", "Approve", gender="unknown"),
        lambda: desk.press("李凡", "Save", target="Илья"),
        lambda: desk.press("苏青", "Save", gender="male", note=""),
        lambda: desk.press("白七", "Merge", into="李凡"),
        lambda: visitor.press("Approve all"),
        lambda: visitor.press("Import", file=(file, "terms.csv")),
    ]
    states = []
    for change in changes:
        states.append(desk.rows())
        change()
        assert desk.rows() != states[-1]
    for before in reversed(states):
        visitor.press("Undo")
        assert desk.rows() == before
    assert "Undo" not in visitor.text


def test_a_change_that_the_text_has_followed_is_not_undone_from_a_stale_page(desk):
    rename(desk)
    desk.finish()
    desk.visitor.press("Undo")
    assert "change it back instead" in desk.visitor.text
    assert desk.term("李凡").target == "Илья"


def test_the_price_screen_names_the_changes_and_discards_them_in_any_order(desk):
    before, visitor = desk.rows(), desk.visitor
    rename(desk)
    desk.press("青云宗", "Approve", target="секта Цинъюнь")
    visitor.follow("Update the text")
    assert "李凡 Ли Фань → Илья in 2 chapters" in visitor.text
    assert "орден Цинъюнь → секта Цинъюнь in 1 chapter" in visitor.text
    visitor.press("Discard")
    assert "The text of 1 chapter must follow" in visitor.text
    visitor.press("Discard")
    assert desk.rows() == before


def test_a_pending_change_leaves_the_book_finished_and_its_flags_in_the_report(
    desk, offline, tmp_path
):
    flags = desk.rows()["Flag"]
    rename(desk)
    for command in (["export", desk.run.id], ["book", "export", "book"]):
        assert offline(*command, "-o", tmp_path / "out.txt").status == 0
        assert "UNFINISHED" not in (tmp_path / "out.txt").read_text("utf-8")
    report = offline("report", desk.run.id, "--json").json
    assert len(report["flags"]) == len(flags) > 0


def test_a_rename_that_did_not_take_says_where_the_old_name_remains(desk, capsys):
    rename(desk)
    desk.finish()
    desk.visitor.open(desk.address)
    assert "The old name remains in 2 paragraphs" in desk.visitor.text
    assert "Done, but an old name remains" in desk.visitor.text
    assert "Ready to read" not in desk.visitor.text
    desk.visitor.follow("Chapter 300, paragraph 2")
    assert "к Ли Фаню" in desk.visitor.part("p1").text_content()
    with desk.store.reading() as session:
        show_glossary.old_names(session, last_run(session, 1))
    assert "chapter 300, paragraph 2: 李凡 should be “Илья”" in capsys.readouterr().err


def own_texts(desk, *new):
    """The second paragraph of each chapter, if a person wrote it."""
    with desk.store.reading() as session:
        chapters = contents(session, 1)
    corrections = [Correction(c.cut_id, 1, text) for c, text in zip(chapters, new, strict=False)]
    correct_many(desk.store, desk.run, corrections, Sheet())
    with desk.store.reading() as session:
        return [
            t for c in chapters for t in by_a_person(revisions(session, desk.run, c.key)).values()
        ]


@pytest.mark.parametrize("ticked", [False, True])
def test_a_persons_text_is_respelt_only_if_they_say_so(desk, ticked):
    mine, unsure = own_texts(desk, MINE, UNSURE)
    rename(desk)
    desk.visitor.follow("Update the text")
    assert "Rename in my own text too" in desk.visitor.text
    desk.visitor.press("Update the text", **{"own_text": "on"} if ticked else {})
    assert "At work" in desk.visitor.text
    respelt = mine.replace("Ли Фаню", "Илье")
    assert own_texts(desk) == [respelt if ticked else mine, unsure]
    desk.finish()
    desk.visitor.open(desk.address)
    desk.visitor.press("Rename in my own text too")
    assert own_texts(desk) == [respelt, unsure]
    assert "The old name remains in 1 paragraph" in desk.visitor.text


def test_the_command_names_its_flag_for_a_persons_text(desk, offline):
    desk.change_run(state=RunState.PAUSED, reason="on request")
    mine, unsure = own_texts(desk, MINE, UNSURE)
    said = offline("glossary", "set", "book", "李凡", "Илья").err
    assert "stays in 2 paragraphs" in said
    assert "--own-text" in said
    assert own_texts(desk) == [mine, unsure]
    said = offline("glossary", "set", "book", "李凡", "Илья", "--own-text").err
    assert "stays in 1 paragraph" in said
    assert own_texts(desk) == [mine.replace("Ли Фаню", "Илье"), unsure]


def test_an_import_is_previewed_and_lists_the_rows_that_it_leaves(desk):
    rows = "source,target\n李凡,Илья\n灵石,духовный камень / камень духа\n天剑,Небесный меч\n"
    before, visitor = desk.rows(), desk.visitor
    visitor.open(f"{desk.address}/glossary")
    visitor.press("Preview", file=(io.BytesIO(rows.encode()), "terms.csv"))
    for words in ("Rows not taken: 1", "several translations", "Not in the book so far: 1 天剑"):
        assert words in visitor.text
    assert desk.rows() == before
    visitor.press("Import")
    assert (desk.term("李凡").target, desk.term("灵石")) == ("Илья", None)
    visitor.press("Import", file=(io.BytesIO(rows.encode()), "terms.csv"))
    assert "Rows not taken: 1" in visitor.text
