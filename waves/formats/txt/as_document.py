"""Opens plain text as a document, so that any format can be written from it."""

from collections.abc import Sequence
from itertools import pairwise

from waves.book import Kind, SourceChapter
from waves.chapters.what_to_translate import Part
from waves.document.structure import Division, Document, Passage, Style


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
