"""Segments that have been in more than one chapter. Each keeps its key, and so its translation."""

from collections import defaultdict
from collections.abc import Collection, Container

from sqlalchemy import bindparam, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, func, select

from workers.store.db import rows
from workers.store.tables import Job, Revision, Segment, Translation

# SQLite takes about 32,000 values in a statement.
_MOST_VALUES = 10_000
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


def part_of(session: Session, job: Job, keys: Container[str]) -> Job:
    """A finished job's work on these segments, as a job that can be dropped without the rest."""
    inside = [key for key in job.segments if key in keys]
    if inside == job.segments:
        return job
    part = Job(**job.model_dump(exclude={"id", "notes", "tally"}))
    part.segments = inside
    job.segments = [key for key in job.segments if key not in keys]
    session.add(part)
    session.flush()
    written = update(Revision).filter_by(job_id=job.id).where(col(Revision.segment_key).in_(inside))
    session.exec(written.values(job_id=part.id))
    return part


def segments_like(
    session: Session, book_id: int, texts: Collection[str]
) -> list[tuple[str, str, str]]:
    """Those with any of these texts: the chapter's key, and the segment's key and text."""
    query = select(Segment.chapter_key, Segment.key, Segment.text).filter_by(book_id=book_id)
    if len(texts) <= _MOST_VALUES:
        query = query.where(col(Segment.text).in_(texts))
    return [row for row in rows(session, query) if row.text in texts]


def chapter_size(session: Session, book_id: int, chapter_key: str) -> int:
    """The characters of all the segments that it has or has had."""
    query = select(func.sum(func.length(Segment.text)))
    return int(session.exec(query.filter_by(book_id=book_id, chapter_key=chapter_key)).one() or 0)
