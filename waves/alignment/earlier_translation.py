"""Lays an earlier translation over the cut chapters of its source."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from config.languages import Pair
from waves.alignment.aligner import align
from waves.alignment.comparison import Text
from waves.alignment.placing import (
    Placed,
    Step,
    marked,
    page_lines,
    place,
    source_lines,
    steps,
)
from waves.book import Chapter, Placement, Segment, SourceChapter, by_paragraph, digest
from waves.chapters.numbering import numbering
from waves.language.marks import plain

# Title pages belong together, however little they have in common.
_FRONT_MATTER = -1


class Original(NamedTuple):
    """A chapter of the source, as it was read and as it is cut."""

    source: SourceChapter
    cut: Chapter


@dataclass(frozen=True)
class Overlay:
    # The source's chapters that have a translation, marked as imported.
    chapters: Sequence[Chapter]
    # By segment key.
    texts: Mapping[str, str]
    # The titles of the translation's chapters that have no source, and of those that have only a
    # number in common with theirs.
    unplaced: Sequence[str]
    doubtful: Sequence[str]


def overlay(originals: Sequence[Original], earlier: Sequence[SourceChapter], pair: Pair) -> Overlay:
    originals = [each for each in originals if _on_page(each)]
    earlier = list(filter(page_lines, earlier))
    pages, lines = list(map(_on_page, originals)), list(map(page_lines, earlier))
    source = _texts([each.source for each in originals], [source_lines(p, pair) for p in pages])
    matches = align(source, _texts(earlier, lines), pair) if originals and earlier else []

    laid: list[list[Step]] = []
    labels: dict[str, Placed] = {}
    for ours, theirs, links in matches:
        words = [line for at in theirs for line in lines[at]]
        segments = [segment for at in ours for segment in pages[at]]
        laid.append(steps(segments, words, links) if ours else [Step((), words)])
        for at in ours:
            labels |= dict(_labels(originals[at], earlier[theirs[0]]))
    placed = place(laid) | labels
    placements = {key: each.placement for key, each in placed.items()}
    cuts = (originals[at].cut for at in sorted(at for match in matches for at in match.source))
    story = [match for match in matches if not earlier[match.target[0]].paratext]
    return Overlay(
        [marked(cut, placements, _digest(cut, placed)) for cut in cuts],
        {key: each.text for key, each in placed.items()},
        [lines[match.target[0]][0] for match in story if not match.source],
        [lines[match.target[0]][0] for match in story if match.source and match.doubtful],
    )


def _texts(chapters: Sequence[SourceChapter], lines: Sequence[Sequence[str]]) -> list[Text]:
    numbers = [numbering(each.title, each.heading).number for each in chapters]
    story = [index for index, each in enumerate(chapters) if not each.paratext]
    if len(story) > 1 and not any(numbers):
        for number, index in enumerate(story, 1):
            numbers[index] = number
    if chapters and chapters[0].paratext:
        numbers[0] = _FRONT_MATTER
    return list(map(Text, lines, numbers))


def _off_page(original: Original) -> list[Segment]:
    """The book's title in its file, the entries of its contents, the alt text of its pictures."""
    body = by_paragraph(original.cut.segments)[bool(original.source.heading) :]
    return [s for index, group in enumerate(body) if index in original.source.labels for s in group]


def _on_page(original: Original) -> list[Segment]:
    labels = _off_page(original)
    return [segment for segment in original.cut.segments if segment not in labels]


def _labels(original: Original, earlier: SourceChapter) -> Iterator[tuple[str, Placed]]:
    """The translation's own if it has as many, or else the source's, since none may be empty."""
    ours, theirs = _off_page(original), [earlier.paragraphs[at] for at in sorted(earlier.labels)]
    for index, segment in enumerate(ours):
        text = theirs[index] if len(ours) == len(theirs) else segment.text
        yield segment.key, Placed(Placement.MATCHED, plain(text))


def _digest(cut: Chapter, placed: Mapping[str, Placed]) -> str:
    """It stays the same when only the alignment changes."""
    return digest(*(word for segment in cut.segments for word in placed[segment.key].text.split()))
