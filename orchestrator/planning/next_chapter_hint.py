"""Notices that a file which is about to become a book of its own goes on with a known one."""

import shlex
from collections.abc import Sequence

from config.languages import Language
from orchestrator.files.inputs import BookFile
from waves.book import SourceChapter
from waves.chapters.following import fit_by_number
from waves.chapters.numbering import Numbering
from waves.language.shared_names import recurring_names, share_names
from workers.store.book_contents import slots
from workers.store.db import Session
from workers.store.samples import latest_text, recent_books

_MOST_BOOKS, _MOST_CHAPTERS = 20, 8


def next_chapter_hint(
    session: Session, file: BookFile, numbers: Sequence[Numbering], source: Language
) -> str | None:
    name = _continued_book(session, file.chapters, numbers, source)
    return name and (
        f"This looks like more of {name!r}, yet it starts a book of its own, with new names. "
        f"To go on with that book, use `wavebook book add {shlex.quote(name)} FILE`."
    )


def _continued_book(
    session: Session,
    chapters: Sequence[SourceChapter],
    numbers: Sequence[Numbering],
    source: Language,
) -> str | None:
    """The name of a book that has the same names, or if those are too few to tell, the chapter
    before. Among several, one that the numbers follow comes first."""
    first = next((each for each in numbers if each.number is not None), Numbering())
    if first.number is not None and first.number <= 1 and (first.volume or 1) <= 1:
        return None
    story = [each for each in chapters if not each.paratext][:_MOST_CHAPTERS]
    names = recurring_names((text for each in story for text in each.paragraphs), source)
    found = []
    for book_id, name in recent_books(session, source.tag, _MOST_BOOKS):
        alike = share_names(names, recurring_names(latest_text(session, book_id), source))
        follows = alike is not False and fit_by_number(slots(session, book_id), numbers)
        if alike or follows:
            found.append((bool(alike) + follows, name))
    return max(found, key=lambda each: each[0])[1] if found else None
