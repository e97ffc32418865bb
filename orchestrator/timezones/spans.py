"""Stretches of a message. Patterns read a folded copy, whose positions are the message's own."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def overlaps(self, others: Iterable["Span"]) -> bool:
        return any(other.start < self.end and self.start < other.end for other in others)


def blank(text: str, spans: Iterable[Span]) -> str:
    """Hides what has been read from the patterns that come after."""
    for span in spans:
        text = text[: span.start] + "\0" * (span.end - span.start) + text[span.end :]
    return text
