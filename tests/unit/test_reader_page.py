"""The reader without its script, on a stored book."""

import re

import pytest

from config.settings import Settings
from orchestrator.books import glossary
from orchestrator.books.export import render
from orchestrator.books.flags import find_flags
from orchestrator.review.page_context import PageContext
from tests.support.books import recipe
from tests.support.edited_book import STORY, story_desk
from tests.support.page import TOKEN, Visitor
from workers.store.chapters import by_a_person, revisions
from workers.store.runs import last_run
from workers.store.terms import load_sheet, load_terms

ODD = "Старик поставил чашку 剑剑剑剑剑剑 на стол."


@pytest.fixture
def desk(tmp_path):
    return story_desk(tmp_path)


@pytest.fixture
def visitor(desk):
    return reader(desk)


def reader(desk, query=""):
    visitor = Visitor(PageContext(desk.store, Settings()))
    visitor.chapter = f"/runs/{desk.run.id}/chapters/0"
    visitor.open(visitor.chapter + query)
    return visitor


def correct(visitor, index, text):
    visitor.open(f"{visitor.chapter}?edit={index}")
    return visitor.press("Save", text=text)


def flags_on(visitor, index):
    return [each.text_content() for each in visitor.part(f"p{index}").iter("li")]


def found_again(desk, index):
    """As any run finds them when it has been over the chapter."""
    with desk.store.reading() as session:
        sheet = load_sheet(session, desk.run.translation_id)
        flags = find_flags(session, desk.run, desk.chapters()[0][1], sheet, recipe().pair)
    return [flag.name for flag in flags if flag.index == index]


def exported(desk):
    return render(desk.store, desk.run, "out.txt", False).data.decode()


def test_a_conflict_shows_what_differs_and_hands_back_the_text(desk, visitor):
    late = reader(desk, "?edit=4")
    correct(visitor, 4, "Старик поставил пиалу на стол.")
    assert late.press("Save", text="Старик поставил кружку на стол.").status_code == 409
    notice = late.part("p4").xpath(".//*[@role='alert']")[0]
    assert notice.xpath(".//del/text() | .//ins/text()") == ["пиалу", "кружку"]
    late.press("Save mine instead")
    assert "кружку" in exported(desk)


def test_a_flag_is_shown_in_the_language_of_the_page(visitor):
    correct(visitor, 4, ODD)
    visitor.open("/language/ru")
    visitor.open(visitor.chapter)
    assert flags_on(visitor, 4)
    assert not re.search("[a-z]", "".join(flags_on(visitor, 4)))


def test_a_stale_page_dismisses_only_the_flags_that_it_shows(desk, visitor):
    correct(visitor, 4, ODD)
    stale = reader(desk)
    correct(visitor, 4, f"{ODD} 刀刀刀")
    assert stale.press("Dismiss", stale.part("p4")).status_code == 409
    assert flags_on(stale, 4) == flags_on(visitor, 4) != []
    assert "are not dismissed" in stale.text

    (csrf, *_) = visitor.page.xpath("//*[@name='csrf']/@value")
    visitor.client.post(f"{visitor.chapter}/4/dismiss", data={"csrf": csrf})
    visitor.open(visitor.chapter)
    assert not flags_on(visitor, 4)


def test_a_dismissed_flag_stays_away_while_its_text_is_the_same(desk, visitor):
    correct(visitor, 4, ODD)
    raised = found_again(desk, 4)
    visitor.press("Dismiss", visitor.part("p4"))
    correct(visitor, 3, "Ли вошёл.")
    assert (bool(raised), flags_on(visitor, 4), found_again(desk, 4)) == (True, [], [])

    correct(visitor, 4, f"Потом {ODD}")
    assert flags_on(visitor, 4)
    correct(visitor, 4, ODD)
    assert not flags_on(visitor, 4)

    first, *rest = STORY
    desk.translate([first, "天黑了。", *rest])
    assert (desk.text()[5][1], found_again(desk, 5)) == (ODD, [])
    with desk.store.writing() as session:
        glossary.set_term(session, desk.run, "茶碗", "пиала")
    assert found_again(desk, 5) == ["term"]


