"""Tells where a paragraph ends, from how this book's lines stand where a sentence runs on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from waves.formats.pdf.lines import Line
from waves.language.scripts import has_words
from waves.language.sentences import breaks_off, ends_with_stop, is_finished

_OPENS_SPEECH = tuple("“‘\"'「『«—–【")
_CLOSES_SPEECH = tuple("”’\"'」』»】")


def usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def paragraphs(pages: Sequence[Sequence[Line]], size: float) -> list[list[Line]]:
    """Footnotes follow the paragraph that they interrupt."""
    layout = _Layout(pages, size)
    found: list[list[Line]] = []
    notes: list[list[Line]] = []

    def add(line: Line, to: list[list[Line]]) -> None:
        if to and layout.runs_on(to[-1][-1], line):
            to[-1].append(line)
            return
        if to is found:
            found.extend(notes)
            notes.clear()
        to.append([line])

    for page in pages:
        last = max((n for n, line in enumerate(page) if line.size > 0.92 * size), default=len(page))
        for number, line in enumerate(page):
            add(line, notes if number > last else found)
    return found + notes


class _Layout:
    def __init__(self, pages: Sequence[Sequence[Line]], size: float) -> None:
        self._size = size
        self._margins = dict(_left_margins(pages, size))
        lines = [line for page in pages for line in page if line.size == size]
        ends = sorted(self._end(line) for line in lines)
        longest = ends[-1 - len(ends) // 200] if ends else 0
        wrapped = [
            (above, below)
            for above, below in pairwise(lines)
            if self._end(above) > 0.8 * longest and _unfinished(above, below)
        ]
        ends = sorted(self._end(above) for above, _ in wrapped)
        self._justified = len(ends) > 3 and ends[len(ends) * 3 // 4] - ends[len(ends) // 4] < 1
        self._measure = median_low(ends) if self._justified else longest if ends else float("inf")
        steps = [b.y - a.y for a, b in wrapped if a.page == b.page and b.y > a.y]
        self._pitch = median_low(steps or [1.5 * size]) / size
        # How the book begins a paragraph, where the line above has plainly ended one.
        ended = [
            (above, below)
            for above, below in pairwise(lines)
            if self._end(above) < 0.7 * longest and ends_with_stop(above.text.strip())
        ]
        self._indents = 2 * sum(self._indent(below) > size / 2 for _, below in ended) > len(ended)
        self._spaces = 2 * sum(self._gap(*pair) > 0.15 for pair in ended) > len(ended)

    def _indent(self, line: Line) -> float:
        return line.left - self._margins[line]

    def _end(self, line: Line) -> float:
        return line.right - self._margins[line]

    def _gap(self, above: Line, below: Line) -> float:
        """Beyond the usual, in sizes of the type."""
        return 0 if _turns(above, below) else (below.y - above.y) / above.size - self._pitch

    def runs_on(self, above: Line, below: Line) -> bool:
        size, gap = above.size, self._gap(above, below)
        if abs(below.size - size) > 0.08 * size:
            return False
        text, more = above.text.strip(), below.text.strip()
        if size > 1.1 * self._size:
            return not _turns(above, below) and gap < 0.5
        # A quotation is as far from the right margin as from the left.
        inset = min(self._indent(above), self._indent(below))
        room = self._measure - self._end(above)
        if more[0].islower() and not ends_with_stop(text) and gap < 0.4:
            return room - inset < self._measure / 4 + below.opening
        slack = size * 0.9 if self._justified else below.opening + size * 0.6
        full = room < slack
        if gap > (0.4 if full and breaks_off(text) else 0.15):
            return False
        if self._indent(below) > size / 2:
            level = abs(self._indent(below) - self._indent(above)) < size / 2
            return level and full and not ends_with_stop(text) and not self._is_first_line(below)
        if breaks_off(text) and room < self._measure / 10:
            return True
        if self._indents:
            return full or (room < self._measure / 5 and has_words(text))
        if self._spaces and not _turns(above, below):
            return full or room < self._measure / 5
        speech = text.endswith(_CLOSES_SPEECH) or more.startswith(_OPENS_SPEECH)
        return full and not (speech and is_finished(text))

    def _is_first_line(self, line: Line) -> bool:
        return self._indents and self._indent(line) < 2.6 * line.size


def _turns(above: Line, below: Line) -> bool:
    """Whether another page or column begins."""
    return above.page != below.page or below.y < above.y - above.size


def _unfinished(above: Line, below: Line) -> bool:
    return not ends_with_stop(above.text.strip()) and below.left < above.right


def _left_margins(pages: Sequence[Sequence[Line]], size: float) -> Iterator[tuple[Line, float]]:
    """Left and right pages have their own, and so has a second column."""
    frames: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for page in pages:
        column, reach = 0, float("inf")
        for number, line in enumerate(page):
            if number and _turns(page[number - 1], line) and line.left > reach:
                column += 1
            reach = max(reach, line.right) if number and line.size == size else line.right
            frames[line.page % 2, column].append(line)
    margins = {}
    for frame, lines in frames.items():
        lefts = sorted(line.left for line in lines if line.size == size) or [lines[0].left]
        # A few may hang outside it.
        margins[frame] = lefts[len(lefts) // 50]
    for (side, column), lines in frames.items():
        margin, other = margins[side, column], margins.get((1 - side, column), float("inf"))
        # A side that has only first lines shows no margin, but shares its indent with the other.
        beside = frames.get((1 - side, column), ())
        shared = any(abs(line.left - margin) < 0.2 for line in beside)
        yield from ((line, min(margin, other) if shared else margin) for line in lines)
