"""What a process asks of SQL to keep its jobs and calls, and to learn what they may do."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Double, Text, bindparam, cast
from sqlmodel import Session, col, exists, select, update

from workers.store.db import change, now, rows
from workers.store.jobs import LEASE_SECONDS, Claim
from workers.store.tables import (
    Call,
    CallState,
    Job,
    JobState,
    ModelTraits,
    Run,
    RunState,
    Submission,
    Translation,
)

# Far longer than reading the largest book takes.
SUBMISSION_SECONDS = 600


@dataclass(frozen=True)
class Limits:
    """What a run or a direct budget allows. The names are those of a run's columns."""

    budget: int | None
    daily_budget: int | None
    call_budget: int
    concurrency: int
    resumed_at: float
    spent: int = 0
    not_before: float | None = None
    off_peak: bool = False
    batch: bool = False
    finds_limit: bool | None = False


class RunView(NamedTuple):
    """What a job needs to know of its run, as it was at the claim."""

    limits: Limits
    translation_id: int
    number: int
    # In JSON.
    recipe: str
    bank_version: int
    created_at: float
    redo: dict[str, Any] | None
    # Whether the job made a call under an earlier claim.
    asked_before: bool
    # Whether anything has been learnt of any model.
    learnt: bool


_LIMIT_COLUMNS = [getattr(Run, name) for name in Limits.__dataclass_fields__]
_LIMITS = (
    select(*_LIMIT_COLUMNS)
    .where(Run.id == Job.run_id, Run.state == RunState.RUNNING)
    .where(Job.id == bindparam("job"), Job.holder == bindparam("holder"))
)
_RUN_VIEW = (
    select(*_LIMIT_COLUMNS)
    .add_columns(col(Run.translation_id), col(Run.number), cast(Run.recipe, Text))
    .add_columns(col(Translation.bank_version), col(Run.created_at), col(Run.redo))
    .add_columns(exists().where(col(Call.job_id) == bindparam("job")), exists(ModelTraits))
    .join_from(Run, Translation)
    .where(col(Run.id) == bindparam("run"))
)


def _renewal(table: type[Job] | type[Call], *own: Any) -> Any:
    """It holds no book's lock, so it must never wait for a row: that row is renewed next time."""
    free = select(table.id).where(*own).with_for_update(skip_locked=True).correlate(None)
    return update(table).where(col(table.id).in_(free)).values(lease_until=bindparam("until"))


_RENEW_CALLS = _renewal(Call, col(Call.id).in_(bindparam("ids")))
_RENEW_JOBS = _renewal(
    Job, col(Job.id).in_(bindparam("ids")), col(Job.holder).in_(bindparam("holders"))
)
_BEFORE = bindparam("before", type_=Double)
_LAPSED = select(
    exists().where(col(Call.state) == CallState.SENT, col(Call.lease_until) < _BEFORE)
    | exists().where(col(Job.state) == JobState.RUNNING, col(Job.lease_until) < _BEFORE)
    | exists().where(col(Run.state) == RunState.RUNNING, col(Run.watched_until) < _BEFORE)
    | exists().where(
        col(Submission.run_id).is_(None),
        col(Submission.rejection).is_(None),
        col(Submission.created_at) < _BEFORE - SUBMISSION_SECONDS,
    )
)


def run_view(session: Session, job: Claim) -> RunView:
    (row,) = rows(session, _RUN_VIEW, job=job.id, run=job.run_id)
    return RunView(Limits(*row[: len(_LIMIT_COLUMNS)]), *row[len(_LIMIT_COLUMNS) :])


def limits_of(session: Session, job: Claim) -> Limits | None:
    """None if the run has stopped, or the claim no longer stands."""
    found = rows(session, _LIMITS, job=job.id, holder=job.holder)
    return Limits(*found[0]) if found else None


def renew_leases(session: Session, jobs: Collection[Claim], call_ids: Collection[str]) -> None:
    until = now(session) + LEASE_SECONDS
    if call_ids:
        change(session, _RENEW_CALLS, {"ids": list(call_ids), "until": until})
    if jobs:
        own = {"ids": [job.id for job in jobs], "holders": [job.holder for job in jobs]}
        change(session, _RENEW_JOBS, own | {"until": until})


def any_lapsed(session: Session, before: float) -> bool:
    """Whether a call, a job, a watched run or a submission has been left by its process."""
    return bool(rows(session, _LAPSED, before=before)[0][0])