@pytest.mark.parametrize("logs_in", [False, True])
def test_a_form_from_an_earlier_login_hands_back_its_text(visitor, logs_in):
    visitor.open(f"{visitor.chapter}?edit=4")
    with visitor.client.session_transaction() as session:
        session.clear()
    if logs_in:
        visitor.client.get(f"/?token={TOKEN}")
    assert visitor.press("Save", text="Моя правка.").status_code == (403 if logs_in else 401)
    assert visitor.page.xpath("//textarea/text()") == ["Моя правка."]
    assert "Reload" not in visitor.text


def test_joins_and_splits_are_undone_to_the_very_book_that_was(desk, visitor):
    books = [exported(desk)]
    visitor.open(f"{visitor.chapter}?edit=3")
    visitor.follow("Join or split")
    assert "Undo the last" not in visitor.text
    stale = reader(desk, "?breaks=3")
    visitor.press("Join", change="join 1", within=visitor.page.xpath("//*[@value='join 1']")[0])
    books.append(exported(desk))
    assert "— Ты пришёл. Старик поставил" in books[-1]
    stale.press("Join")
    assert "has changed" in stale.text
    visitor.press("¶")
    assert "— Ты пришёл.\n\nСтарик поставил" in exported(desk)

    for book in reversed(books):
        visitor.press("Undo the last")
        assert exported(desk) == book
    assert "Undo the last" not in visitor.text
    with desk.store.reading() as session:
        assert not by_a_person(revisions(session, desk.run, desk.chapters()[0][1].key))


def test_undoing_a_join_keeps_corrections_from_before_and_after_it(desk, visitor):
    correct(visitor, 4, "Старик сел.")
    before = exported(desk)
    for ending in ("Undo the last", None):
        visitor.open(f"{visitor.chapter}?breaks=2")
        for _ in range(3):
            visitor.press("Join")
        assert "пришёл. Старик сел." in exported(desk)
        for _ in range(3 if ending else 0):
            visitor.press(ending)
        assert (exported(desk) == before) == bool(ending)
    correct(visitor, 1, "Совсем другие слова.")
    visitor.open(f"{visitor.chapter}?breaks=1")
    assert "Undo the last" not in visitor.text


def test_a_selection_becomes_a_term_and_an_old_one_keeps_its_kind(desk, visitor):
    def terms():
        with desk.store.reading() as session:
            return {(t.target, t.kind) for t in load_terms(session, desk.run.translation_id)}

    with desk.store.writing() as session:
        glossary.set_term(session, desk.run, "山路", "Горная дорога", kind="place")
    visitor.press("Add as a term", source=" 茶碗", target="чашка ")
    assert visitor.press("Add as a term", source="山路", target="Тропа").status_code == 409
    assert terms() == {("чашка", "term"), ("Горная дорога", "place")}
    visitor.press("Change it")
    assert terms() == {("чашка", "term"), ("Тропа", "place")}


def test_a_hit_is_highlighted_on_either_side_and_across_tags(visitor):
    correct(visitor, 4, "Старик <1>поставил</1> чашку, и ещё чашку д’Арка.")
    for phrase, marked in [
        ("ПОСТАВИЛ чашку", ["поставил", " чашку"]),
        ("чашку", ["чашку", "чашку"]),
        ("д'арка", ["д’Арка"]),
        ("茶碗", ["茶碗"]),
        (" ", []),
    ]:
        visitor.open(f"{visitor.chapter}/4?q={phrase}")
        assert visitor.page.xpath("//mark/text()") == marked


def test_a_redo_is_priced_without_a_worker_and_spares_corrections(desk, visitor):
    correct(visitor, 4, "Старик сел.")
    visitor.follow("Translate this chapter again")
    assert "6 paragraphs: about $" in visitor.text
    assert "1 paragraph that you corrected stays" in visitor.text
    assert visitor.press("Translate again", note="Проще.").status_code == 422
    assert "No worker is running" in visitor.text
    assert visitor.page.xpath("//textarea/text()") == ["Проще."]
    with desk.store.reading() as session:
        assert last_run(session, desk.run.translation_id).id == desk.run.id
    visitor.open(f"{visitor.chapter}/redo?index=4")
    assert "nothing to translate again" in visitor.text
