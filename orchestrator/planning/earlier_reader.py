"""Keeps a better reader from changing the text of chapters that a book already has."""

from contextlib import suppress
from dataclasses import replace

from config.errors import InputError
from orchestrator.files.inputs import BookFile, open_book_file
from waves.chunking.chapter_identity import paragraph_print
from waves.formats.common.extensions import Format, format_of
from workers.store.books import known_chapters, reader_versions
from workers.store.db import Session
from workers.store.tables import Book


def as_stored(session: Session, book: Book, file: BookFile) -> BookFile:
    """The file as read by the version that changes the least of what is stored."""
    earlier = reader_versions(session, book) - {file.reading.version}
    if not earlier or format_of(file.name) is Format.TXT:
        return file
    stored = {
        mark
        for chapter in known_chapters(session, book)
        for mark in (paragraph_print(chapter.title), *chapter.prints)
    }

    def agreement(read: BookFile) -> int:
        """Paragraphs that are stored, less those that would be new in a stored chapter."""
        total = 0
        for chapter in read.chapters:
            marks = set(map(paragraph_print, (chapter.title, *chapter.paragraphs)))
            total += max(len(marks & stored) - len(marks - stored), 0)
        return total

    readings = [file]
    for version in sorted(earlier, reverse=True):
        with suppress(InputError):
            readings.append(
                open_book_file(file.name, file.data, replace(file.reading, version=version))
            )
    best = max(readings, key=agreement)
    others = [each for each in file.warnings if each not in file.reader_warnings]
    return replace(best, warnings=[*others, *best.reader_warnings])
