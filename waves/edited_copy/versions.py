"""The texts that a chapter has had, and which of them a copy was made from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import islice, pairwise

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
    def wordings(self) -> list[str]:
        return [wording(plain(text)) for block in self.blocks for text in block.target]

    def lines_of(self, keys: Collection[str]) -> list[str]:
        """The paragraphs that show these segments' text."""
        worded = {key for key in keys if self.texts.get(key)}
        showing = (u for u in self.units if any(s.key in worded for s in u.segments))
        return [line for unit in showing for line in unit.lines]


@dataclass(frozen=True)
class Origin:
    """What a copy of a chapter is compared with."""

    # Of the versions that it may have been made from: the most like it, the oldest, the newest.
    base: Version
    oldest: Version
    newest: Version
    stored: Version
    # The wordings that only exports before all of those had.
    outdated: Collection[str]
    # By the time of each import: the lines that it brought and the copy has, less those it lacks.
    shared_with: Mapping[float, int]


def origin(versions: Sequence[Version], lines: Sequence[str]) -> Origin:
    """Takes the versions, with the present one last, and the wordings of the copy's lines.

    A line of another version speaks against one, unless it was imported later: then it may have
    come from this very copy, in which the editor has gone on working.
    """
    copy, neighbours = set(lines), set(pairwise(lines))
    known = copy & {line for each in versions for line in each.wordings}
    brought = [set(), *(_brought(before, after) for before, after in pairwise(versions))]
    doubts = []
    for index, each in enumerate(versions):
        against = known.difference(each.wordings, *brought[index:])
        doubts.append(2 * len(against) + (0 if brought[index] & copy else each.exported))
    likeliest = [each for each, doubt in zip(versions, doubts, strict=True) if doubt == min(doubts)]
    base = max(likeliest, key=lambda each: len(neighbours.intersection(pairwise(each.wordings))))
    older = (v for v in versions[: versions.index(likeliest[0])] if v.exported < Exported.NEVER)
    outdated = {line for each in older for line in each.wordings}
    return Origin(
        base,
        likeliest[0],
        likeliest[-1],
        versions[-1],
        outdated.difference(*(each.wordings for each in likeliest)),
        {
            max(each.imported.values()): len(new & copy) - len(new - copy)
            for each, new in zip(versions, brought, strict=True)
            if new
        },
    )


def _brought(before: Version, after: Version) -> set[str]:
    """The new lines, if an import is what lies between the two."""
    is_import = after.imported.items() - before.imported.items()
    return set(after.wordings).difference(before.wordings) if is_import else set()
