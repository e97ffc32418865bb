"""Opens plain text as a document, so that any format can be written from it."""

from collections.abc import Sequence

from waves.book import Kind, SourceChapter
from waves.formats.document import Division, Document, Passage, Style


def as_document(chapters: Sequence[SourceChapter]) -> Document:
    passages: list[Passage] = []
    divisions = []
    for chapter in chapters:
        divisions.append(Division(len(passages), chapter.title, chapter.paratext))
        if chapter.heading is not None:
            passages.append(Passage((chapter.heading,), Style.HEADING, 1))
        for index, text in enumerate(chapter.paragraphs):
            style = Style.HEADING if chapter.kinds.get(index) is Kind.HEADING else Style.TEXT
            passages.append(Passage((text,), style, gap=index in chapter.gaps))
    return Document(passages, divisions=divisions)
