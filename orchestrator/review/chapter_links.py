"""A chapter of the book as the page names it and links to it, whichever run made it."""

from dataclasses import dataclass
from typing import Any

from flask import url_for

from orchestrator.books.numbers import Numbered
from orchestrator.review.wording import _
from workers.store.book_contents import Listed
from workers.store.book_pages import listed_after, listed_before
from workers.store.db import Session


def chapter_address(chapter: Listed, **query: Any) -> str:
    return url_for("reader.chapter", run_id=chapter.run_id, position=chapter.position, **query)


def chapter_name(chapter: Numbered) -> str:
    if chapter.number is None:
        return getattr(chapter, "title", "") or _("Front matter")
    if chapter.volume > 1:
        return _("Volume %(volume)d, chapter %(n)d", volume=chapter.volume, n=chapter.number)
    return _("Chapter %(n)d", n=chapter.number)


@dataclass(frozen=True)
class Neighbours:
    previous: Listed | None
    next: Listed | None


def neighbours(session: Session, translation_id: int, chapter: Listed) -> Neighbours:
    sides = (side(session, translation_id, chapter.rank) for side in (listed_before, listed_after))
    return Neighbours(*(found[0] if found else None for found in sides))
