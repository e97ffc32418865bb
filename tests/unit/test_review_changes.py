from random import Random

import pytest
import regex

from orchestrator.review.highlights import Excerpt, abridged, excerpts
from orchestrator.review.revision_steps import edits, steps


def undoings(*texts):
    history = [(f"pass {number}", text) for number, text in enumerate(texts)]
    pieces = [piece for step in steps(history) for piece in step.pieces]
    return [(piece.old, piece.new, piece.undone) for piece in pieces if piece.old or piece.new]


def test_one_edit_is_undone_and_the_others_stay():
    assert undoings(
        "Он взял меч и ушёл домой.", "Она взяла меч и ушла домой.", "Утром Она взяла меч и ушла."
    )[1:] == [
        ("ушёл", "ушла", "Утром Она взяла меч и ушёл."),
        ("", "Утром ", "Она взяла меч и ушла."),
        (" домой", "", "Утром Она взяла меч и ушла домой."),
    ]


@pytest.mark.parametrize(
    "texts",
    [
        ("Старый меч.", "Древний меч.", "Ржавый меч."),
        ("Старый меч.", "Древний меч.", "Старый меч."),
        ("Он не знал.", "Он знал.", "Он не знал."),
    ],
)
def test_an_edit_that_was_written_over_or_undone_cannot_be_undone(texts):
    assert undoings(*texts)[0][2] is None


def test_a_script_without_spaces_is_compared_by_characters():
    assert undoings("他走了。", "她走了。") == [("他", "她", "他走了。")]


def test_edits_turn_the_one_text_into_the_other():
    random = Random(1)
    parts = ["да", "нет", " ", " ", ",", "<1>", "剑", "\n"]
    for size in [*range(40), 3000]:
        before, after = ("".join(random.choices(parts, k=size)) for _ in range(2))
        text = before
        for edit in reversed(edits(before, after)):
            assert text[edit.start : edit.end] == edit.old
            text = text[: edit.start] + edit.new + text[edit.end :]
        assert text == after


def test_a_translation_with_no_match_is_quoted_at_the_place_of_the_source():
    source, translation = "一" * 100 + "剑" + "二" * 100, "раз " * 100 + "меч " + "два " * 100
    wanted = regex.compile("剑")
    left, right = excerpts(source, translation, wanted, wanted)
    assert (left.before[0], left.found, left.after[-1]) == ("…", "剑", "…")
    assert regex.fullmatch("…(раз )+меч( два)+…", right.before + right.found + right.after)
    assert excerpts("<1>剑</1>", "", wanted, wanted) == (Excerpt("", "剑", ""), Excerpt("", "", ""))


def test_unchanged_text_is_abridged_to_whole_words():
    assert regex.fullmatch("(слово )+…( слово)+", abridged(" ".join(["слово"] * 50), True, True))
    assert abridged("Два слова", False, True) == "Два слова"
