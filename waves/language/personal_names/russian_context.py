"""What the words beside a Russian mention say about its case and its bearer's gender."""

from functools import lru_cache
from typing import Any

import regex

from config.words.people import listed, table
from waves.language.folding import fold
from waves.language.russian.case_readings import CELLS, RULED_OUT, Cell
from waves.language.russian.declension import CASES
from waves.language.russian.dictionary import parses
from waves.language.russian.prepositions import GOVERNED

_REACH = 40
_BEFORE = regex.compile(r"(?r)(\p{L}+(?:-\p{L}+)?)[^\S\n]+\Z")
_AFTER = regex.compile(r"[^\S\n]+(?:(?:не|уже|также|тоже|же|ещё|еще|снова) )?(\p{Ll}+)")
# With no clue, «Ларионова» is more often a man's genitive than a woman's nominative.
_USUAL = {"nomn": 0, "gent": 0.1, "datv": 0.3, "accs": 0.3, "ablt": 0.2, "loct": 0.9}


def neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """The words on each side, unless punctuation stands between."""
    before = _BEFORE.match(text[max(start - _REACH, 0) : start])
    after = _AFTER.match(text[end : end + _REACH])
    return before[1].lower() if before else "", after[1] if after else ""


@lru_cache(maxsize=50_000)
def title_gender(word: str) -> str | None:
    """For a title in any case, the gender that it proves or "any". None for another word."""
    titles = table("ru", "titles")
    lemmas = (word, *(parse.normal_form for parse in parses(word)))
    if short := regex.fullmatch(r"г-([нж])\p{L}{0,2}", word):
        return "male" if short[1] == "н" else "female"
    return next((titles[lemma][0] for lemma in lemmas if lemma in titles), None)


@lru_cache(maxsize=50_000)
def costs(before: str, after: str) -> dict[Cell, float]:
    total = {(gender, case): _USUAL[case] + 0.3 * (gender == "female") for gender, case in CELLS}

    def charge(cost: float, genders: tuple[str, ...], cases: set[str]) -> None:
        for gender in genders:
            for case in cases:
                total[gender, case] += cost

    both, every = ("male", "female"), set(CASES)
    first = parses(before)[0] if parses(before) else None
    if governed := GOVERNED.get(fold(before)):
        charge(RULED_OUT + 1, both, every - set(governed))
        charge(-0.8, both, {"loct"})
    elif (proved := title_gender(before)) in both:
        charge(RULED_OUT + 1, _other(proved), every)
        charge(1.2, both, every - {parse.tag.case for parse in parses(before)})
    elif first and first.tag.POS == "NOUN":
        # Either it describes the person and has the same case, or it is the person's.
        same = {parse.tag.case for parse in parses(before) if parse.tag.animacy == "anim"}
        charge(1.0, both, every - same - {"gent"})
        verb = _past_verb(after, inverted=False)
        if verb and not same and not any(_may_be_subject(noun, verb) for noun in parses(before)):
            total[_subject(verb), "nomn"] -= 2.5
    elif verb := _past_verb(before, inverted=True) or _past_verb(after, inverted=False):
        charge(RULED_OUT + 1, _other(_subject(verb)), {"nomn"})
        charge(RULED_OUT + 1 if _has_no_object(verb) else 1.5, both, {"gent", "accs"})
        charge(1.2, both, {"datv", "ablt", "loct"})
    return total


def _may_be_subject(noun: Any, verb: Any) -> bool:
    """Or a part of it: true in «речь Ларионова удивила», false in «в среду Ларионова уехала»."""
    agrees = noun.tag.case == "nomn" and noun.tag.gender == verb.tag.gender
    return bool(agrees or noun.tag.case == "gent")


def _subject(verb: Any) -> str:
    return "male" if verb.tag.gender == "masc" else "female"


def _other(gender: str | None) -> tuple[str]:
    return ("female",) if gender == "male" else ("male",)


def _past_verb(word: str, inverted: bool) -> Any:
    """A verb that shows its subject's gender. One before a name has to be unable to govern it."""
    verb = parses(word)[0] if parses(word) else None
    if verb and verb.tag.POS == "VERB" and verb.tag.gender in ("masc", "femn"):
        return verb if not inverted or verb.normal_form in listed("ru", "speech_verbs") else None
    return None


def _has_no_object(verb: Any) -> bool:
    return verb.tag.transitivity == "intr" or verb.normal_form in listed("ru", "speech_verbs")
