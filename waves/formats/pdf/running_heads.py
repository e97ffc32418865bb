"""Finds what is printed in the margins of page after page: running heads and page numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import median_low

import regex

from waves.chapters.heading_wording import read_heading
from waves.formats.pdf.lines import Line
from waves.language.scripts import has_words
from waves.language.sentences import ends_with_stop

_NUMBER = regex.compile(r"\d+|^\W*[ivxlc]+\W*$")
_PAGE_NUMBER = regex.compile(r"(?i)\W*(?:page|стр|第)?\W*#\W*(?:(?:of|из)?\W*#)?[页頁]?\W*")
_OUTER_NUMBER = regex.compile(r"^\d{1,5}\b|\b\d{1,5}$")
# A margin holds no more rows than this.
_MOST_ROWS = 3
# The share of the lines at one height that must be shown to recur.
_RECURRING = 0.7


def running_heads(pages: Sequence[Sequence[Line]], size: float) -> set[Line]:
    """`size` is that of the book's text."""
    found = _beside_text(pages, size)
    pages = [[line for line in page if line not in found] for page in pages]
    steps = [b.y - a.y for page in pages for a, b in pairwise(page) if b.y - a.y > a.size / 2]
    pitch = min(median_low(steps or [size]), 2 * size)
    for inward in (1, -1):
        edges = [_levels(page, inward)[: _MOST_ROWS + 1] for page in pages if page]
        apart = {line for rows in edges for line in _set_apart(rows, pitch, size)}
        marks = {(mark, line.page) for line in apart for mark in _marks(line, size)}
        counts = Counter(mark for mark, _ in marks)
        recurring = {
            line
            for line in apart
            if _is_page_number(line)
            or any(counts[mark] > 1 for mark in _marks(line, size))
            or _repeats_heading(line, pages[line.page - 1])
        }
        outer = (line for rows in edges for row in rows for line in row)
        margin = apart.intersection(_margin(_levels(outer, inward), recurring, len(edges)))
        for rows in edges:
            found.update(takewhile(margin.__contains__, (line for row in rows for line in row)))
    return found


def _beside_text(pages: Sequence[Sequence[Line]], size: float) -> set[Line]:
    """What most pages have beyond the ends of all the lines: so it is above and below columns."""
    text = [line for page in pages for line in page if line.size == size and len(line.text) > 9]
    left = min((line.left for line in text), default=0)
    right = max((line.right for line in text), default=0)
    small = (line for page in pages for line in page if line.size <= size and len(line.text) < 40)
    beside = {line for line in small if line.right < left or line.left > right}
    return beside if text and 2 * len({line.page for line in beside}) > len(pages) > 2 else set()


def _margin(levels: list[list[Line]], recurring: set[Line], pages: int) -> Iterator[Line]:
    """The text begins at the height where lines cease to recur."""
    # Those of a title page, say, which reach further out than the rest of the text.
    strays = 0
    for level in levels:
        shown = recurring.intersection(level)
        regular = 5 * len(shown) >= pages or sum(map(_is_page_number, shown)) > 1
        if regular and len(shown) >= _RECURRING * len(level):
            yield from level
        elif (strays := strays + len(level)) > 1 + pages // 10:
            return


def _levels(lines: Iterable[Line], inward: int) -> list[list[Line]]:
    """Lines that stand at one height, from the edge of the page."""
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: inward * line.y):
        if levels and abs(line.y - levels[-1][0].y) < line.size / 2:
            levels[-1].append(line)
        else:
            levels.append([line])
    return levels


def _set_apart(rows: list[list[Line]], pitch: float, size: float) -> list[Line]:
    """The outer lines that are in smaller type, or have room between them and the rest."""
    lines: list[Line] = []
    for count, row in enumerate(rows[:_MOST_ROWS], 1):
        if row[0].size > 1.25 * size:
            break
        gap = abs(rows[count][0].y - row[0].y) if count < len(rows) else float("inf")
        if gap > 1.2 * pitch or row[0].size < 0.95 * size:
            lines = [line for each in rows[:count] for line in each]
    return lines


def _marks(line: Line, size: float) -> list[str | int]:
    """What it would share with its like on another page: its words, or its way of counting."""
    text = line.text.strip()
    if line.size < 0.95 * size:
        counting = [int(number) - line.page for number in _OUTER_NUMBER.findall(text)]
        return [_shape(text), *counting]
    if ends_with_stop(text) or not has_words(text):
        return []
    # A chapter's number tells it from the next, and a page's number does not.
    return [text if read_heading(text) and len(regex.findall(r"\d+", text)) < 2 else _shape(text)]


def _shape(text: str) -> str:
    return "".join(_NUMBER.sub("#", text).split())


def _is_page_number(line: Line) -> bool:
    return _PAGE_NUMBER.fullmatch(_shape(line.text)) is not None


def _repeats_heading(line: Line, page: Sequence[Line]) -> bool:
    """The head of a chapter that has one page is found only in its heading."""
    words = "".join(line.text.split()).casefold()
    headings = ("".join(each.text.split()).casefold() for each in page if each.size > line.size)
    return any(len(heading) > 2 and heading in words for heading in headings)
