"""Finds the source of each chapter of a translation.

Numbers, order and resemblance only suggest a chapter. Its paragraphs decide, so a translator may
have counted otherwise, posted a chapter in parts, or run several together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from waves.alignment.comparison import Comparison, Match, Side
from waves.alignment.habits import UNEVEN
from waves.alignment.path import Link

# How many chapters are tried for each reason.
_TRIED = 3


def matches(comparison: Comparison) -> list[Match]:
    """Every chapter of the translation is in one, in order."""
    search, found = _Search(comparison), []
    start = 0
    while start < len(comparison.target.chapters):
        found.append(search.by_text(start) or Match(range(0), range(start, start + 1)))
        start = found[-1].target.stop
    # Only now is it known which chapters no text has claimed.
    for index, match in enumerate(found):
        if match.source:
            search.cursor = match.source.stop
        else:
            found[index] = search.by_number(match.target.start) or match
    return found


class _Search:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._free = set(range(len(comparison.source.chapters)))
        # The chapter of the source after the last that was matched.
        self.cursor = 0
        self._numbered: dict[int | None, list[int]] = defaultdict(list)
        for index, chapter in enumerate(comparison.source.chapters):
            self._numbered[chapter.number] += [index] * (chapter.number is not None)

    def by_text(self, theirs: int) -> Match | None:
        tried = set()
        for ours in self._suggested(theirs):
            if ours in self._free and ours not in tried:
                tried.add(ours)
                if not (match := self._starting_at(ours, theirs)).doubtful:
                    return self._taken(match)
        return None

    def by_number(self, theirs: int) -> Match | None:
        for ours in self._namesakes(theirs):
            return self._taken(self._comparison.match(_one(ours), _one(theirs)))
        return None

    def _taken(self, match: Match) -> Match:
        self._free.difference_update(match.source)
        self.cursor = match.source.stop
        return match

    def _suggested(self, theirs: int) -> Iterator[int]:
        yield from self._namesakes(theirs)[:_TRIED]
        yield self.cursor
        closest = map(int, (-self._comparison.resemblance[:, theirs]).argsort(kind="stable"))
        yield from islice(filter(self._free.__contains__, closest), _TRIED)
        # Title pages and notices may stand in between.
        yield from range(self.cursor + 1, self.cursor + 2 * _TRIED)

    def _namesakes(self, theirs: int) -> list[int]:
        """Each volume may have one. Those that come next go first."""
        alike = self._numbered[self._comparison.target.chapters[theirs].number]
        return sorted(self._free.intersection(alike), key=lambda ours: (ours < self.cursor, ours))

    def _starting_at(self, ours: int, theirs: int) -> Match:
        """The shorter side takes in too many of its next chapters, and gives back what is spare."""
        comparison = self._comparison
        source, target, ratio = comparison.source, comparison.target, comparison.habits.ratio
        rows = _covering(source, ours, target.wholes.lengths[theirs] / ratio)
        rows = range(ours, next((each for each in rows if each not in self._free), rows.stop))
        columns = _covering(target, theirs, source.wholes.lengths[ours] * ratio)
        wide = comparison.match(rows, columns)
        used = (
            _used(source, rows, wide, lambda link: link.source),
            _used(target, columns, wide, lambda link: link.target),
        )
        return wide if used == (rows, columns) else comparison.match(*used)


def _one(index: int) -> range:
    return range(index, index + 1)


def _covering(side: Side, first: int, length: float) -> range:
    lengths = side.wholes.lengths[first:]
    if lengths[0] * UNEVEN >= length:
        return _one(first)
    more = int(lengths.cumsum().searchsorted(length * UNEVEN))
    return range(first, first + min(more + 1, len(lengths)))


def _used(side: Side, chapters: range, match: Match, own: Callable[[Link], range]) -> range:
    """Up to the last chapter whose paragraphs speak for the match."""
    offset = side.span(chapters).start
    for last in reversed(chapters[1:]):
        span = side.span(_one(last))
        inside = (link for link in match.links if own(link) and own(link)[0] + offset in span)
        if sum(link.score for link in inside) > 0:
            return range(chapters.start, last + 1)
    return chapters[:1]
