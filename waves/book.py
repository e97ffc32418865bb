"""A book as the waves see it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

# A run records it, so that its file is always read as it was when the text was paid for.
# 2 mends an EPUB's package, leaves out hidden text, and reads initials and phrases set as code.
READER_VERSION = 2


class Kind(StrEnum):
    """What a paragraph is. Only prose is ever merged or split."""

    PROSE = "prose"
    HEADING = "heading"
    VERSE = "verse"
    # An ornament between scenes.
    BREAK = "break"
    # An epigraph, or the author's own remark.
    NOTE = "note"
    # Its place is set by the file: a table cell, a list item, a caption, a footnote.
    FIXED = "fixed"


class Placement(StrEnum):
    """What an earlier translation has for a segment."""

    # Its text may be with the segment above.
    MATCHED = "matched"
    LEFT_OUT = "left out"
    # Its own, and text that no segment was found for.
    WITH_MORE = "with more"


@dataclass(frozen=True)
class SourceChapter:
    """A chapter as read from a file, before it has an identity or a cut."""

    # The heading line whole; `title` is the same without any junk in front.
    heading: str | None
    title: str
    paragraphs: tuple[str, ...]
    # Front or back matter.
    paratext: bool = False
    # By paragraph index, where the file says that one is not prose.
    kinds: Mapping[int, Kind] = field(default_factory=dict)
    # The paragraphs that follow more blank lines than is usual in the file.
    gaps: frozenset[int] = frozenset()
    # What was left out: whole lines, and the junk in front of headings.
    removed: tuple[str, ...] = ()
    # The paragraphs that are not on the page, such as an entry in the contents or alt text.
    labels: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Segment:
    """A paragraph, or a run of whole sentences of an oversized one."""

    key: str
    text: str
    kind: Kind = Kind.PROSE
    # True when it belongs to the same paragraph as the segment before it.
    continues: bool = False
    # True when a scene begins with it.
    scene: bool = False
    # True when it follows more blank lines than is usual in its file.
    gap: bool = field(default=False, compare=False)
    # Set if an earlier translation was imported for it. It is then drafted only on request.
    imported: Placement | None = None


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
    line_per_sentence: bool = False
    # Of the earlier translation that was imported for it, if one was.
    import_digest: str | None = None

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        return tuple(segment for chunk in self.chunks for segment in chunk.segments)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {segment.key: position for position, segment in enumerate(self.segments)}


def digest(*parts: str) -> str:
    """A short stable key for a sequence of strings."""
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()


def text_digest(source: SourceChapter) -> str:
    return digest(source.heading or "", f"{source.paratext:d}", *source.paragraphs)


def by_paragraph(segments: Iterable[Segment]) -> list[list[Segment]]:
    groups: list[list[Segment]] = []
    for segment in segments:
        if segment.continues and groups:
            groups[-1].append(segment)
        else:
            groups.append([segment])
    return groups


def paragraphs(pieces: Iterable[tuple[Segment, str]], space: str) -> list[str]:
    """Join the text given for each segment back into paragraphs."""
    joined: list[list[str]] = []
    for segment, text in pieces:
        if segment.continues and joined:
            joined[-1].append(text)
        else:
            joined.append([text])
    return [space.join(parts) for parts in joined]
