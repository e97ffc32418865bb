"""How every running run stands, in one query: each worker asks every second."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, case, false
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, exists, func, or_, select

from workers.store.db import now, rows
from workers.store.jobs import DUE, UNPUBLISHED
from workers.store.runs import served
from workers.store.tables import CHAPTERS, OPEN, Job, JobState, Run, RunChapter, RunState

# As `stall`: the step that is due is one of the whole run.
WHOLE_RUN = -1


class Backlog(NamedTuple):
    run_id: str
    concurrency: int
    finds_limit: bool | None
    running: int
    # Of its first jobs that could be taken: how many there are, how many have a message, and when
    # the oldest of those was sent.
    due: int
    queued: int
    queued_at: float | None
    # The position of the first chapter whose next step is due.
    stall: int | None


def backlogs(session: Session, only_run: str | None, first: int) -> list[Backlog]:
    found = rows(session, _query(only_run), moment=now(session), first=first)
    return [Backlog(*row) for row in found]


@cache
def _query(only_run: str | None) -> Executable:
    # `DUE` has a run of its own.
    runs = select(Run).where(Run.state == RunState.RUNNING, served(only_run))
    run = aliased(Run, runs.subquery())
    own = col(Job.run_id) == run.id
    running = select(func.count()).where(own, Job.state == JobState.RUNNING).scalar_subquery()
    first = (
        select(Job.published_at)
        .where(own, Job.state == JobState.PENDING, DUE)
        .order_by(col(Job.position), col(Job.id))
        .limit(bindparam("first"))
        .correlate(run)
        .subquery()
    )
    sent_at = func.nullif(first.c.published_at, UNPUBLISHED)
    figures = (func.count(), func.count(sent_at), func.min(sent_at))

    def has_open(*which: Any) -> Any:
        states = or_(*(col(Job.state) == state for state in OPEN))
        return exists().where(own, states, *which).correlate_except(Job)

    left = (col(RunChapter.run_id) == run.id) & (col(RunChapter.done) == false())
    idle = select(func.min(RunChapter.position)).where(
        left, ~has_open(col(Job.position) == RunChapter.position)
    )
    stall = case(
        (run.stage != CHAPTERS, case((~has_open(col(Job.pass_name) == run.stage), WHOLE_RUN))),  # type: ignore[arg-type]
        (~exists().where(left), WHOLE_RUN),
        else_=idle.scalar_subquery(),
    )
    of_first = (select(each).select_from(first).scalar_subquery() for each in figures)
    return select(run.id, run.concurrency, run.finds_limit).add_columns(running, *of_first, stall)
