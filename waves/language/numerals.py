"""The reader of numerals: digits of any width, Chinese signs, Roman letters and number words.

`number_value` reads what is known to be one number, as in a heading, a file's name or a time of
day. `runs` finds the numbers in prose. Both take their words from numbers.yaml, and their
arithmetic from `value_of`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

import regex

from config import languages
from config.languages import Language
from config.languages.folders import languages_with
from config.words.numbers import number_words
from waves.language import word_patterns
from waves.language.folding import fold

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
# Python refuses to convert thousands of digits.
_MOST_DIGITS = 100

# Russian typists use the Cyrillic Х.
_ROMAN = {"I": 1, "V": 5, "X": 10, "Х": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_WELL_FORMED = re.compile("M{0,3}(CM|CD|D?C{0,4})(XC|XL|L?X{0,4})(IX|IV|V?I{0,4})")

# D and M are left out: a heading with them is far likelier to be a word or a letter of a list.
ROMAN_NUMBER = "(?:[IVXХLC]{1,9}|[Ⅰ-Ⅻ])"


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


@lru_cache(maxsize=4096)
def number_value(text: str) -> int | None:
    """The whole text as one number, in whatever language. A Roman one has to be in capitals."""
    text = unicodedata.normalize("NFKC", text).strip()
    # Old books space out the signs of a number.
    signs = "".join(text.split())
    if signs.isdecimal():
        return int(signs[:_MOST_DIGITS])
    # A misprint such as IIX is read, but DIM and MILD are words.
    if is_roman(text) or re.fullmatch(ROMAN_NUMBER, text):
        values = [_ROMAN[letter] for letter in text]
        return sum(-one if one < after else one for one, after in pairwise([*values, 0]))
    words = re.split(r"\s+and\s+|[\s-]+", fold(text))
    for code in languages_with("numbers"):
        spaced = _is_spaced(code)
        numerals: list[Numeral] = []
        for token in words if spaced else _signs(signs, code):
            numeral = _numeral(token, code, True) if token.isalpha() or not spaced else None
            if numeral is None or (spaced and numerals and not _continues(numerals, numeral, True)):
                break
            numerals.append(numeral)
        else:
            return int(value_of(numerals)) if 0 < len(numerals) <= _LONGEST_WORD else None
    return None


def _signs(text: str, code: str) -> list[str]:
    """A numeral may have two syllables, as 다섯 has."""
    pattern = rf"\d{{1,18}}|{_spellings(code, True)[0].pattern}|."
    return [match[0] for match in regex.finditer(pattern, text)]


def is_roman(text: str) -> bool:
    """Whether it is a Roman numeral in capitals, written by the rules."""
    return bool(text and _WELL_FORMED.fullmatch(text.replace("Х", "X")))


@cache
def han_signs() -> str:
    """Every sign that a Chinese or Japanese number may have, for a pattern's [class]."""
    spellings = "".join(spelling for _, spelling in _entries("zh", expected=True))
    return "".join(dict.fromkeys(regex.findall(r"[\p{Han}○]", spellings)))


def word_pattern(low: int, high: int, form: Literal["cardinal", "nominative"]) -> str:
    """For one number word with a value in the range, in any language that has spaces."""
    found = []
    for code in filter(_is_spaced, languages_with("numbers")):
        words = (word for each, word in _entries(code, expected=True) if low <= each.value <= high)
        found.append(rf"(?=(?:{'|'.join(words)})\b)(?:{getattr(number_words(code), form)})\b")
    pattern = f"(?:{'|'.join(found)})".replace(r"\p{L}", r"[^\W\d_]")
    return re.sub(r"\((?!\?)", "(?:", pattern)


@cache
def spelled_pattern() -> str:
    """For a number in words as a heading has it: "Twenty-One", «сто двадцать третья».

    It ends where the number must, so a title that begins with another is left whole.
    """
    leading, last = word_pattern(20, 1000, "cardinal"), word_pattern(1, 1000, "nominative")
    times = rf"{word_pattern(1, 9, 'cardinal')}[- ](?={word_pattern(100, 1000, 'nominative')})"
    return rf"(?i-x:(?:{times}|{leading}(?:(?<=hundred|thousand) and)?[- ]){{0,5}}{last})"


def runs(text: str, language: Language) -> list[Run]:
    """The numbers in a folded text."""
    found: list[Run] = []
    spaced = _is_spaced(language.code)
    for start, end, token in _candidates(text, language):
        numeral = _numeral(token, language.code, expected=not spaced)
        if numeral is None:
            continue
        last = found[-1] if found else None
        joined = last and text[last.end : start] in _JOINTS
        if last and joined and _continues(last.numerals, numeral, spaced):
            last.numerals.append(numeral)
            last.end = end
        else:
            found.append(Run(start, end, [numeral]))
    return found


def digit_by_digit(numerals: Sequence[Numeral]) -> bool:
    """As the year 一九八四 is written."""
    return len(numerals) > 2 and all(each.value < 10 for each in numerals)


