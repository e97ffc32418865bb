"""Compares chapters of a source with chapters of its translation, paragraph by paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from waves.alignment import habits
from waves.alignment.evidence import Background, Units, evidence, union
from waves.alignment.path import Floats, Link, best_path

# In paragraphs. A longer stretch is gone through by halves of this.
_WINDOW = 500


class Text(NamedTuple):
    """A chapter, with its heading as the first paragraph."""

    paragraphs: Sequence[str]
    number: int | None = None


class Match(NamedTuple):
    """Chapters of the translation, and those of the source that they translate, if any."""

    source: range
    target: range
    # Their paragraphs, which are counted through all the chapters of the match.
    links: Sequence[Link] = ()

    @property
    def doubtful(self) -> bool:
        """Whether the two texts are likelier to have nothing in common."""
        return sum(link.score for link in self.links) <= 0


@dataclass(frozen=True)
class Side:
    chapters: Sequence[Text]
    paragraphs: Units

    def with_cues(self, more: Sequence[int]) -> "Side":
        both = [old | new for old, new in zip(self.paragraphs.cues, more, strict=True)]
        return Side(self.chapters, replace(self.paragraphs, cues=both))

    def span(self, chapters: range) -> range:
        """Their paragraphs."""
        return range(self._starts[chapters.start], self._starts[chapters.stop])

    @cached_property
    def wholes(self) -> Units:
        """A unit for each chapter."""
        return self.paragraphs.grouped([range(*edges) for edges in pairwise(self._starts)])

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(each.paragraphs) for each in self.chapters), initial=0))


class Comparison:
    def __init__(self, source: Side, target: Side, before: Sequence[Link] = ()) -> None:
        """`before` are the links of an earlier round, which show the translator's habits."""
        self.source, self.target = source, target
        ours, theirs = source.paragraphs, target.paragraphs
        self.width = width = union([*ours.cues, *theirs.cues]).bit_length()
        self._backgrounds = Background(ours, width), Background(theirs, width)
        self._priors = habits.shape_priors(before)
        self.habits = habits.assumed(width, [(ours, theirs), (source.wholes, target.wholes)])
        if whole := [link for link in before if link.source and link.target]:
            self.habits = habits.shown(ours, theirs, self._backgrounds, width, whole)

    @cached_property
    def resemblance(self) -> Floats:
        """Of each chapter of the source to each of the translation. It is quick, and rough."""
        ours, theirs = self.source.wholes, self.target.wholes
        backgrounds = Background(ours, self.width), Background(theirs, self.width)
        return evidence(ours, theirs, backgrounds, self.habits, [(1, 1)])[1, 1]

    def match(self, ours: range, theirs: range) -> Match:
        rows, columns = self.source.span(ours), self.target.span(theirs)
        links: list[Link] = []
        row = column = 0
        while row < len(rows) or column < len(columns):
            source = self.source.paragraphs.part(rows[row : row + _WINDOW])
            target = self.target.paragraphs.part(columns[column : column + _WINDOW])
            goes_on = max(len(rows) - row, len(columns) - column) > _WINDOW
            open_end = goes_on and bool(source) and bool(target)
            found = evidence(source, target, self._backgrounds, self.habits, self._priors)
            path = best_path(len(source), len(target), found, self._priors, open_end)
            links += (link.moved(row, column) for link in path[: len(path) // (1 + open_end) or 1])
            row, column = links[-1].source.stop, links[-1].target.stop
        return Match(ours, theirs, links)

    def in_book(self, match: Match) -> Iterator[Link]:
        """Its links, with the paragraphs counted from the start of the book."""
        starts = self.source.span(match.source).start, self.target.span(match.target).start
        return (link.moved(*starts) for link in match.links)
