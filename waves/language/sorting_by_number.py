"""Orders the names of files by the numbers in them, however those are written."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from sys import maxunicode
from typing import NamedTuple

import regex

from waves.language.folding import fold
from waves.language.numerals import han_signs, is_roman, number_value, spelled_pattern

# Each number, with the text before it.
SortKey = list[tuple[str, int]]

# Stands for a number of any value. No file's name has it.
_NUMBER = "\0"
_SEPARATORS = regex.compile(r"[\s_.-]")
# I, V and X are in order as letters, while LI, DI and MIX are words. These are hardly either.
_SURELY_ROMAN = regex.compile("[IVXХ]{2,}|[IVXХLC]{3,}")


class _Number(NamedTuple):
    start: int
    end: int
    value: int
    # What stands before it, with _NUMBER for each number.
    place: str
    # It needs no other name's support.
    certain: bool
    # It is hardly an ordinary word, and so speaks for the others in its place.
    telling: bool


def sort_keys(siblings: Iterable[str]) -> dict[str, SortKey]:
    """For the names in one folder, without their extensions.

    Digits are numbers, and so is 第三 or 卷三. Anything else may be a word ("I Am Legend", "mix"),
    so it is a number only where at least half of the names that begin the same way have one.
    """
    texts = {name: unicodedata.normalize("NFKC", name) for name in siblings}
    numbers = {name: _numbers(text) for name, text in texts.items()}
    shapes = sorted(_shape(texts[name], found) for name, found in numbers.items())

    def beginning_with(text: str) -> int:
        return bisect_left(shapes, text + chr(maxunicode)) - bisect_left(shapes, text)

    def is_numbered(place: str) -> bool:
        return beginning_with(place + _NUMBER) >= max(2, beginning_with(place) / 2)

    told = {each.place for found in numbers.values() for each in found if each.telling}
    return {
        name: _key(
            texts[name],
            [n for n in found if n.certain or (n.place in told and is_numbered(n.place))],
        )
        for name, found in numbers.items()
    }


@cache
def _candidates() -> regex.Pattern[str]:
    han = f"[{han_signs()}]"
    return regex.compile(
        rf"(?P<certain>(?<=[第卷巻]之?)(?:{han}|\d)+|\d+|^{han}++(?!\p{{L}}))"
        rf"|{han}++(?=[章回节節话話卷巻部集]|\P{{L}}|$)"
        rf"|(?<![\p{{Latin}}\p{{Cyrillic}}'’])(?:(?P<roman>[IVXХLCDM]+|[ivxlcdm]+)"
        rf"(?![\p{{Latin}}\p{{Cyrillic}}'’])|{spelled_pattern()})"
    )


def _numbers(text: str) -> list[_Number]:
    found: list[_Number] = []
    for match in _candidates().finditer(text.replace("_", " ")):
        roman = (match["roman"] or "").upper()
        value = number_value(roman or match[0]) if not roman or is_roman(roman) else None
        if value is not None:
            place = _shape(text[: match.start()], found)
            telling = not roman or bool(_SURELY_ROMAN.fullmatch(roman))
            certain = bool(match["certain"])
            found.append(_Number(*match.span(), value, place, certain, telling and not certain))
    return found


def _between(text: str, numbers: list[_Number]) -> list[str]:
    starts, ends = [0, *(n.end for n in numbers)], [*(n.start for n in numbers), len(text)]
    return [_SEPARATORS.sub("", fold(text[a:b])) for a, b in zip(starts, ends, strict=True)]


def _shape(text: str, numbers: list[_Number]) -> str:
    return _NUMBER.join(_between(text, numbers))


def _key(text: str, numbers: list[_Number]) -> SortKey:
    return list(zip(_between(text, numbers), [*(n.value for n in numbers), 0], strict=True))
