"""Which numbers a text states, and whether another text holds them.

Digits and words are equal: 二十五, 25, «двадцатипятилетний». Times, old measures, and a "one" or
"two" that is only dropped are let be, since a good translation changes them.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from config.languages import Language, Pair
from config.words.numbers import has_number_words, number_words
from waves.language.folding import fold
from waves.language.numerals import Numeral, Run, compounds, digit_by_digit, runs, value_of
from waves.language.word_patterns import finder, pattern

_DIGIT = pattern(r"\d")
_CLOCK = pattern(r"\d[:：]\d")


class Number(NamedTuple):
    text: str
    value: float
    # With the other ways to read it: 两千五 is also 2500, and 17:00 is five o'clock.
    readings: frozenset[float]
    in_digits: bool
    # A count of something, as against a part of a word or of a figure of speech.
    counts: bool
    # A time of day, or a measure that a translator may put into other units.
    convertible: bool
    # A faithful translation must have it.
    firm: bool


@lru_cache(maxsize=1024)
def numbers(text: str, language: Language) -> Sequence[Number]:
    text = fold(text)
    return [_number(run, text, language.code) for run in runs(text, language)]


def missing(wanted: Sequence[Number], text: str, language: Language) -> list[Number]:
    """Those of the numbers that the text cannot be taken to hold."""
    if not wanted:
        return []
    if not has_number_words(language.code):
        # Its number words cannot be read, so only what nobody spells out can be looked for.
        wanted = [each for each in wanted if each.value > 100 and each.value % 100]
    held = _held(text, language) if wanted else set()
    wanted = [each for each in wanted if held.isdisjoint(each.readings)]
    return [n for n in wanted if not any(_implies(text, value, language) for value in n.readings)]


@lru_cache(maxsize=1024)
def _held(text: str, language: Language) -> set[float]:
    """The values of its numbers, and of those that begin longer words."""
    values = {value for number in numbers(text, language) for value in number.readings}
    return values | compounds(fold(text), language)


@lru_cache(maxsize=1024)
def _implies(text: str, value: float, language: Language) -> bool:
    """Whether a word of the text can stand for the number."""
    loose: Mapping[Any, str] = number_words(language.code).loose
    if value not in loose:
        return False
    return finder(loose[value], language).search(fold(text), concurrent=False) is not None


def invented(source: str, translation: str, pair: Pair) -> Number | None:
    """A number in the translation that nothing in the source accounts for.

    Idioms have numbers in words, so one of those counts only where a "two" has gone missing.
    """
    stated = numbers(source, pair.source)
    if any(each.convertible for each in stated):
        return None
    twos = [each for each in stated if each.counts and each.value == 2]
    replaced = bool(missing(twos, translation, pair.target))
    if not replaced and not _DIGIT.search(translation, concurrent=False):
        return None
    found = [n for n in numbers(translation, pair.target) if n.firm and (n.in_digits or replaced)]
    return next(iter(missing(found, source, pair.source)), None)


@cache
def _surroundings(code: str) -> list[regex.Pattern[str]]:
    """What follows a count, what precedes a time of day, and what follows a measure."""
    words = number_words(code)
    return [pattern(each) for each in (words.counted, f"(?<={words.clock})", words.converted)]


def _number(run: Run, text: str, code: str) -> Number:
    start, end, numerals = run.start, run.end, tuple(run.numerals)
    counted, clock, converted = _surroundings(code)
    in_digits, after = numerals[0].in_digits, text[end : end + 1]
    is_time = clock.match(text, start, concurrent=False) or (
        in_digits and _CLOCK.search(text, max(start - 2, 0), end + 2, concurrent=False)
    )
    return _read(
        text[start:end],
        numerals,
        text[start - 1 : start] == "第" or bool(counted.match(text, end, concurrent=False)),
        bool(is_time),
        bool(is_time or converted.match(text, end, concurrent=False)),
        after.isalpha() or after == "-",
    )


@lru_cache(maxsize=4096)
def _read(
    text: str,
    numerals: tuple[Numeral, ...],
    counted: bool,
    clock: bool,
    convertible: bool,
    suffixed: bool,
) -> Number:
    value, in_digits = value_of(numerals), numerals[0].in_digits
    # 七八个 is "seven or eight", and a bare "thousand" is mostly a way to say "many".
    rough = not digit_by_digit(numerals) and any(
        0 < left.value < 10 and right.value < 10 for left, right in pairwise(numerals)
    )
    bare = all(each.multiplies and each.value > 10 for each in numerals)
    counts = in_digits or ((counted or len(numerals) > 2) and not rough and not bare)
    # "One" and "two" serve as articles and pronouns too, and so does the 2 of 2人 or "2nd".
    figure = in_digits and value != 1 and not suffixed
    return Number(
        text=text,
        value=value,
        readings=frozenset(_readings(text, numerals, rough, clock)),
        in_digits=in_digits,
        counts=counts,
        convertible=convertible,
        firm=counts and not convertible and value > 0 and (value > 2 or figure),
    )


def _readings(text: str, numerals: tuple[Numeral, ...], rough: bool, clock: bool) -> set[float]:
    value = value_of(numerals)
    readings = {value}
    *head, last = numerals
    if rough:
        for index, numeral in enumerate(numerals):
            if numeral.value < 10:
                readings.add(value_of(numerals[:index] + numerals[index + 1 :]))
    if head and head[-1].value >= 100 and last.value < 10:
        readings.add(value - last.value + last.value * head[-1].value / 10)
    if clock:
        readings.add(value % 12)
    if value % 1:
        readings.add(value // 1)
    if not head and last.in_digits and len(text) == 4 and value < 2400:
        # A year may be said in halves, and 0500 is five o'clock.
        readings |= {value // 100, value // 100 % 12, value % 100} - {0}
    return readings
