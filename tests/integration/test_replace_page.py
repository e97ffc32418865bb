"""Find and replace on the page does what its preview showed, and can be taken back."""

import pytest

from config.settings import Settings
from orchestrator.review.page_context import PageContext
from tests.support.desk import Desk
from tests.support.page import Visitor

OLD, NEW = "Старый <1>мастер</1> ушёл.", "Старый <1>наставник</1> ушёл."


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.drafted = lambda source: OLD if "师父" in source else "Мастерская."
    for number in (7, 8):
        desk.translate([f"第{number}章 下山", f"师父走了{number}天，还没有回来。"])
    return desk


@pytest.fixture
def visitor(desk):
    visitor = Visitor(PageContext(desk.store, Settings()))
    visitor.open(f"/runs/{desk.run.id}/search?q=мастер")
    visitor.follow("Find and replace")
    visitor.press("Show the matches", replacement="наставник")
    return visitor


def test_it_is_previewed_made_kept_as_a_rule_and_undone(desk, visitor):
    assert "Chapter 7 Старый мастернаставник ушёл. Chapter 8" in visitor.text
    assert desk.text()[1][1] == OLD
    visitor.press("Replace in 2 paragraphs", always="on")
    assert desk.text()[1][1] == NEW
    visitor.press("Remove the rule")
    assert "Rules for later chapters" not in visitor.text

    desk.correct(1, "Своими словами.")
    visitor.follow("Undo it")
    assert "stay as they are Chapter 8 Своими словами." in visitor.text
    visitor.press("Put back 1 paragraph")
    assert "The last replacement" not in visitor.text
    visitor.open(f"/runs/{desk.run.id}/search?q=старый мастер")
    assert "Chapter 7" in visitor.text


def test_nothing_is_replaced_that_the_preview_did_not_show(desk, visitor):
    desk.correct(0, "Где мастер?")
    visitor.press("Replace in 2 paragraphs")
    assert "has changed since the preview" in visitor.text
    assert [text for _, text in desk.text()] == ["Где мастер?", OLD]
    visitor.press("Replace in 3 paragraphs")
    assert [text for _, text in desk.text()] == ["Где наставник?", NEW]


def test_a_refusal_keeps_what_was_typed_and_a_rule_needs_no_match(visitor):
    visitor.press("Show the matches", replacement="мастер")
    assert "is the same as the text to find" in visitor.text
    visitor.press("Show the matches", find="секта")
    visitor.press("Keep as a rule")
    assert "Rules for later chapters секта → мастер" in visitor.text
