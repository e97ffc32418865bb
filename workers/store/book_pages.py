"""A few of a book's chapters at a time, at a cost that does not grow with the book."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session, col, exists, func, select

from waves.checks.audit import GAP
from workers.store.book_contents import LISTED, NO_TEXT, Listed
from workers.store.tables import BookChapter, Chapter, Cut, Flag, RunChapter, Translation

_SHOWN = LISTED.where(col(Cut.digest).not_in(NO_TEXT))
_BACKWARDS = _SHOWN.order_by(None).order_by(col(Chapter.rank).desc())
_OWN_FLAG = (col(Flag.run_id) == BookChapter.run_id) & (col(Flag.position) == BookChapter.position)


def _listed(session: Session, translation_id: int, query: Any) -> list[Listed]:
    return [Listed(*row) for row in session.execute(query, {"translation": translation_id})]


def listed_by_key(session: Session, translation_id: int, key: str) -> Listed | None:
    query = LISTED.where(col(Chapter.key) == key).order_by(None)
    return next(iter(_listed(session, translation_id, query)), None)


def listed_at(
    session: Session, translation: Translation, run_id: str, position: int
) -> Listed | None:
    """Where a run's chapter is today. For one that was dissolved, where most of its text went."""
    query = select(Cut.chapter_key).join(RunChapter).filter_by(run_id=run_id, position=position)
    key, heirs = session.exec(query).first(), dict(translation.dissolved)
    while key in heirs:
        key = heirs.pop(key)
    return None if key is None else listed_by_key(session, translation.id, key)


def listed_after(
    session: Session, translation_id: int, rank: int = -1, count: int = 1
) -> list[Listed]:
    """Without the chapters of which the user's rules have left nothing."""
    return _listed(session, translation_id, _SHOWN.where(Chapter.rank > rank).limit(count))


def listed_before(
    session: Session, translation_id: int, rank: int | None = None, count: int = 1
) -> list[Listed]:
    """The nearest first. With no rank, from the end of the book."""
    query = _BACKWARDS if rank is None else _BACKWARDS.where(Chapter.rank < rank)
    return _listed(session, translation_id, query.limit(count))


def listed_by_number(session: Session, translation_id: int, number: int) -> list[Listed]:
    """Each volume may have one."""
    query = _SHOWN.where(col(Chapter.number) == number).order_by(None)
    return sorted(_listed(session, translation_id, query), key=lambda each: each.rank)


def nearest_flag(
    session: Session, translation_id: int, rank: int = -1, backwards: bool = False
) -> tuple[Listed, int] | None:
    """The first flag after the chapter of this rank, or the last before it, with its index."""
    if backwards:
        return _flagged(session, translation_id, _BACKWARDS.where(Chapter.rank < rank), func.max)
    return _flagged(session, translation_id, _SHOWN.where(Chapter.rank > rank), func.min)


def first_gap(session: Session, translation_id: int) -> tuple[Listed, int] | None:
    return _flagged(session, translation_id, _SHOWN, func.min, Flag.name == GAP)


def _flagged(
    session: Session, translation_id: int, chapters: Any, choose: Any, *conditions: Any
) -> tuple[Listed, int] | None:
    query = chapters.where(exists().where(_OWN_FLAG, *conditions)).limit(1)
    for found in _listed(session, translation_id, query):
        flags = select(choose(Flag.index)).filter_by(run_id=found.run_id, position=found.position)
        return found, session.exec(flags.where(*conditions)).one()
    return None


def headings_and_flags(
    session: Session, translation_id: int, chapters: Sequence[Listed]
) -> dict[str, tuple[str, int]]:
    """By chapter key: the key of its first segment, and its count of flags."""
    flags = select(func.count()).select_from(Flag).where(_OWN_FLAG).scalar_subquery()
    query = select(Cut.chapter_key, col(Cut.chunks)[0, "segments", 0].as_string(), flags).where(
        col(Cut.id).in_([each.cut_id for each in chapters]),
        BookChapter.translation_id == translation_id,
        BookChapter.chapter_key == Cut.chapter_key,
    )
    return {key: (first, count) for key, first, count in session.exec(query)}
