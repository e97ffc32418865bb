"""Keeps alive the leases of the jobs and calls that this process is working on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlmodel import Session, col, select, update

from workers.store.db import now
from workers.store.jobs import LEASE_SECONDS
from workers.store.tables import Call, Job, Run, RunState


@dataclass
class Lease:
    job: Job
    call_id: str | None = None
    # Set when the run stops. A call in flight goes on, since it is being paid for.
    stopped: threading.Event = field(default_factory=threading.Event)
    # Set when the user wants even that call dropped.
    cancelled: threading.Event = field(default_factory=threading.Event)


class Leases:
    def __init__(self) -> None:
        self._held: dict[str | None, Lease] = {}
        self._closing = False

    def __bool__(self) -> bool:
        return bool(self._held)

    @contextmanager
    def hold(self, job: Job) -> Iterator[Lease]:
        lease = self._held[job.holder] = Lease(job)
        if self._closing:
            lease.stopped.set()
        try:
            yield lease
        finally:
            del self._held[job.holder]

    def wind_down(self) -> None:
        """The process is about to exit: let the calls in flight end, and begin no others."""
        self._closing = True
        for lease in list(self._held.values()):
            lease.stopped.set()

    def renew(self, session: Session) -> None:
        leases = list(self._held.values())
        until = now(session) + LEASE_SECONDS
        jobs = col(Job.id).in_([lease.job.id for lease in leases])
        holders = col(Job.holder).in_([lease.job.holder for lease in leases])
        session.exec(update(Job).where(jobs, holders).values(lease_until=until))
        calls = col(Call.id).in_([lease.call_id for lease in leases if lease.call_id])
        session.exec(update(Call).where(calls).values(lease_until=until))

        runs = col(Run.id).in_({lease.job.run_id for lease in leases})
        states = dict(session.exec(select(Run.id, Run.state).where(runs)).all())
        for lease in leases:
            if states[lease.job.run_id] != RunState.RUNNING:
                lease.stopped.set()
            if states[lease.job.run_id] == RunState.CANCELLED:
                lease.cancelled.set()
