"""A job's life in SQL, from the claim to the result."""

import uuid

from sqlmodel import Session, col, exists, select, update

from waves.draft import DRAFT
from workers.store.db import now
from workers.store.runs import Interrupted
from workers.store.tables import Job, JobState, Run, RunState

LEASE_SECONDS = 5.0
# As `published_at`: no message for the job is on its way.
UNPUBLISHED = 0.0
# The run halts when this many jobs in a row, or all of at least the second number, get nothing
# from their first request. The search for the faulty segment would only multiply the bill.
_FAILURES_IN_A_ROW, _FAILURES_FROM_THE_START = 20, 6

# Edits wait while drafts are being rerun, since those change the bank and their neighbours.
DUE = exists().where(
    col(Run.id) == Job.run_id,
    col(Run.state) == RunState.RUNNING,
    ~col(Run.drafting) | (col(Job.pass_name) == DRAFT.name),
)


def claim(session: Session, job_id: int) -> Job | None:
    """Take a pending job of a running run. A second delivery finds nothing to take."""
    moment = now(session)
    taken = session.exec(
        update(Job)
        .where(col(Job.id) == job_id, col(Job.state) == JobState.PENDING)
        .where(DUE)
        .values(state=JobState.RUNNING, holder=uuid.uuid4().hex, lease_until=moment + LEASE_SECONDS)
        .returning(Job)
    ).scalar_one_or_none()
    if taken and taken.started_at is None:
        taken.started_at = moment
    return taken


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
