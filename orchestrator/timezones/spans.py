"""Stretches of a message. Patterns read a folded copy, whose positions are the message's own."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def overlaps(self, others: Iterable["Span"]) -> bool:
        return any(other.start < self.end and self.start < other.end for other in others)


@cache
def _folded(letter: str) -> str:
    if letter in "йЙ№\n":
        return letter.lower()
    if unicodedata.category(letter) == "Pd" or letter == "−":
        return "-"
    return unicodedata.normalize("NFKD", letter)[0].lower()


def fold(text: str) -> str:
    """Lower case, without accents, and with one kind of dash."""
    return "".join(map(_folded, text))


def blank(text: str, spans: Iterable[Span]) -> str:
    """Hides what has been read from the patterns that come after."""
    for span in spans:
        text = text[: span.start] + "\0" * (span.end - span.start) + text[span.end :]
    return text
