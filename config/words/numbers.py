"""The keys of a language's numbers.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from config.languages.folders import NOTHING, languages_with, patterns


@dataclass(frozen=True)
class NumberWords:
    # Number words by value, and those that multiply what stands before them.
    numerals: Mapping[int, str] = field(default_factory=dict)
    multipliers: Mapping[int, str] = field(default_factory=dict)
    # Those that are mostly other words. They are read where a number is expected, as in a heading.
    ambiguous_numerals: Mapping[int, str] = field(default_factory=dict)
    ambiguous_multipliers: Mapping[int, str] = field(default_factory=dict)
    # Which of the number words count things, and which are in the form that a heading has.
    cardinal: str = r"\p{L}+"
    nominative: str = r"\p{L}+"
    # Words that can stand for a number, but need no number in return.
    loose: Mapping[int, str] = field(default_factory=dict)
    # For a language with spaces that writes a number as one word: the stretches that are numbers.
    within: str = ""
    # What must follow a numeral for it to be a count and not part of a word.
    counted: str = ""
    # What follows a number that a translator may honestly change, such as a unit.
    converted: str = NOTHING
    # Wordings whose number a good translation need not have at all.
    figurative: str = NOTHING
    # What stands before a number that is an hour.
    clock: str = NOTHING


@cache
def number_words(code: str) -> NumberWords:
    """`same_numerals_as` names a language whose numerals and multipliers this one takes."""
    own = patterns(code, "numbers")
    lender = patterns(own.pop("same_numerals_as", code), "numbers")
    lent = {key: lender[key] for key in lender if key.endswith(("numerals", "multipliers"))}
    return NumberWords(**lent | own)


def has_number_words(code: str) -> bool:
    return code in languages_with("numbers")
