"""How a whole book stands. The indexes find what is amiss, so that no query reads every chapter."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Integer, bindparam
from sqlmodel import Session, col, func, select

from waves.checks.audit import GAP
from workers.store.book_contents import NO_TEXT
from workers.store.tables import BookChapter, Chapter, Cut, Flag, Run, RunChapter, Translation

_TRANSLATION = bindparam("translation", type_=Integer)
_BOOK = bindparam("book", type_=Integer)
_RUNS = select(Run.id).where(Run.translation_id == _TRANSLATION)


def _listed_there(table: type[Flag | RunChapter]) -> Any:
    """An earlier run's row says nothing of a chapter that a later run has taken over."""
    return select(BookChapter.chapter_key).where(
        BookChapter.run_id == table.run_id, BookChapter.position == table.position
    )


_LISTED = select(func.count()).where(BookChapter.translation_id == _TRANSLATION)
_NO_STORY = select(func.count()).where(
    Chapter.book_id == _BOOK,
    col(Chapter.number).is_(None),
    _listed_there(RunChapter)
    .where(BookChapter.translation_id == _TRANSLATION, BookChapter.chapter_key == Chapter.key)
    .where(Cut.id == RunChapter.cut_id, col(Cut.paratext) | col(Cut.digest).in_(NO_TEXT))
    .exists(),
)
_GIVEN = select(func.count()).where(Chapter.book_id == _BOOK)
_UNFINISHED = select(func.count()).where(
    col(RunChapter.run_id).in_(_RUNS),
    col(RunChapter.done).is_(False),
    _listed_there(RunChapter).exists(),
    select(Cut.id).where(Cut.id == RunChapter.cut_id, col(Cut.import_digest).is_(None)).exists(),
)
_GAPS = select(func.count()).where(
    col(Flag.run_id).in_(_RUNS), Flag.name == GAP, _listed_there(Flag).exists()
)
_COUNTS: Any = select(
    *(query.scalar_subquery() for query in (_LISTED, _NO_STORY, _GIVEN, _UNFINISHED, _GAPS))
)


@dataclass(frozen=True)
class Totals:
    # Without front and back matter.
    chapters: int
    unfinished: int
    # They came in a file, but in no run.
    untranslated: int
    # In segments.
    gaps: int


def totals(session: Session, translation: Translation) -> Totals:
    found = session.execute(_COUNTS, {"translation": translation.id, "book": translation.book_id})
    listed, no_story, given, unfinished, gaps = found.one()
    untranslated = max(given - listed - len(translation.dissolved), 0)
    return Totals(listed - no_story, unfinished, untranslated, gaps)


@dataclass(frozen=True)
class PastRun:
    run: Run
    # The first and the last of its chapters that have a number, in reading order.
    ends: list[Chapter]


def past_runs(session: Session, translation: Translation, before: int, count: int) -> list[PastRun]:
    """Newest first, of the runs whose number is below `before`."""
    own = col(Chapter.book_id) == translation.book_id
    numbered = select(Chapter.key).where(own, col(Chapter.number).is_not(None))
    numbered = numbered.where(Chapter.key == Cut.chapter_key, Cut.id == RunChapter.cut_id)
    key = numbered.correlate(RunChapter).scalar_subquery()
    keys = select(key).where(RunChapter.run_id == Run.id, key.is_not(None)).limit(1)
    position, added = col(RunChapter.position), keys.where(~col(RunChapter.borrowed))
    # A run that follows a rename borrows other runs' chapters, after its own.
    first, last = (
        func.coalesce(*(each.order_by(way).scalar_subquery() for each in (added, keys)))
        for way in (position, position.desc())
    )
    query = select(Run, first, last).filter_by(translation_id=translation.id)
    query = query.where(Run.number < before).order_by(col(Run.number).desc()).limit(count)
    found = session.exec(query).all()
    wanted = col(Chapter.key).in_({key for _, *ends in found for key in ends if key})
    chapters = sorted(session.exec(select(Chapter).where(own, wanted)), key=lambda c: c.rank)
    return [PastRun(run, [c for c in chapters if c.key in ends]) for run, *ends in found]
