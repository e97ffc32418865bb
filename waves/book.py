"""A book as the waves see it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class SourceChapter:
    """A chapter as read from a file, before it has an identity or a cut."""

    # The heading line whole; `title` is the same without any junk in front.
    heading: str | None
    title: str
    paragraphs: tuple[str, ...]
    # Front or back matter.
    paratext: bool = False


@dataclass(frozen=True)
class Segment:
    """A paragraph, or a run of whole sentences of an oversized one."""

    key: str
    text: str
    heading: bool = False
    # True when it belongs to the same paragraph as the segment before it.
    continues: bool = False


@dataclass(frozen=True)
class Chunk:
    key: str
    segments: tuple[Segment, ...]
    est_out: int
    # The class of the cut after it: B0 a chapter's end or a scene break, B3 between paragraphs,
    # B4 between sentences, B5 inside a sentence.
    boundary: str
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    paratext: bool
    chunks: tuple[Chunk, ...]

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        return tuple(segment for chunk in self.chunks for segment in chunk.segments)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {segment.key: position for position, segment in enumerate(self.segments)}


def digest(*parts: str) -> str:
    """A short stable key for a sequence of strings."""
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()


def paragraphs(pieces: Iterable[tuple[Segment, str]], space: str) -> list[str]:
    """Join the text given for each segment back into paragraphs."""
    joined: list[list[str]] = []
    for segment, text in pieces:
        if segment.continues and joined:
            joined[-1].append(text)
        else:
            joined.append([text])
    return [space.join(parts) for parts in joined]
