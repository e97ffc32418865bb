"""The texts that a chapter has had, and which of them a copy was made from."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import islice

from waves.book import Chapter, Segment
from waves.edited_copy.lines import wording
from waves.language.marks import plain
from waves.layout import Block


class Exported(IntEnum):
    """Each is how much doubt that casts, where a line that speaks against a version casts 2."""

    IN_THIS_FORMAT = 0
    IN_ANOTHER = 3
    NEVER = 5


@dataclass(frozen=True, eq=False)
class Unit:
    """Segments that a book shows together."""

    chapter: Chapter
    segments: tuple[Segment, ...]
    block: Block

    @cached_property
    def lines(self) -> list[str]:
        return [plain(text) for text in self.block.target]


def units(chapter: Chapter, blocks: Sequence[Block]) -> list[Unit]:
    rest = iter(chapter.segments)
    return [Unit(chapter, tuple(islice(rest, block.segments)), block) for block in blocks]


@dataclass(frozen=True, eq=False)
class Version:
    chapter: Chapter
    texts: Mapping[str, str]
    blocks: Sequence[Block]
    exported: Exported
    # By key, for the segments whose paragraphs a person has set: when. One import has one time.
    imported: Mapping[str, float]

    @cached_property
    def units(self) -> list[Unit]:
        return units(self.chapter, self.blocks)

    @cached_property
    def wordings(self) -> set[str]:
        return {wording(plain(text)) for block in self.blocks for text in block.target}

    def lines_of(self, keys: Collection[str]) -> list[str]:
        """The paragraphs that show these segments' text."""
        worded = {key for key in keys if self.texts.get(key)}
        showing = (u for u in self.units if any(s.key in worded for s in u.segments))
        return [line for unit in showing for line in unit.lines]


@dataclass(frozen=True)
class Origin:
    """What a copy of a chapter is compared with."""

    # The oldest version that it may have been made from, and the newest.
    base: Version
    latest: Version
    # The wordings that only exports before those had.
    outdated: Collection[str]
    stored: Version


def origin(versions: Sequence[Version], copy: set[str]) -> Origin:
    """Takes the versions, with the present one last, and the wordings of the copy's lines."""
    doubts = list(_doubts(versions, copy))
    likeliest = [each for each, doubt in zip(versions, doubts, strict=True) if doubt == min(doubts)]
    base = likeliest[0]
    older = (each for each in versions[: versions.index(base)] if each.exported < Exported.NEVER)
    outdated = {line for each in older for line in each.wordings} - base.wordings
    return Origin(base, likeliest[-1], outdated, versions[-1])


def _doubts(versions: Sequence[Version], copy: set[str]) -> Iterator[int]:
    """A line of another version speaks against one, unless it was imported later: then it may
    have come from this very copy."""
    known = copy & {line for each in versions for line in each.wordings}
    imported = {
        wording(plain(line)): index
        for index, each in reversed(list(enumerate(versions)))
        for key in each.imported
        for line in each.texts[key].split("\n")
    }
    for index, each in enumerate(versions):
        against = sum(imported.get(line, -1) <= index for line in known - each.wordings)
        yield 2 * against + each.exported