def value_of(numerals: Sequence[Numeral]) -> float:
    """A multiplier takes all the smaller terms before it, so 十二万 is (10 + 2) × 10,000."""
    terms: list[float] = []
    for numeral in _by_place(numerals):
        factor = 0.0
        while numeral.multiplies and terms and terms[-1] < numeral.value:
            factor += terms.pop()
        terms.append(round((factor or 1) * numeral.value, 2))
    return sum(terms)


def _by_place(numerals: Sequence[Numeral]) -> Iterator[Numeral]:
    """Signs under ten that stand together are the places of one number: 一二 is 12."""
    for are_places, group in groupby(numerals, lambda each: each.value in range(10)):
        if are_places:
            yield Numeral(float("".join(str(int(each.value)) for each in group)))
        else:
            yield from group


def compounds(text: str, language: Language) -> set[float]:
    """The numbers that begin longer words, as 25 does «двадцатипятилетний»."""
    spaced = _is_spaced(language.code)
    lines = text.split("\n") if spaced else ()
    words = {match[0] for line in lines for match in _in_line(line, language)}
    return {
        value_of(numerals)
        for word in words
        if _numeral(word, language.code) is None
        for numerals in _prefixes(word[:_LONGEST_WORD], language.code)
    }


@lru_cache(maxsize=1 << 15)
def _prefixes(word: str, code: str) -> list[tuple[Numeral, ...]]:
    if not _spellings(code, False)[0].match(word):
        return []
    return [
        (numeral, *rest)
        for cut in range(3, len(word) - 3)
        if (numeral := _numeral(word[:cut], code))
        for rest in [(), *_prefixes(word[cut:], code)]
    ]


def _continues(before: Sequence[Numeral], numeral: Numeral, spaced: bool) -> bool:
    last = before[-1]
    if len(before) > _LONGEST_WORD:
        return False
    if numeral.multiplies:
        return numeral.value != last.value
    if last.in_digits or (numeral.in_digits and spaced):
        return False
    if not spaced:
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
    within, tokens = number_words(language.code).within, _tokens(language)
    if not within:
        return list(tokens.finditer(line))
    spans = (each.span() for each in word_patterns.pattern(within).finditer(line, concurrent=False))
    return [match for span in spans for match in tokens.finditer(line, *span)]


@cache
def _tokens(language: Language) -> re.Pattern[str]:
    """Figures, and the words that begin as a numeral does."""
    plain, spaced = _entries(language.code, expected=False), _is_spaced(language.code)
    spellings = "|".join(spelling for _, spelling in plain) or "(?!)"
    both = _entries(language.code, expected=not spaced)
    if doubtful := "|".join(spelling for each, spelling in both if (each, spelling) not in plain):
        # Such a sign is a number beside another of its kind: 叁佰, but not the 伍 of 队伍.
        spellings += f"|(?:{doubtful})(?={doubtful})|(?<={doubtful})(?:{doubtful})"
    tokens = rf"\b(?={spellings})\p{{L}}+" if spaced else spellings
    numeral = _spellings(language.code, not spaced)[0]
    letters = sorted(set(filter(str.isalpha, spellings)))
    initials = "".join(letter for letter in letters if numeral.match(letter, partial=True))
    # A number is looked for at every letter, which `re` does faster. Most letters begin none.
    pattern = rf"(?=[\d{initials}])(?:{tokens}|(?=\d)(?:{_DIGITS}))"
    return re.compile(pattern.replace(r"\p{L}", r"[^\W\d_]"))


@lru_cache(maxsize=1 << 16)
def _numeral(token: str, code: str, expected: bool = False) -> Numeral | None:
    if token[0].isdecimal():
        return Numeral(float(_DECIMAL_MARK.sub(".", _GROUP_MARK.sub("", token))), in_digits=True)
    pattern, numerals = _spellings(code, expected)
    found = pattern.fullmatch(token)
    return numerals[int(found.lastgroup[1:])] if found and found.lastgroup else None


@cache
def _spellings(code: str, expected: bool) -> tuple[regex.Pattern[str], list[Numeral]]:
    entries = _entries(code, expected)
    groups = (f"(?P<n{index}>{pattern})" for index, (_, pattern) in enumerate(entries))
    return regex.compile("|".join(groups) or "(?!)"), [numeral for numeral, _ in entries]


def _entries(code: str, expected: bool) -> list[tuple[Numeral, str]]:
    """Each numeral with its pattern. Where a number is `expected`, the ambiguous ones too."""
    words = number_words(code)
    lists = [(words.numerals, False), (words.multipliers, True)]
    if expected:
        lists += [(words.ambiguous_numerals, False), (words.ambiguous_multipliers, True)]
    return [
        (Numeral(value, multiplies), pattern)
        for spellings, multiplies in lists
        for value, pattern in spellings.items()
    ]


def _is_spaced(code: str) -> bool:
    """Whether its numerals are words of their own."""
    return bool(languages.language(code).space) and not number_words(code).within
