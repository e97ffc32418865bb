"""Who makes a call and on what terms, and the leases that keep it theirs."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlalchemy import bindparam
from sqlmodel import Session, col, select, update

from config.recipe import SAMPLES_A_DRAW
from workers.store import ledger
from workers.store.db import now
from workers.store.jobs import LEASE_SECONDS, Claim, RunView
from workers.store.runs import Interrupted, stop_run
from workers.store.tables import Call, Job, Run, RunState


@dataclass(frozen=True)
class Terms:
    """What a run or a purse allows. The names are those of a run's columns."""

    budget: int | None
    daily_budget: int | None
    call_budget: int
    concurrency: int
    resumed_at: float
    spent: int = 0
    not_before: float | None = None
    off_peak: bool = False
    batch: bool = False


_TERMS = (
    select(*(getattr(Run, name) for name in Terms.__dataclass_fields__))
    .where(Run.id == Job.run_id, Run.state == RunState.RUNNING)
    .where(Job.id == bindparam("job"), Job.holder == bindparam("holder"))
)


class Asker(ABC):
    """Makes calls, one at a time."""

    job_id: int | None = None
    run_id: str | None = None
    purse: str | None = None

    def __init__(self, payer: str, sample: int) -> None:
        self.payer, self.sample = payer, sample
        self.call_id: str | None = None
        # Set when no more may be asked. A call in flight goes on, since it is being paid for.
        self.stopped = threading.Event()
        # Set when the user wants even that call dropped.
        self.cancelled = threading.Event()

    @abstractmethod
    def terms(self, session: Session) -> Terms:
        """Raises Interrupted if no call may be made."""

    @abstractmethod
    def stop(self, session: Session, state: RunState, reason: str) -> None:
        """Let nobody make another call at this payer's cost."""

    @abstractmethod
    def accepts(self, sample: int) -> bool:
        """Whether a reply with this sample number will do."""


class Lease(Asker):
    """A job that this process has claimed."""

    def __init__(self, job: Claim, run: RunView) -> None:
        super().__init__(job.run_id, job.sample)
        self.job, self.run = job, run
        self.job_id, self.run_id = job.id, job.run_id

    def terms(self, session: Session) -> Terms:
        claim = {"job": self.job.id, "holder": self.job.holder}
        if row := session.connection().execute(_TERMS, claim).first():
            return Terms(*row)
        raise Interrupted("the run has stopped, or the job has passed to another worker")

    def stop(self, session: Session, state: RunState, reason: str) -> None:
        stop_run(session, self.job.run_id, state, reason)

    def accepts(self, sample: int) -> bool:
        """A later sample is a rerun's, made because the earlier ones were no good."""
        return sample >= self.sample and sample // SAMPLES_A_DRAW == self.sample // SAMPLES_A_DRAW


@dataclass
class Purse:
    """A budget for calls that belong to no run. SQL keeps what it has spent, under its name."""

    name: str
    terms: Terms
    # Why no more may be asked.
    reason: str | None = None


class Errand(Asker):
    """One request at a purse's cost."""

    def __init__(self, purse: Purse, sample: int) -> None:
        super().__init__(purse.name, sample)
        self._purse, self.purse = purse, self.payer

    def terms(self, session: Session) -> Terms:
        if self._purse.reason:
            raise Interrupted(self._purse.reason)
        return replace(self._purse.terms, spent=ledger.spent(session, self.payer))

    def stop(self, session: Session, state: RunState, reason: str) -> None:
        self._purse.reason = self._purse.reason or reason

    def accepts(self, sample: int) -> bool:
        """Samples are independent draws, such as a judge's votes."""
        return sample == self.sample


Holder = TypeVar("Holder", bound=Asker)


class Leases:
    def __init__(self) -> None:
        self._held: set[Asker] = set()
        self._closing = False

    def __bool__(self) -> bool:
        return bool(self._held)

    def count(self, payer: str) -> int:
        return sum(asker.payer == payer for asker in list(self._held))

    @contextmanager
    def hold(self, asker: Holder) -> Iterator[Holder]:
        self._held.add(asker)
        if self._closing:
            asker.stopped.set()
        try:
            yield asker
        finally:
            self._held.remove(asker)

    def wind_down(self) -> None:
        """The process is about to exit: let the calls in flight end, and begin no others."""
        self._closing = True
        for asker in list(self._held):
            asker.stopped.set()

    def renew(self, session: Session) -> None:
        askers = list(self._held)
        leases = [asker for asker in askers if isinstance(asker, Lease)]
        connection, until = session.connection(), now(session) + LEASE_SECONDS
        if call_ids := [asker.call_id for asker in askers if asker.call_id]:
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
