"""What a process asks of SQL to keep its jobs and calls, and to learn what they may do."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import Session, col, select, update

from workers.store.db import now
from workers.store.jobs import LEASE_SECONDS, Claim
from workers.store.tables import Call, Job, Run, RunState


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


_LIMITS = (
    select(*(getattr(Run, name) for name in Limits.__dataclass_fields__))
    .where(Run.id == Job.run_id, Run.state == RunState.RUNNING)
    .where(Job.id == bindparam("job"), Job.holder == bindparam("holder"))
)


def limits_of(session: Session, job: Claim) -> Limits | None:
    """None if the run has stopped, or the claim no longer stands."""
    row = session.connection().execute(_LIMITS, {"job": job.id, "holder": job.holder}).first()
    return Limits(*row) if row else None


def renew_leases(session: Session, jobs: Collection[Claim], call_ids: Collection[str]) -> None:
    connection, until = session.connection(), now(session) + LEASE_SECONDS
    if call_ids:
        connection.execute(update(Call).where(col(Call.id).in_(call_ids)).values(lease_until=until))
    if jobs:
        ids = col(Job.id).in_([job.id for job in jobs])
        holders = col(Job.holder).in_([job.holder for job in jobs])
        connection.execute(update(Job).where(ids, holders).values(lease_until=until))
