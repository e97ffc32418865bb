"""What is learnt from an earlier translation, and where its text goes."""

from dataclasses import replace

import pytest

from tests.support.books import recipe
from waves.alignment.placing import Step, page_lines, place
from waves.book import Kind, Placement, Segment, SourceChapter
from waves.glossary.bank import APPROVED, Bank, Term
from waves.sheet.answers import Answers
from waves.sheet.in_print import PrintedReading, spellings
from waves.sheet.questions import Entry, Question
from waves.sheet.revising import new_terms, respelt_as_printed

RUSSIAN = recipe().pair.target
SOURCES = ["林远走进来。", "“师父，您好。”"]
PRINTED = ["В дверях показалась тень Лин Юаня. — Привет, мастер, как ты?", ""]


def notes(reply):
    return PrintedReading("key", 0, SOURCES, PRINTED, RUSSIAN).notes(reply)


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("SPELLING | 林远 | Лин Юань", True),
        ("SPELLING | 林远 | Линь Юань", False),
        ("SPELLING | 师父 | мастер", True),
        ("SPELLING | 师兄 | мастер", False),
        ("SPELLING | 林远 |", False),
        ("ADDRESS | 林远 | 师父 | familiar | shown | как ты", True),
        ("ADDRESS | 林远 | 师父 | formal | shown | 您好", False),
    ],
)
def test_a_spelling_or_a_form_of_address_needs_its_words_in_the_translation(line, kept):
    assert len(notes(f"PERSON | 林远 | - | -\n{line}")) == 1 + kept


@pytest.mark.parametrize(("forms", "chosen"), [("aaaab", "a"), ("aaaabb", "b"), ("ab", "b")])
def test_a_changed_spelling_counts_and_a_slip_does_not(forms, chosen):
    (note,) = notes("SPELLING | 师父 | мастер")
    assert spellings({**note, "value": form} for form in forms)["师父"].target == chosen


def test_the_translator_outranks_palladius_and_the_drafts_but_not_the_user():
    printed = {"林远": Term("林远", "Лин Юань", "person")}
    decisions = [
        {"about": "person", "subject": source, "value": form, "kind": "person", "note": ""}
        for source, form in (("林远", "Линь Юань"), ("林雪", "Линь Сюэ"))
    ]
    terms = new_terms(decisions, Bank(), recipe(), printed)
    assert {term.target for term in terms} == {"Лин Юань", "Лин Сюэ"}
    voted = Term("林远", "Линь Юань", "person")
    assert [t.target for t in respelt_as_printed(Bank([voted]), printed)] == ["Лин Юань"]
    assert not list(respelt_as_printed(Bank([replace(voted, status=APPROVED)]), printed))


@pytest.mark.parametrize(("wording", "kept"), [("медяки врозь", True), ("счёт есть счёт", False)])
def test_a_refrain_in_print_is_not_reworded(wording, kept):
    (first,) = notes("SPELLING | 师父 | мастер")
    entry = Entry(about="refrain", names=["账是账"], title="", remarks=[], evidence=[], first=first)
    entry["printed"] = "— А медяки врозь, — сказал он."
    answers = Answers(Question(round=3, settled=[], entries=[entry]), RUSSIAN)
    assert bool(answers.decisions(f"REFRAIN | 1 | {wording}")) == kept


def test_a_heading_takes_one_line_and_an_ornament_no_words():
    heading, rule = Segment("h", "第一章", Kind.HEADING), Segment("r", "* * *", Kind.BREAK)
    steps = [
        Step([heading], ["Глава 1", "Перевод Совы"]),
        Step([Segment("a", "雨。")], ["Дождь."]),
        Step([rule], ["Наутро"]),
        Step([Segment("b", "风。")], []),
    ]
    assert place([steps, [Step([], ["Послесловие"])]]) == {
        "h": (Placement.MATCHED, "Глава 1"),
        "a": (Placement.WITH_MORE, "Перевод Совы\nДождь.\nНаутро\nПослесловие"),
        "r": (Placement.MATCHED, ""),
        "b": (Placement.LEFT_OUT, ""),
    }


def test_markup_goes_without_gluing_words_together():
    chapter = SourceChapter("Глава 1", "", ("Раз,<1/>два <2>три</2><3/>.",), removed=("Сайт",))
    assert page_lines(chapter) == ["Глава 1", "Раз, два три.", "Сайт"]
