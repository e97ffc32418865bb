"""What a Russian word of a name may be a case of.

The dictionary lacks most surnames and its guesses are wild (Мино → мин), so it only ranks what it
knows. Every reading has a cost, in which 1 is a slight doubt and RULED_OUT is nearly a proof.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import regex

from waves.glossary.bank import GENDERS
from waves.language.russian import analyzer

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
RULED_OUT = 3.0

# A gender and a case.
Cell = tuple[str, str]
CELLS = tuple((gender, case) for gender in GENDERS for case in CASES)
# The cost of each nominative that the word has in a cell.
Readings = dict[Cell, dict[str, float]]

_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
_POSSESSIVE = "(?:[оеё]в|[иы]н)"


class _Paradigm(NamedTuple):
    genders: tuple[str, ...]
    stem: str
    # In the order of CASES, with the variants of each.
    endings: str
    cost: float


_MALE, _FEMALE = GENDERS[:1], GENDERS[1:]
_PARADIGMS = (
    _Paradigm(_MALE, _CONSONANT, "- а у а ом/ем/ым е", 1.1),
    _Paradigm(_MALE, _CONSONANT, "ец ца цу ца цом/цем це", 1.2),
    _Paradigm(_MALE, "[аеиоуыэюя]", "й я ю я ем е/и", 1.3),
    _Paradigm(_MALE, _CONSONANT, "ь я ю я ем/ём е", 1.2),
    _Paradigm(_MALE, "[кгхжчшщн]", "ий ого/его ому/ему ого/его им ом/ем", 1.0),
    _Paradigm(_MALE, "[бвдзлмнпрст]", "ый ого ому ого ым ом", 1.2),
    _Paradigm(_MALE, _CONSONANT, "ой ого ому ого ым/им ом", 1.3),
    _Paradigm(_FEMALE, _POSSESSIVE, "а ой ой у ой ой", 1.0),
    _Paradigm(_FEMALE, "[сц]к", "ая ой ой ую ой ой", 1.0),
    _Paradigm(_FEMALE, _CONSONANT, "ая ой ой ую ой ой", 1.5),
    _Paradigm(GENDERS, "(?<![оеё]в)", "а ы/и е у ой/ей/ою е", 1.3),
    _Paradigm(GENDERS, "", "я и е/и ю ей/ёй/ею е/и", 1.6),
)
_VOWEL = regex.compile("[аеёиоуыэюя]")
_SURELY_OBLIQUE = regex.compile(
    rf"(?:[сц]к(?:ого|ому|им|ую)|..{_POSSESSIVE}(?:ой|ым)|..[оеё]в[уе])$"
)
_MAYBE_OBLIQUE = regex.compile(rf"{_CONSONANT}(?:[ауы]|ом|ой|ого|ому)$")
_JAPANESE_SURNAME = regex.compile(r".(?:мура|яма|[кгсз]ава|хара|[сз]има|ока)$")
_MASCULINE = regex.compile(r"(?:..[оеё]в|[сц]кий|ый)$")
_FEMININE = regex.compile(r"(?:..[оеё]ва|[сц]кая)$")
# Иванович and Иваныч, Васильевич and Васильич, Николаевна and Николавна.
_PATRONYMIC = regex.compile(r"(?<=...)ь?(?:(?:[оеё]вич|ыч|ич)|[оеё]?вн(а))$")
_DOUBLED = regex.compile(r"([^ivx])\1+")
_VARIANT_LETTERS = str.maketrans("ёэ", "ее", "-ъ'’ ")
# Each group is named after the sound that it stands for.
_DIGRAPHS = regex.compile(
    "(?P<g>дж|dzh|dj|zh|j)|(?P<s>sch|[sc]h|tch|c(?=[eiy])|t?z|ts)|(?P<f>ph)|(?P<ks>x)|(?P<h>kh)"
)
_CONSONANTS = str.maketrans("бвгджзклмнпрстфцчшщcq", "bvgdgsklmnprstfsssskk")
_UNHEARD = regex.compile("[^bdfgklmnprstv]")


@lru_cache(maxsize=50_000)
def fold(lemma: str) -> str:
    """The same for spellings that writers use at will."""
    lemma = _PATRONYMIC.sub(lambda match: "вна" if match[1] else "ич", lemma)
    lemma = _DOUBLED.sub(r"\1", lemma.translate(_VARIANT_LETTERS).replace("дж", "ж"))
    return lemma[:-2] + "ия" if lemma.endswith("ья") else lemma


@lru_cache(maxsize=50_000)
def sound(lemma: str) -> str:
    """The consonants, which are much the same in Cyrillic and in Latin letters."""
    letters = _DIGRAPHS.sub(lambda match: match.lastgroup or "", lemma).translate(_CONSONANTS)
    return _DOUBLED.sub(r"\1", _UNHEARD.sub("", letters))


@lru_cache(maxsize=50_000)
def parses(word: str) -> tuple[Any, ...]:
    """What the dictionary has for the word, without its guesses."""
    return tuple(analyzer().parse(word)) if analyzer().word_is_known(word) else ()


def known_as(word: str, kind: str) -> list[Any]:
    """The dictionary's singular readings as a Name, a Surn or a Patr."""
    return [parse for parse in parses(word) if {kind, "sing"} <= parse.tag.grammemes]


def unchanged(word: str, cost: float = 0.0) -> Readings:
    return {cell: {word: cost} for cell in CELLS}


@cache
def _by_ending() -> dict[str, list[tuple[regex.Pattern[str], str, Cell, float]]]:
    """For each oblique ending: the stems that take it, their nominative, its cell and its cost."""
    rules = defaultdict(list)
    for paradigm in _PARADIGMS:
        stem = regex.compile(paradigm.stem + "$")
        nominative, *others = paradigm.endings.split()
        for case, endings in zip(CASES[1:], others, strict=True):
            for ending, gender in product(endings.split("/"), paradigm.genders):
                rules[ending].append((stem, nominative.strip("-"), (gender, case), paradigm.cost))
    return dict(rules)


@lru_cache(maxsize=5_000)
def by_endings(word: str) -> Readings:
    readings = {}
    for gender in GENDERS:
        cost = _cost_as_nominative(word, gender)
        declines = word.endswith(("а", "я")) or (gender == "male" and not _VOWEL.match(word[-1:]))
        for case in CASES:
            readings[gender, case] = {word: cost + 2 * (declines and case != "nomn")}
    for size in (1, 2, 3):
        stem = word[:-size]
        for takes, nominative, cell, cost in _by_ending().get(word[-size:], ()):
            if takes.search(stem) and _VOWEL.search(stem):
                readings[cell].setdefault(stem + nominative, cost)
    return readings


@lru_cache(maxsize=5_000)
def decline(word: str, trusted: str = "") -> Readings:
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
        for gender in _MALE if "masc" in tags else _FEMALE if "femn" in tags else GENDERS:
            if (gender, parse.tag.case) in readings:
                readings[gender, parse.tag.case][lemma] = 0
    return readings


def _cost_as_nominative(word: str, gender: str) -> float:
    other_gender = _FEMININE if gender == "male" else _MASCULINE
    if _SURELY_OBLIQUE.search(word) or other_gender.search(word):
        return 1 + RULED_OUT
    return 1.5 if _MAYBE_OBLIQUE.search(word) and not _JAPANESE_SURNAME.search(word) else 1.0
