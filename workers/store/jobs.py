"""A job's life in SQL, from the claim to the result."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, exists, func, or_, select, update

from waves.passes.common.contract import BookPass
from waves.passes.order import PASSES
from workers.store.db import change, now, rows
from workers.store.runs import Interrupted
from workers.store.tables import (
    CHAPTERS,
    Call,
    CallState,
    Job,
    JobState,
    Run,
    RunState,
    Translation,
)

LEASE_SECONDS = 5.0
# As `published_at`: no message for the job is on its way.
UNPUBLISHED = 0.0
# The run halts when this many jobs in a row, or all of at least the second number, get nothing
# from their first request. The search for the faulty segment would only multiply the bill.
_FAILURES_IN_A_ROW, _FAILURES_FROM_THE_START = 20, 6

# Made while a pass over the whole book is asking, for a chapter that the answers cannot affect.
_AHEAD = (
    or_(*(col(Run.stage) == name for name, each in PASSES.items() if isinstance(each, BookPass)))
    & (col(Run.step) > 0)
    & (col(Job.bank_version) == Translation.bank_version)
)
# Takes the time as the parameter `moment`. Edits wait while drafts are being rerun, since those
# change the bank and their neighbours.
DUE = (func.coalesce(Job.not_before, 0) <= bindparam("moment")) & exists().where(
    col(Run.id) == Job.run_id,
    col(Translation.id) == Run.translation_id,
    col(Run.state) == RunState.RUNNING,
    func.coalesce(Run.not_before, 0) <= bindparam("moment"),
    or_(col(Run.stage) == CHAPTERS, col(Run.stage) == Job.pass_name, _AHEAD),
)


@dataclass(frozen=True)
class Claim:
    """A job as its holder knows it. The names are those of its columns.

    Every call's path goes through here, so it goes round the ORM.
    """

    id: int
    holder: str
    run_id: str
    translation_id: int
    position: int | None
    chapter_key: str
    cut_id: int | None
    task: Any
    pass_name: str
    segments: list[str]
    label: str
    sample: int
    model: dict[str, Any] | None
    redo: list[str] | None
    started_at: float
    # What it has come to so far, which only its holder changes.
    missing: list[str]
    notes: list[str]
    tally: dict[str, int]
    result: Any
    reason: str | None
    first_usable: bool | None


_PENDING = update(Job).where(col(Job.state) == JobState.PENDING)
_DELIVERED = _PENDING.where(col(Job.id) == bindparam("job"))
_CLAIM = (
    _DELIVERED.where(DUE)
    .values(
        state=JobState.RUNNING,
        holder=bindparam("token"),
        lease_until=bindparam("until"),
        started_at=func.coalesce(Job.started_at, bindparam("moment")),
        not_before=None,
    )
    .returning(*(getattr(Job, each.name) for each in fields(Claim)))
)
_HELD = update(Job).where(
    col(Job.id) == bindparam("job"),
    col(Job.holder) == bindparam("token"),
    col(Job.state) == JobState.RUNNING,
)


def claim(session: Session, job_id: int) -> Claim | None:
    """Take a pending job that is due. A second delivery finds nothing to take."""
    moment = now(session)
    lease = {"token": uuid.uuid4().hex, "until": moment + LEASE_SECONDS}
    for row in rows(session, _CLAIM, job=job_id, moment=moment, **lease):
        return Claim(*row)
    change(session, _DELIVERED, {"job": job_id, "published_at": UNPUBLISHED})
    return None


def write(session: Session, job: Claim, **columns: Any) -> None:
    """Set columns of the job's row, if the claim still stands."""
    own = {"job": job.id, "token": job.holder}
    if not change(session, _HELD, own | columns):
        raise Interrupted("the job has passed to another worker")


