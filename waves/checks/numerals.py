"""Reads digits and number words into values, in the order in which a text has them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from config.languages import Language
from config.lexicon import lexicon

# With groups of thousands, with a fraction, or plain, as each part of the date 11.05.648 is.
_DIGITS = (
    r"(?<!\d[.,])(?:\d{1,3}(?:[,.\u00a0\u202f ]\d{3}){1,5}|\d{1,18}[.,．]\d{1,2}(?!\.\d))(?!\d)"
    r"|\d{1,18}"
)
_GROUP_MARK = regex.compile(r"\D(?=\d{3})")
_DECIMAL_MARK = regex.compile(r"\D")
# What may stand between the parts of one number.
_JOINTS = {"", " ", "\u00a0", "-", " and "}
_LONGEST_WORD = 30


class Numeral(NamedTuple):
    value: float
    multiplies: bool = False
    in_digits: bool = False


@dataclass
class Run:
    """The numerals that make up one number."""

    start: int
    end: int
    numerals: list[Numeral]


def runs(text: str, language: Language) -> list[Run]:
    found: list[Run] = []
    for start, end, token in _candidates(text, language):
        numeral = _numeral(token, language.code)
        if numeral is None:
            continue
        last = found[-1] if found else None
        joined = last and text[last.end : start] in _JOINTS
        if last and joined and _continues(last.numerals, numeral, language):
            last.numerals.append(numeral)
            last.end = end
        else:
            found.append(Run(start, end, [numeral]))
    return found


def digit_by_digit(numerals: Sequence[Numeral]) -> bool:
    """As the year 一九八四 is written."""
    return len(numerals) > 2 and all(each.value < 10 for each in numerals)


def value_of(numerals: Sequence[Numeral]) -> float:
    if digit_by_digit(numerals):
        return float("".join(str(int(each.value)) for each in numerals))
    terms: list[float] = []
    for numeral in numerals:
        factor = 0.0
        while numeral.multiplies and terms and terms[-1] < numeral.value:
            factor += terms.pop()
        terms.append(round((factor or 1) * numeral.value, 2))
    return sum(terms)


def compounds(text: str, language: Language) -> set[float]:
    """The numbers that begin longer words, as 25 does «двадцатипятилетний»."""
    words = {token for _, _, token in _candidates(text, language)} if language.space else ()
    return {
        value_of(numerals)
        for word in words
        if _numeral(word, language.code) is None
        for numerals in _prefixes(word[:_LONGEST_WORD], language.code)
    }


@lru_cache(maxsize=1 << 15)
def _prefixes(word: str, code: str) -> list[tuple[Numeral, ...]]:
    if not _spellings(code)[0].match(word):
        return []
    return [
        (numeral, *rest)
        for cut in range(3, len(word) - 3)
        if (numeral := _numeral(word[:cut], code))
        for rest in [(), *_prefixes(word[cut:], code)]
    ]


def _continues(before: Sequence[Numeral], numeral: Numeral, language: Language) -> bool:
    last = before[-1]
    if len(before) > _LONGEST_WORD:
        return False
    if numeral.multiplies:
        return numeral.value != last.value
    if last.in_digits or (numeral.in_digits and language.space):
        return False
    if not language.space:
        return True
    # Twenty has room for five, and two hundred for fifteen.
    return last.value >= 20 and numeral.value < 10 ** (len(str(int(last.value))) - 1)


def _candidates(text: str, language: Language) -> Iterator[tuple[int, int, str]]:
    """A line at a time, since a chunk is read after its paragraphs."""
    offset = 0
    for line in text.split("\n"):
        for match in _in_line(line, language):
            yield offset + match.start(), offset + match.end(), match[0]
        offset += len(line) + 1


@lru_cache(maxsize=1024)
def _in_line(line: str, language: Language) -> list[re.Match[str]]:
    return list(_tokens(language).finditer(line))


@cache
def _tokens(language: Language) -> re.Pattern[str]:
    """Figures, and the words that begin as a numeral does."""
    words = lexicon(language.code)
    spellings = "|".join([*words.numerals.values(), *words.multipliers.values()]) or "(?!)"
    tokens = rf"\b(?={spellings})\p{{L}}+" if language.space else spellings
    numeral = _spellings(language.code)[0]
    letters = sorted(set(filter(str.isalpha, spellings)))
    initials = "".join(letter for letter in letters if numeral.match(letter, partial=True))
    # A number is looked for at every letter, which `re` does faster. Most letters begin none.
    pattern = rf"(?=[\d{initials}])(?:{tokens}|(?=\d)(?:{_DIGITS}))"
    return re.compile(pattern.replace(r"\p{L}", r"[^\W\d_]"))


@lru_cache(maxsize=1 << 16)
def _numeral(token: str, code: str) -> Numeral | None:
    if token[0].isdecimal():
        return Numeral(float(_DECIMAL_MARK.sub(".", _GROUP_MARK.sub("", token))), in_digits=True)
    pattern, numerals = _spellings(code)
    found = pattern.fullmatch(token)
    return numerals[int(found.lastgroup[1:])] if found and found.lastgroup else None


@cache
def _spellings(code: str) -> tuple[regex.Pattern[str], list[Numeral]]:
    words = lexicon(code)
    entries = [(Numeral(value), pattern) for value, pattern in words.numerals.items()]
    entries += [(Numeral(value, True), pattern) for value, pattern in words.multipliers.items()]
    groups = (f"(?P<n{index}>{pattern})" for index, (_, pattern) in enumerate(entries))
    return regex.compile("|".join(groups) or "(?!)"), [numeral for numeral, _ in entries]
