"""The jobs and calls that this process holds, and the leases that keep them its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from config.recipe import SAMPLES_A_DRAW
from workers.calls.requesters import Requester
from workers.store.call_texts import Quotable
from workers.store.db import Session
from workers.store.jobs import Claim
from workers.store.leases import Limits, RunView, limits_of, renew_leases
from workers.store.runs import Interrupted, run_states, stop_run
from workers.store.tables import RunState


class Lease(Requester):
    """A job that this process has claimed."""

    def __init__(self, job: Claim, run: RunView) -> None:
        super().__init__(job.run_id, job.sample)
        self.job, self.run = job, run
        self.job_id, self.run_id = job.id, job.run_id
        self.quotable = Quotable(job.translation_id)
        # Set at its end, if its chapter's next step is then due.
        self.was_last = False
        self._claimed_with: Limits | None = run.limits

    def limits(self, session: Session) -> Limits:
        if limits := limits_of(session, self.job):
            return limits
        raise Interrupted("the run has stopped, or the job has passed to another worker")

    def limits_just_read(self) -> Limits | None:
        limits, self._claimed_with = self._claimed_with, None
        return limits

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
        call_ids = [requester.call_id for requester in requesters if requester.call_id]
        renew_leases(session, [lease.job for lease in leases], call_ids)
        states = run_states(session, {lease.job.run_id for lease in leases}) if leases else {}
        for lease in leases:
            if states[lease.job.run_id] != RunState.RUNNING:
                lease.stopped.set()
            if states[lease.job.run_id] == RunState.CANCELLED:
                lease.cancelled.set()
