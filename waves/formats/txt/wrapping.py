"""Turns the lines of a text into paragraphs, joining those that an editor wrapped.

Where a text is not wrapped, a line is a paragraph, even if a typist broke it in mid-sentence. The
chunker only avoids ending a chunk there.
"""

import re
from collections.abc import Container
from dataclasses import dataclass

from waves.chapters.text_page import WIDEST_MARGIN, Page, indent, usual
from waves.language.scripts import count_cjk
from waves.language.sentences import ends_with_stop
from waves.language.sizes import columns

# In columns.
_NARROWEST = 36
# A wrapped line falls short of the margin by a word at most.
_FULL = 0.75
_SAMPLE = 2000
_SPACES = re.compile(" {2,}")


@dataclass(frozen=True)
class Wrapping:
    margin: int
    # Between the lines of one paragraph, in a file that is double-spaced.
    blanks: int
    # Paragraphs begin with an indent, and their other lines do not.
    indented: bool


def wrapping_of(page: Page, start: int, end: int) -> Wrapping | None:
    """How a range of lines is wrapped, if it is."""
    sample = range(start, end - 1, (end - start) // _SAMPLE + 1)
    widths = {index: columns(page.raw[index][: 2 * WIDEST_MARGIN]) for index in sample}
    margin = sorted(widths.values())[len(widths) * 95 // 100] if widths else 0
    if not _NARROWEST <= margin <= WIDEST_MARGIN:
        return None
    full = [index for index, width in widths.items() if width >= margin * _FULL]
    broken = [index + 1 for index in full if _runs_on(page, index)]
    if len(full) * 3 < len(widths) or len(broken) * 5 <= len(full) * 2 or len(broken) < 3:
        return None
    flush = usual(indent(page.raw[index]) for index in broken) == 0
    indents = sum(indent(page.raw[index]) > 0 for index in sample)
    blanks = usual(page.blanks[index] for index in broken)
    return Wrapping(margin, blanks, flush and 10 * indents > len(sample))


def _runs_on(page: Page, index: int) -> bool:
    """Lines of verse stop short of a full stop too, but the next begins with a capital."""
    last, below = page.lines[index][-1], page.raw[index + 1]
    return (last.isalnum() or last in ",，、") and not (
        below.lstrip()[0].isupper() or below[0] == "\u3000"
    )


def unwrap(
    page: Page, start: int, end: int, wrapping: Wrapping | None, apart: Container[int]
) -> dict[int, str]:
    """Each paragraph, by the index of its first line. Lines in `apart` are never joined."""
    if wrapping is None:
        return {index: page.lines[index] for index in range(start, end)}
    paragraphs: dict[int, list[str]] = {}
    parts: list[str] = []
    for index in range(start, end):
        line = page.lines[index]
        if (
            parts
            and index not in apart
            and index - 1 not in apart
            and _joins(page, index, wrapping)
        ):
            above = page.lines[index - 1]
            tight = count_cjk(above[-1] + line[0]) or (above[-1] == "-" and above[-2:-1] != " ")
            parts += ["" if tight else " ", line]
        else:
            parts = paragraphs[index] = [line]
    # Runs of spaces only justify the margin.
    return {index: _SPACES.sub(" ", "".join(parts)) for index, parts in paragraphs.items()}


def _joins(page: Page, index: int, wrapping: Wrapping) -> bool:
    above, line = page.raw[index - 1], page.raw[index]
    if page.blanks[index] > wrapping.blanks or line.startswith(("\u3000", "【")):
        return False
    if indent(line) > indent(above) or not any(map(str.isalnum, above)):
        return False
    if indent(line) and wrapping.indented:
        return page.lines[index][0].islower()
    if columns(above) < wrapping.margin * _FULL:
        return (wrapping.indented or line[0].islower()) and not ends_with_stop(above)
    return not (
        indent(line) == indent(above) > 0 and ends_with_stop(above) and not page.usual_blanks
    )
