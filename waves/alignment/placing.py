"""Gives each segment of a source its part of an earlier translation. No word is lost."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, NamedTuple

from config.languages import Pair
from waves.book import Chapter, Kind, Placement, Segment, SourceChapter, by_paragraph, paragraphs
from waves.language.marks import plain
from waves.language.scripts import has_words

if TYPE_CHECKING:
    from waves.alignment.path import Link

# These may become several paragraphs. A heading, a cell or an ornament has room for one line.
_ROOMY = (Kind.PROSE, Kind.VERSE, Kind.NOTE)
# A line break or a picture between two words.
_MARK_IN_TEXT = re.compile(r"(?<=\S)<\d+/>(?=[\w—«])")


class Placed(NamedTuple):
    placement: Placement
    # A paragraph to a line.
    text: str


class Step(NamedTuple):
    """Segments, and the paragraphs that translate them. One of the two may be empty."""

    segments: Sequence[Segment]
    lines: Sequence[str]


def page_lines(chapter: SourceChapter) -> list[str]:
    """All that a chapter of a translation has on its page, without markup."""
    body = (text for index, text in enumerate(chapter.paragraphs) if index not in chapter.labels)
    lines = (chapter.heading or "", *body, *chapter.removed)
    return list(filter(None, (plain(_MARK_IN_TEXT.sub(" ", line)).strip() for line in lines)))


def source_lines(segments: Iterable[Segment], pair: Pair) -> list[str]:
    return paragraphs(((each, plain(each.text)) for each in segments), pair.source.space)


def steps(segments: Sequence[Segment], lines: Sequence[str], links: Iterable["Link"]) -> list[Step]:
    groups = by_paragraph(segments)
    return [
        Step([each for at in link.source for each in groups[at]], [lines[at] for at in link.target])
        for link in links
    ]


def place(chapters: Iterable[Sequence[Step]]) -> dict[str, Placed]:
    """By segment key. A line with no place goes below the paragraph before it or, at the start of
    a chapter, above the next."""
    texts: dict[str, list[str]] = defaultdict(list)
    placements: dict[str, Placement] = {}
    waiting: list[str] = []
    last_roomy = None

    def add(key: str, strays: list[str]) -> None:
        if strays:
            texts[key] += strays
            placements[key] = Placement.WITH_MORE
            strays.clear()

    for chapter in chapters:
        above = None if any(step.segments for step in chapter) else last_roomy
        for segments, lines in chapter:
            left = list(lines)
            for segment in segments:
                placements[segment.key] = Placement.MATCHED if lines else Placement.LEFT_OUT
                if left and segment.kind in _ROOMY:
                    above = last_roomy = segment.key
                    add(above, waiting)
                    texts[above] += left
                    left = []
                elif left and not (segment.kind == Kind.BREAK and has_words(left[0])):
                    texts[segment.key].append(left.pop(0))
                    above = None
            waiting += left
            if above:
                add(above, waiting)
    add(last_roomy or next(reversed(placements), ""), waiting)
    return {key: Placed(each, "\n".join(texts[key])) for key, each in placements.items()}


def carried_over(
    old: Chapter, texts: Mapping[str, str], new: Chapter, moved: Container[str], pair: Pair
) -> dict[str, Placed]:
    """An imported chapter's text, for another edition of its source.

    The segments that have `moved` between chapters take their own text along, and get none here.
    """
    before, after = ([s for s in each.segments if s.key not in moved] for each in (old, new))
    matcher = SequenceMatcher(None, [s.key for s in before], [s.key for s in after], autojunk=False)

    def lines(segments: Iterable[Segment]) -> list[str]:
        return [line for each in segments for line in texts.get(each.key, "").split("\n") if line]

    def changes() -> Iterator[Step]:
        for _, start, end, first, last in matcher.get_opcodes():
            gone, come = before[start:end], after[first:last]
            if len(gone) == len(come):
                yield from (Step([b], lines([a])) for a, b in zip(gone, come, strict=True))
            elif come and (words := lines(gone)):
                # It needs NumPy, which most plans can do without.
                from waves.alignment.aligner import align_paragraphs

                yield from steps(
                    come, words, align_paragraphs(source_lines(come, pair), words, pair)
                )
            else:
                yield Step(come, lines(gone))

    placed = place([list(changes())])
    for segment in before:
        if (
            segment.imported
            and (same := placed.get(segment.key))
            and same.text == texts[segment.key]
        ):
            placed[segment.key] = same._replace(placement=segment.imported)
    return placed


def marked(
    chapter: Chapter, placements: Mapping[str, Placement], import_digest: str | None
) -> Chapter:
    chunks = (
        replace(c, segments=tuple(replace(s, imported=placements.get(s.key)) for s in c.segments))
        for c in chapter.chunks
    )
    return replace(chapter, chunks=tuple(chunks), import_digest=import_digest)
