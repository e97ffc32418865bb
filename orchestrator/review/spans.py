"""Divides a text into spans that a template sets differently. No markup is ever made here."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from waves.text.marks import MARK, plain

_MARK = regex.compile(f"({MARK.pattern})")
# In characters, to each side of what an excerpt is about.
_REACH = 70


@dataclass(frozen=True)
class Excerpt:
    before: str
    found: str = ""
    after: str = ""


def with_marks(text: str) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is a placeholder for the file's own markup."""
    pieces = _MARK.split(text) if "<" in text else [text]
    return ((piece, bool(index % 2)) for index, piece in enumerate(pieces))


def excerpt(text: str, wanted: regex.Pattern[str], reach: int = _REACH) -> Excerpt:
    """Around the first match, or else the text's beginning."""
    text = plain(text)
    match = wanted.search(text)
    if match is None:
        return Excerpt(text[: 2 * reach] + "…" * (len(text) > 2 * reach))
    start, end = max(match.start() - reach, 0), match.end() + reach
    before = "…" * bool(start) + text[start : match.start()]
    return Excerpt(before, match[0], text[match.end() : end] + "…" * (end < len(text)))
