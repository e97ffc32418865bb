"""What is measured of a chapter. All but the traps is done by code, for nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from config.languages import Pair
from waves.checks.flags import check_chunk
from waves.language.sentences import sentences

MeasureName = Literal["traps", "omissions", "faults", "terms", "length", "paragraphs", "cost"]
TRAPS: Final = "traps"
# The driver of whatever rises and falls with the amount that a model writes.
LENGTH = "length"

_LOST = {"omission", "number", "name", "negation", "empty", "unfinished"}
_OF_LENGTH = {"short", "long", "sentences"}


@dataclass(frozen=True)
class Measure:
    title: str
    # Measures with one driver move together, so they are one signal.
    driver: str
    # 1 if more is better, -1 if less is.
    sign: int
    # The smallest difference that matters. These are conventions, not fitted to any data.
    margin: float
    form: str = ".1%"


MEASURES = {
    TRAPS: Measure("Traps passed", "judges", 1, 0.1),
    "omissions": Measure("Omissions per sentence", "content", -1, 0.01),
    "faults": Measure("Faults per sentence", "content", -1, 0.01),
    "terms": Measure("Missed terms per sentence", "glossary", -1, 0.01),
    "length": Measure("Odd lengths per sentence", LENGTH, -1, 0.01),
    "paragraphs": Measure("Sentences per paragraph", LENGTH, 1, 0.2, ".2f"),
    "cost": Measure("Cost per accepted chapter", LENGTH, -1, 0.1, ".0%"),
}


class Rate(NamedTuple):
    amount: float
    out_of: float

    @property
    def value(self) -> float:
        return self.amount / self.out_of


def count_sentences(sources: Sequence[str], pair: Pair) -> int:
    return sum(len(sentences(text, pair.source)) for text in sources)


def checked(sources: Sequence[str], translations: Sequence[str], pair: Pair) -> dict[str, Rate]:
    """The chapter is checked whole, so that neither its cuts nor its paragraphs favour an arm."""
    names = [flag.name for flag in check_chunk(sources, translations, pair)]
    lost, odd = (sum(name in group for name in names) for group in (_LOST, _OF_LENGTH))
    total = count_sentences(sources, pair)
    return {
        "omissions": Rate(lost, total),
        "length": Rate(odd, total),
        "faults": Rate(len(names) - lost - odd, total),
    }
