"""How likely each case and gender is for a word of a Russian name.

The paradigms say what is possible. The dictionary lacks most surnames, so it only ranks what it
knows. Every reading has a cost, in which 1 is a slight doubt and RULED_OUT is nearly a proof. With
no other form and no clue beside it, an unknown word in -а is read as a man's genitive: right for
«Э. Кэмпбелла», and wrong for «Хорхе Ларрионда».
"""

from functools import lru_cache
from math import inf

import regex

from waves.language.genders import FEMALE, GENDERS, MALE
from waves.language.russian.declension import CASES, VOWELS, inflections
from waves.language.russian.dictionary import known_as, parses

RULED_OUT = 3.0

# A gender and a case.
Cell = tuple[str, str]
CELLS = tuple((gender, case) for gender in GENDERS for case in CASES)
# The cost of each nominative that the word has in a cell.
Readings = dict[Cell, dict[str, float]]

_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
_POSSESSIVE = "(?:[оеё]в|[иы]н)"
_VOWEL = regex.compile(f"[{VOWELS}]")
_SURELY_OBLIQUE = regex.compile(
    rf"(?:[сц]к(?:ого|ому|им|ую)|..{_POSSESSIVE}(?:ой|ым)|..[оеё]в[уе])$"
)
_MAYBE_OBLIQUE = regex.compile(rf"{_CONSONANT}(?:[ауы]|ом|ой|ого|ому)$")
_JAPANESE_SURNAME = regex.compile(r".(?:мура|яма|[кгсз]ава|хара|[сз]има|ока)$")
_MASCULINE = regex.compile(r"(?:..[оеё]в|[сц]кий|ый)$")
_FEMININE = regex.compile(r"(?:..[оеё]ва|[сц]кая)$")


def unchanged(word: str, cost: float = 0.0) -> Readings:
    return {cell: {word: cost} for cell in CELLS}


@lru_cache(maxsize=5_000)
def by_endings(word: str) -> Readings:
    readings = {}
    for gender in GENDERS:
        cost = _cost_as_nominative(word, gender)
        declines = word.endswith(("а", "я")) or (gender == "male" and not _VOWEL.match(word[-1:]))
        for case in CASES:
            readings[gender, case] = {word: cost + 2 * (declines and case != "nomn")}
    for origin in inflections(word):
        if origin.slot < len(CASES) and _VOWEL.search(origin.stem):
            for gender in origin.paradigm.genders:
                costs = readings[gender, CASES[origin.slot]]
                costs[origin.nominative] = min(
                    origin.paradigm.cost, costs.get(origin.nominative, inf)
                )
    return readings


@lru_cache(maxsize=5_000)
def ranked(word: str, trusted: str = "") -> Readings:
    """The dictionary has the last word on the `trusted` kind. Any surname may be a woman's."""
    known = [parse for kind in ("Name", "Surn", "Patr") for parse in known_as(word, kind)]
    if not known and any({"Surn", "plur"} <= parse.tag.grammemes for parse in parses(word)):
        return unchanged(word)
    doubt = 2 if known_as(word, trusted) else 0
    readings = {
        cell: {lemma: cost + doubt for lemma, cost in lemmas.items()}
        for cell, lemmas in by_endings(word).items()
    }
    for parse in known:
        tags = parse.tag.grammemes
        lemma = (parse.inflect({"nomn"}) or parse).word if "nomn" not in tags else word
        for gender in [MALE] if "masc" in tags else [FEMALE] if "femn" in tags else GENDERS:
            if (gender, parse.tag.case) in readings:
                readings[gender, parse.tag.case][lemma] = 0
    return readings


def _cost_as_nominative(word: str, gender: str) -> float:
    other_gender = _FEMININE if gender == "male" else _MASCULINE
    if _SURELY_OBLIQUE.search(word) or other_gender.search(word):
        return 1 + RULED_OUT
    return 1.5 if _MAYBE_OBLIQUE.search(word) and not _JAPANESE_SURNAME.search(word) else 1.0
