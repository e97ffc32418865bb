"""Anchored search-and-replace edits: reading them, placing them, applying them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import regex

from prompts import wire
from waves.language.scripts import SPACED_LETTER

_FIELD = regex.compile(r"\**(FIND|REPLACE)\**:\**\s*(.*)")
_NO_EDITS = regex.compile(r"\W*NO EDITS\W*", regex.IGNORECASE)
_TWO_LETTERS = regex.compile(rf"(?V1){SPACED_LETTER}{{2}}")
# An anchor may differ from the text in these ways only. Similarity would not do: a sentence
# without its «не» is very similar to itself.
_VARIANTS = (
    r"\s*(?:--|[-‐‑–—−])\s*",
    r"\s+",
    r"…|\.\.\.",
    r"[«»„“”\"]",
    r"[‘’']",
    "[её]",
    "[ЕЁ]",
)
_VARIANT = regex.compile("|".join(f"({each})" for each in _VARIANTS) + "|.")


@dataclass(frozen=True)
class Edit:
    # The segment's number in the request.
    number: int
    find: str
    # None when the reply does not give it on one line of its own.
    replace: str | None


@dataclass(frozen=True, order=True)
class Splice:
    start: int
    end: int
    text: str

    def overlaps(self, other: "Splice") -> bool:
        return self.start < other.end and other.start < self.end


def read_edits(reply: str, book_text: str = "") -> list[Edit] | None:
    """The edits of a reply, which may be none. None if it is not an answer at all."""
    lines = wire.reply_lines(reply, book_text)
    edits: list[Edit] = []
    number, last_field = 0, None
    for line in lines:
        field = _FIELD.fullmatch(line)
        if numbered := wire.read_numbered(line):
            number = numbered[0]
        elif field and field[1] == "FIND":
            edits.append(Edit(number, field[2], None))
        elif field and last_field == "FIND":
            edits[-1] = replace(edits[-1], replace=field[2])
        elif field:
            edits.append(Edit(number, "", None))
        elif last_field == "REPLACE":
            # It may be the rest of the replacement, or chatter. Either guess could harm the text.
            edits[-1] = replace(edits[-1], replace=None)
        last_field = field[1] if field else None
    return edits if edits or any(map(_NO_EDITS.fullmatch, lines)) else None


def place(edit: Edit, text: str) -> Splice | str:
    """Where the edit goes, or why it cannot go anywhere."""
    if edit.replace is None or not edit.find:
        return "FIND and REPLACE must each be one line, with no other text after them"
    spans = _whole_words(_exact(edit.find, text), text) or _whole_words(
        _tolerant(edit.find, text), text
    )
    if not spans:
        return "not found as whole words in that segment"
    if len(spans) > 1:
        return "found more than once in that segment"
    return Splice(*spans[0], edit.replace)


def _exact(anchor: str, text: str) -> Iterator[tuple[int, int]]:
    start = -1
    while (start := text.find(anchor, start + 1)) >= 0:
        yield start, start + len(anchor)


def _tolerant(anchor: str, text: str) -> Iterator[tuple[int, int]]:
    pattern = "".join(
        f"(?:{_VARIANTS[part.lastindex - 1]})" if part.lastindex else regex.escape(part[0])
        for part in _VARIANT.finditer(anchor)
    )
    # An anchor has no space at its ends, so neither has what it stands for.
    matches = regex.finditer(rf"(?!\s){pattern}(?<!\s)", text, overlapped=True, concurrent=False)
    return (match.span() for match in matches)


def _whole_words(spans: Iterable[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    return [
        span
        for span in spans
        if not any(edge and _TWO_LETTERS.match(text, edge - 1) for edge in span)
    ]


def apply(text: str, splices: Iterable[Splice]) -> str:
    for splice in sorted(splices, reverse=True):
        before, after = text[: splice.start], text[splice.end :]
        if before.endswith(" ") and (splice.text + after)[:1] in " ,.;:":
            # A deleted word takes its space along.
            before = before[:-1]
        text = before + splice.text + after
    return text.strip()
