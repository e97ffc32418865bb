"""The jobs and calls that this process holds, and the leases that keep them its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import bindparam
from sqlmodel import Session, col, select, update

from config.recipe import SAMPLES_A_DRAW
from workers.calls.requesters import Limits, Requester
from workers.store.db import now
from workers.store.jobs import LEASE_SECONDS, Claim, RunView
from workers.store.runs import Interrupted, stop_run
from workers.store.tables import Call, Job, Run, RunState

_LIMITS = (
    select(*(getattr(Run, name) for name in Limits.__dataclass_fields__))
    .where(Run.id == Job.run_id, Run.state == RunState.RUNNING)
    .where(Job.id == bindparam("job"), Job.holder == bindparam("holder"))
)


class Lease(Requester):
    """A job that this process has claimed."""

    def __init__(self, job: Claim, run: RunView) -> None:
        super().__init__(job.run_id, job.sample)
        self.job, self.run = job, run
        self.job_id, self.run_id = job.id, job.run_id

    def limits(self, session: Session) -> Limits:
        claim = {"job": self.job.id, "holder": self.job.holder}
        if row := session.connection().execute(_LIMITS, claim).first():
            return Limits(*row)
        raise Interrupted("the run has stopped, or the job has passed to another worker")

    def stop(self, session: Session, state: RunState, reason: str) -> None:
        stop_run(session, self.job.run_id, state, reason)

    def accepts(self, sample: int) -> bool:
        """A later sample is a rerun's, made because the earlier ones were no good."""
        return sample >= self.sample and sample // SAMPLES_A_DRAW == self.sample // SAMPLES_A_DRAW


Holder = TypeVar("Holder", bound=Requester)


class Leases:
    def __init__(self) -> None:
        self._held: set[Requester] = set()
        self._closing = False

    def __bool__(self) -> bool:
        return bool(self._held)

    def count(self, payer: str) -> int:
        return sum(requester.payer == payer for requester in list(self._held))

    @contextmanager
    def hold(self, requester: Holder) -> Iterator[Holder]:
        self._held.add(requester)
        if self._closing:
            requester.stopped.set()
        try:
            yield requester
        finally:
            self._held.remove(requester)

    def wind_down(self) -> None:
        """The process is about to exit: let the calls in flight end, and begin no others."""
        self._closing = True
        for requester in list(self._held):
            requester.stopped.set()

    def renew(self, session: Session) -> None:
        requesters = list(self._held)
        leases = [requester for requester in requesters if isinstance(requester, Lease)]
        connection, until = session.connection(), now(session) + LEASE_SECONDS
        if call_ids := [requester.call_id for requester in requesters if requester.call_id]:
            calls = update(Call).where(col(Call.id).in_(call_ids))
            connection.execute(calls.values(lease_until=until))
        if not leases:
            return
        jobs = col(Job.id).in_([lease.job.id for lease in leases])
        holders = col(Job.holder).in_([lease.job.holder for lease in leases])
        connection.execute(update(Job).where(jobs, holders).values(lease_until=until))

        runs = col(Run.id).in_({lease.job.run_id for lease in leases})
        states = dict(session.exec(select(Run.id, Run.state).where(runs)).all())
        for lease in leases:
            if states[lease.job.run_id] != RunState.RUNNING:
                lease.stopped.set()
            if states[lease.job.run_id] == RunState.CANCELLED:
                lease.cancelled.set()
