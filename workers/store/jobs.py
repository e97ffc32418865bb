"""A job's life in SQL, from the claim to the result."""

import uuid

from sqlalchemy import bindparam
from sqlmodel import Session, col, exists, func, select, update

from waves.pipeline import BEFORE_BANK
from workers.store.db import now
from workers.store.runs import Interrupted
from workers.store.tables import Call, CallState, Job, JobState, Run, RunState

LEASE_SECONDS = 5.0
# As `published_at`: no message for the job is on its way.
UNPUBLISHED = 0.0
# The run halts when this many jobs in a row, or all of at least the second number, get nothing
# from their first request. The search for the faulty segment would only multiply the bill.
_FAILURES_IN_A_ROW, _FAILURES_FROM_THE_START = 20, 6

# Takes the time as the parameter `moment`. Edits wait while drafts are being rerun, since those
# change the bank and their neighbours.
DUE = (func.coalesce(Job.not_before, 0) <= bindparam("moment")) & exists().where(
    col(Run.id) == Job.run_id,
    col(Run.state) == RunState.RUNNING,
    func.coalesce(Run.not_before, 0) <= bindparam("moment"),
    ~col(Run.drafting) | col(Job.pass_name).in_(BEFORE_BANK),
)
_PENDING = update(Job).where(col(Job.state) == JobState.PENDING)
_DELIVERED = _PENDING.where(col(Job.id) == bindparam("job")).execution_options(
    synchronize_session=False
)
_CLAIM = (
    _DELIVERED.where(DUE)
    .values(
        state=JobState.RUNNING,
        holder=bindparam("token"),
        lease_until=bindparam("until"),
        started_at=func.coalesce(Job.started_at, bindparam("moment")),
        not_before=None,
    )
    .returning(Job)
)


def claim(session: Session, job_id: int) -> Job | None:
    """Take a pending job that is due. A second delivery finds nothing to take."""
    moment = now(session)
    values = {"job": job_id, "moment": moment, "until": moment + LEASE_SECONDS}
    taken: Job | None = session.scalar(_CLAIM, values | {"token": uuid.uuid4().hex})
    if taken is None:
        session.execute(_DELIVERED.values(published_at=UNPUBLISHED), {"job": job_id})
    return taken


def has_work(session: Session, run_id: str) -> bool:
    """Whether a job of the run is under way, or could be."""
    own = select(Job.id).where(Job.run_id == run_id).limit(1)
    running, due = (
        own.where(Job.state == JobState.RUNNING),
        own.where(Job.state == JobState.PENDING, DUE),
    )
    return bool(session.scalar(running) or session.scalar(due, {"moment": now(session)}))


def held(session: Session, claimed: Job) -> Job:
    """The job's row, if the claim still stands."""
    job = session.get_one(Job, claimed.id)
    if job.state != JobState.RUNNING or job.holder != claimed.holder:
        raise Interrupted("the job has passed to another worker")
    return job


def let_go(job: Job, state: JobState) -> None:
    job.state, job.holder, job.lease_until = state, None, None
    if state == JobState.DONE:
        job.reason = None
    if state == JobState.PENDING:
        job.published_at = UNPUBLISHED


def postpone_pass(session: Session, job: Job, until: float) -> None:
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


def keeps_failing(session: Session, job: Job) -> bool:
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
