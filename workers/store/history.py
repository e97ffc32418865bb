"""All that has happened to a translation's text, with the time of each thing."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from workers.store.chapters import LAYING_OUT
from workers.store.db import now, rows
from workers.store.moves import HELD, shared_segments
from workers.store.tables import Cut, Export, Job, Revision, Run, RunChapter

_OF_JOB = col(Run.number), col(Job.dropped_in)
_REVISIONS = (
    select(Revision.segment_key, Revision.author, Revision.text)
    .add_columns(col(Revision.created_at), col(Revision.verbatim), *_OF_JOB)
    .select_from(Revision)
    .outerjoin(Job)
    .outerjoin(Run)
    .where(col(Revision.translation_id) + 0 == bindparam("translation"))
    .where(col(Revision.segment_key).in_(HELD))
    .order_by(col(Revision.id))
)
_PLANS = (
    select(Job.started_at, Job.result)
    .add_columns(*_OF_JOB)
    .select_from(Job)
    .join(Run)
    .where(col(Job.translation_id) == bindparam("translation"))
    .where(col(Job.chapter_key).in_(bindparam("homes")), col(Job.pass_name).in_(LAYING_OUT))
    .order_by(col(Job.id))
)


def all_revisions(session: Session, translation_id: int, chapter_key: str) -> list[Any]:
    """Also those that were dropped, each with the number of its job's run, and of the run that
    dropped it."""
    return rows(session, _REVISIONS, translation=translation_id, chapter=chapter_key)


def all_plans(session: Session, translation_id: int, chapter_key: str) -> list[Any]:
    """The same of the layouts that passes have planned."""
    homes = [chapter_key, *shared_segments(session, translation_id, chapter_key)]
    found = rows(session, _PLANS, translation=translation_id, homes=homes)
    return [plan for plan in found if plan.result]


def runs_by_chapter(session: Session, translation_id: int) -> dict[str, list[tuple[str, int]]]:
    """By the chapter's key: the id of each run that had it, oldest first, and of its cut there."""
    query = select(Cut.chapter_key, RunChapter.run_id, RunChapter.cut_id)
    query = query.join_from(RunChapter, Cut).join(Run).where(Run.translation_id == translation_id)
    found = defaultdict(list)
    for key, run_id, cut_id in session.exec(query.order_by(col(Run.number))):
        found[key].append((run_id, cut_id))
    return found


def add_export(session: Session, translation_id: int, format: str) -> None:
    session.add(Export(translation_id=translation_id, format=format, created_at=now(session)))


def exports(session: Session, translation_id: int) -> Sequence[Export]:
    return session.exec(select(Export).filter_by(translation_id=translation_id)).all()
