"""The jobs that wait in SQL for a message to be sent."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select, update

from workers.store.db import change, now, rows
from workers.store.jobs import DUE, UNPUBLISHED
from workers.store.tables import Job, JobState, Run


class Waiting(NamedTuple):
    id: int
    label: str
    pass_name: str
    published_at: float


_OWN = col(Job.run_id) == bindparam("run")
_PENDING = _OWN & (col(Job.state) == JobState.PENDING)
_FIRST = (
    select(*(getattr(Job, name) for name in Waiting._fields))
    .where(_PENDING, DUE)
    .order_by(col(Job.position), col(Job.id))
    .limit(bindparam("window"))
)
_RUNNING = select(func.count()).where(_OWN, Job.state == JobState.RUNNING).scalar_subquery()
_PACE = select(Run.concurrency, Run.stage, _RUNNING).where(Run.id == bindparam("run"))
_MARK = update(Job).values(published_at=bindparam("moment"))
_MARK_THESE = _MARK.where(col(Job.id).in_(bindparam("jobs")))
_MARK_LOST = _MARK.where(
    _PENDING, col(Job.published_at) > UNPUBLISHED, col(Job.published_at) <= bindparam("before")
)


def pace(session: Session, run_id: str) -> tuple[int, str, int]:
    """The run's concurrency and stage, and how many of its jobs are under way."""
    ((concurrency, stage, running),) = rows(session, _PACE, run=run_id)
    return concurrency, stage, running


def first_due(session: Session, run_id: str, count: int) -> list[Waiting]:
    """In reading order, whether published or not."""
    found = rows(session, _FIRST, run=run_id, moment=now(session), window=count)
    return [Waiting(*row) for row in found]


def mark_published(session: Session, jobs: Sequence[Waiting]) -> None:
    change(session, _MARK_THESE, {"moment": now(session), "jobs": [job.id for job in jobs]})


def mark_lost(session: Session, run_id: str, before: float) -> None:
    """Messages that were published before this time will not arrive."""
    change(session, _MARK_LOST, {"run": run_id, "moment": UNPUBLISHED, "before": before})
