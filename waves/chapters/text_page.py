"""The lines of a plain text, with the measures that tell a heading by its place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from waves.language.sentences import ends_with_stop
from waves.language.sizes import columns

# Numbered lines that stand closer together than this many characters are a list.
SHORTEST_CHAPTER = 200
# In columns.
WIDEST_MARGIN = 130
# In characters, for a line that reaches the margin.
_SHORTEST_FULL = 55


def indent(line: str) -> int:
    lead = line[: len(line) - len(line.lstrip())]
    return len(lead.expandtabs()) + lead.count("\u3000")


def usual(counts: Iterable[int]) -> int:
    """The commonest, and of those the least."""
    tally = Counter(counts)
    return min(tally, key=lambda count: (-tally[count], count), default=0)


class Page:
    """Blank lines are counted, not kept: an index here is among the lines with text."""

    def __init__(self, lines: Sequence[str], unwanted: Iterable[int] = ()) -> None:
        filled = [index for index, line in enumerate(lines) if line.strip()]
        blanks = {below: below - above - 1 for above, below in pairwise([-1, *filled])}
        for index in unwanted:
            del blanks[index]
        # Where each line stood, and how many blank lines above it.
        self.places, self.blanks = list(blanks), list(blanks.values())
        self.raw = [lines[place].rstrip() for place in self.places]
        self.lines = [line.lstrip() for line in self.raw]
        self.offsets = [0, *accumulate(map(len, self.lines))]

    def __len__(self) -> int:
        return len(self.lines)

    def size(self, start: int, end: int) -> int:
        """The characters in a range of lines."""
        return self.offsets[end] - self.offsets[start]

    @cached_property
    def _after_stops(self) -> list[int]:
        """Most of these lines begin a paragraph, even in a wrapped text."""
        return [index for index in range(1, len(self)) if ends_with_stop(self.lines[index - 1])]

    @cached_property
    def usual_blanks(self) -> int:
        return usual(self.blanks[index] for index in self._after_stops)

    @cached_property
    def usual_indent(self) -> int:
        return usual(indent(self.raw[index]) for index in self._after_stops)

    def runs_on(self, index: int) -> bool:
        """Whether a line is wrapped, in a text that has blank lines between its paragraphs."""
        if index + 1 >= len(self) or self.blanks[index + 1] >= self.usual_blanks:
            return False
        line, below = self.lines[index : index + 2]
        return len(line) >= _SHORTEST_FULL and len(below) < 1.3 * len(line)

    def set_apart(self, index: int) -> bool:
        return index == 0 or self.blanks[index] > self.usual_blanks

    @cached_property
    def _broken(self) -> set[int]:
        """The lines that reach the margin in mid-sentence, if the text is wrapped."""
        widths = [columns(line[: WIDEST_MARGIN + 1]) for line in self.lines]
        margin = sorted(widths)[len(widths) * 9 // 10]
        full = (n for n, width in enumerate(widths) if 4 * width > 3 * margin)
        broken = {index for index in full if not ends_with_stop(self.lines[index])}
        return broken if margin <= WIDEST_MARGIN and 4 * len(broken) > len(self) else set()

    def in_paragraph(self, index: int) -> bool:
        """Whether a wrapped sentence runs into a line, or out of it."""
        # Two lines by themselves are a long title.
        if index and self.set_apart(index) and index + 2 < len(self) and self.set_apart(index + 2):
            return False
        return any(
            below - 1 in self._broken and below < len(self) and not self.set_apart(below)
            for below in (index, index + 1)
        )