def released(state: JobState) -> dict[str, Any]:
    """The columns of a job that nobody holds."""
    columns: dict[str, Any] = {"state": state, "holder": None, "lease_until": None}
    if state == JobState.DONE:
        columns["reason"] = None
    if state == JobState.PENDING:
        columns["published_at"] = UNPUBLISHED
    return columns


def let_go(job: Job, state: JobState) -> None:
    job.sqlmodel_update(released(state))


def has_work(session: Session, run_id: str) -> bool:
    """Whether a job of the run is under way, or could be."""
    own = select(Job.id).where(Job.run_id == run_id).limit(1)
    running, due = (
        own.where(Job.state == JobState.RUNNING),
        own.where(Job.state == JobState.PENDING, DUE),
    )
    return bool(session.scalar(running) or session.scalar(due, {"moment": now(session)}))


def postpone_pass(session: Session, job: Claim, until: float) -> None:
    """Spare the jobs of the same pass that have not begun from each finding that it must wait."""
    peers = _PENDING.where(
        col(Job.run_id) == job.run_id,
        col(Job.pass_name) == job.pass_name,
        col(Job.started_at).is_(None),
        # A second of slack, or each job of a crowd that is put back would write them all again.
        func.coalesce(Job.not_before, 0) < until - 1,
    )
    session.exec(peers.values(not_before=until).execution_options(synchronize_session=False))


def wake(session: Session, run_id: str) -> None:
    """Let the jobs that were put back look again, unless their call is still in a batch."""
    batched = select(Call.job_id).where(Call.state == CallState.BATCHED)
    asleep = _PENDING.where(
        col(Job.run_id) == run_id, col(Job.not_before).is_not(None), col(Job.id).not_in(batched)
    )
    session.exec(asleep.values(not_before=None).execution_options(synchronize_session=False))


def drop(job: Job, run_number: int) -> None:
    job.state, job.dropped_in = JobState.DROPPED, run_number


def expire(session: Session, before: float) -> None:
    """Free the jobs of dead workers."""
    lapsed = select(Job).where(Job.state == JobState.RUNNING, col(Job.lease_until) < before)
    for job in session.exec(lapsed).all():
        let_go(job, JobState.PENDING)


def keeps_failing(session: Session, job: Claim) -> bool:
    """Whether the model, rather than some passage, is at fault.

    Jobs are taken in the order they began: bad passages end last, and would look like a streak.
    """
    resumed_at = session.get_one(Run, job.run_id).resumed_at
    started = col(Job.started_at)
    same_pass = select(Job.first_usable).where(
        Job.run_id == job.run_id, Job.pass_name == job.pass_name, started.is_not(None)
    )
    recent = same_pass.where(started >= resumed_at).order_by(started.desc())
    if session.exec(same_pass.where(col(Job.first_usable).is_not(False)).limit(1)).all():
        needed, recent = _FAILURES_IN_A_ROW, recent.where(started <= job.started_at)
    else:
        needed = _FAILURES_FROM_THE_START
    return list(session.exec(recent.limit(needed))) == [False] * needed


def unproven(session: Session, job: Claim) -> bool:
    """Whether no job of the pass has got anything yet, while some still await their first reply."""
    same_pass = select(Job.first_usable).filter_by(run_id=job.run_id, pass_name=job.pass_name)
    telling = col(Job.first_usable).is_not(None) | (col(Job.state) == JobState.RUNNING)
    return set(session.exec(same_pass.where(telling).distinct())) == {False, None}


def last_lease(session: Session, run_ids: Collection[str]) -> float | None:
    """When the last lease on a job of these runs lapses, if any is held."""
    held = select(func.max(Job.lease_until)).where(Job.state == JobState.RUNNING)
    return session.scalar(held.where(col(Job.run_id).in_(run_ids)))


def count_held(session: Session, run_id: str) -> int:
    query = select(func.count()).select_from(Job).filter_by(run_id=run_id, state=JobState.RUNNING)
    return session.exec(query.where(col(Job.lease_until) > now(session))).one()
