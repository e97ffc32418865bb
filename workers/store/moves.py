"""Segments that have been in more than one chapter. Each keeps its key, and so its translation."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from workers.store.db import rows
from workers.store.tables import Segment, Translation

BOOK = select(Translation.book_id).filter_by(id=bindparam("translation")).scalar_subquery()
# The keys of all the segments that a chapter has or has had.
HELD = select(Segment.key).filter_by(book_id=BOOK, chapter_key=bindparam("chapter"))
_other = aliased(Segment)
_SHARED = select(_other.chapter_key, _other.key).where(
    _other.book_id == BOOK, col(_other.key).in_(HELD), _other.chapter_key != bindparam("chapter")
)


def shared_segments(session: Session, translation_id: int, chapter_key: str) -> dict[str, set[str]]:
    """By the key of each other chapter: the segments that both have held."""
    shared = defaultdict(set)
    for other, key in rows(session, _SHARED, translation=translation_id, chapter=chapter_key):
        shared[other].add(key)
    return dict(shared)


def all_segments(session: Session, book_id: int) -> Sequence[tuple[str, str, str]]:
    """The chapter's key, and the segment's key and text."""
    query = select(Segment.chapter_key, Segment.key, Segment.text).filter_by(book_id=book_id)
    return rows(session, query)
