"""The keys of a language's negation.yaml."""

from dataclasses import dataclass
from functools import cache

from config.languages.folders import NOTHING, languages_with, patterns


@dataclass(frozen=True)
class NegationWords:
    # A plain "not". It is counted once a clause, so Russian «ни» is not one.
    negation: str = NOTHING
    # Whether it follows the word that it denies.
    negation_last: bool = False
    # Wordings that hold a negation and deny nothing.
    idioms: str = NOTHING
    # Words that can carry a negation's sense without one.
    implied: str = NOTHING


@cache
def negation_words(code: str) -> NegationWords:
    return NegationWords(**patterns(code, "negation"))


def has_negation_words(code: str) -> bool:
    return code in languages_with("negation")
