"""Writes plain text: UTF-8, with a blank line between paragraphs and two between chapters."""

from collections.abc import Iterator

from waves.chapters.what_to_translate import RULE_TEXT
from waves.document.inline import Content, Role, text_of
from waves.document.structure import Passage, Style
from waves.formats.common.conversion import Book, rows, runs


def write_txt(book: Book) -> bytes:
    notes = {n: f"[{n}] {' '.join(map(_text, note))}" for n, note in book.notes.items()}
    chapters = [book.notices]
    for section in book.sections:
        own = map(notes.pop, section.notes() if book.notes_by_chapter else ())
        chapters.append([*filter(None, _paragraphs(section.passages)), *own])
    chapters.append(list(notes.values()))
    return ("\n\n\n".join("\n\n".join(each) for each in chapters if each) + "\n").encode()


def _paragraphs(passages: list[Passage]) -> Iterator[str]:
    for style, run in runs(passages):
        if style is Style.RULE:
            yield RULE_TEXT
        elif style is Style.CELL:
            cells = (
                [" ".join(_text(p.content) for p in cell) for cell in row] for row in rows(run)
            )
            yield "\n".join(" | ".join(row) for row in cells)
        elif style is Style.VERSE and run[0].group:
            yield "\n".join(_text(passage.content) for passage in run)
        else:
            for passage in run:
                number = f"{passage.level}. " * (style is Style.ITEM and passage.level > 0)
                yield number + _text(passage.content)


def _text(content: Content) -> str:
    return "".join(_pieces(content)).strip()


def _pieces(content: Content) -> Iterator[str]:
    for part in content:
        if isinstance(part, str):
            yield part
        elif part.role is Role.NOTE:
            yield f"[{part.target}]"
        elif part.role is Role.IMAGE:
            yield f"[{alt}]" if (alt := text_of(part.content)) else ""
        else:
            yield from " " if part.role is Role.LINE_BREAK else _pieces(part.content)
