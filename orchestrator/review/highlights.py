"""Divides a text into spans that a template sets differently. No markup is ever made here."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from waves.language.marks import MARK, plain
from waves.language.scripts import SPACED_LETTER

_MARK = regex.compile(f"({MARK.pattern})")
# In characters: to each side of what an excerpt is about, and of an edit.
_REACH = 90
_CONTEXT = 40
# What is left of a word that an excerpt cuts through.
_FIRST_WORD = regex.compile(rf"(?V1)^{SPACED_LETTER}*\s?")
_LAST_WORD = regex.compile(rf"(?V1r)\s?{SPACED_LETTER}*$")


@dataclass(frozen=True)
class Excerpt:
    before: str
    found: str
    after: str


def with_marks(text: str) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is a placeholder for the file's own markup."""
    pieces = _MARK.split(text) if "<" in text else [text]
    return ((piece, bool(index % 2)) for index, piece in enumerate(pieces))


def highlighted(text: str, pattern: regex.Pattern[str] | None) -> Iterator[tuple[str, str]]:
    """Each piece, and whether it is a "tag", a "hit" or just "text". A hit may run across tags."""
    hits = [match.span() for match in pattern.finditer(plain(text))] if pattern else []
    start = 0
    for piece, is_mark in with_marks(text):
        if is_mark:
            yield piece, "tag"
            continue
        inner = (min(max(edge - start, 0), len(piece)) for hit in hits for edge in hit)
        for index, (left, right) in enumerate(pairwise([0, *inner, len(piece)])):
            if left < right:
                yield piece[left:right], "hit" if index % 2 else "text"
        start += len(piece)


def abridged(text: str, start: bool, end: bool) -> str:
    """Of a long text, only a few words at its start, its end, or both."""
    if len(text) <= _CONTEXT * (start + end + 1):
        return text
    head = _LAST_WORD.sub("", text[:_CONTEXT], count=1) if start else ""
    tail = _FIRST_WORD.sub("", text[-_CONTEXT:], count=1) if end else ""
    return f"{head} … {tail}"


def excerpts(
    source: str, translation: str, in_source: regex.Pattern[str], in_translation: regex.Pattern[str]
) -> tuple[Excerpt, Excerpt]:
    """Of both texts, around their first matches. One with none is quoted at the other's place."""
    texts = plain(source), plain(translation)
    matches = in_source.search(texts[0]), in_translation.search(texts[1])
    place = next((match.start() / len(match.string) for match in matches if match), 0)
    # The same share of each, since one script may be far denser than the other.
    share = _REACH / max(*map(len, texts), 1)
    left, right = (
        _around(text, match.span() if match else (int(place * len(text)),) * 2, share)
        for text, match in zip(texts, matches, strict=True)
    )
    return left, right


def _around(text: str, span: tuple[int, int], share: float) -> Excerpt:
    reach = math.ceil(share * len(text))
    start, end = max(span[0] - reach, 0), span[1] + reach
    before, after = text[start : span[0]], text[span[1] : end]
    return Excerpt(
        _FIRST_WORD.sub("…", before, count=1) if start else before,
        text[span[0] : span[1]],
        _LAST_WORD.sub("…", after, count=1) if end < len(text) else after,
    )
