"""Opens plain text as a document, so that any format can be written from it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from waves.book import Kind, SourceChapter
from waves.chapters.what_to_translate import Part
from waves.document.structure import Division, Document, Passage, Style, label_key
from waves.layout import Block

_MOST_LEFT_OUT = 10


def as_document(chapters: Sequence[SourceChapter]) -> Document:
    passages: list[Passage] = []
    divisions = []
    for chapter in chapters:
        divisions.append(Division(len(passages), chapter.title, chapter.paratext, chapter.removed))
        if chapter.heading is not None:
            passages.append(Passage((chapter.heading,), Style.HEADING, 1))
        for index, text in enumerate(chapter.paragraphs):
            style = Style.HEADING if chapter.kinds.get(index) is Kind.HEADING else Style.TEXT
            passages.append(Passage((text,), style, gap=index in chapter.gaps))
    return Document(passages, divisions=divisions)


def as_read(document: Document) -> list[Part]:
    """Plain text has no labels, and every line of it is translated."""
    edges = pairwise([*(each.start for each in document.divisions), len(document.passages)])
    stretches = (document.passages[start:end] for start, end in edges)
    return [
        Part(division, passages, passages)
        for division, passages in zip(document.divisions, stretches, strict=True)
    ]


def as_stored(document: Document, chapters: Sequence[Sequence[Block]]) -> Document:
    """Made of the stored chapters' own lines, if an earlier release divided the file otherwise."""
    stored = [[line for block in blocks for line in block.source] for blocks in chapters]
    parts = [[label_key(each.encoded.text) for each in part.passages] for part in as_read(document)]
    by_opening = defaultdict(list)
    for keys in parts:
        # A site's lines may have been left out above the first.
        for key in keys[:_MOST_LEFT_OUT]:
            by_opening[key].append(set(keys))

    def fits(lines: Sequence[str]) -> bool:
        keys = list(map(label_key, lines))
        alike = (part for part in by_opening[keys[0]] if part.issuperset(keys))
        return any(2 * len(keys) > len(part) for part in alike)

    if all(map(fits, filter(None, stored))):
        return document
    sources = []
    for blocks, lines in zip(chapters, stored, strict=True):
        heading = lines[0] if lines and blocks[0].kind is Kind.HEADING else None
        sources += [SourceChapter(heading, heading or "", tuple(lines[bool(heading) :]))] * bool(
            lines
        )
    return as_document(sources)
