"""Repairs from SQL whatever a killed process or an emptied Redis left undone.

Every worker does this, in a thread of its own: a queued task would wait behind the very work that
it is meant to rescue. Each step is harmless when done twice.
"""

import logging
from collections import deque

from sqlmodel import Session, col, select

from orchestrator import flow
from orchestrator.publish import publish_pending
from orchestrator.runs import control, stages
from workers.app import queued
from workers.runtime import Runtime
from workers.store import jobs, ledger
from workers.store.db import now
from workers.store.tables import Call, CallState, Run, RunState, Submission

log = logging.getLogger(__name__)

# Present in Redis while any worker is.
WORKER_KEY = "wavebook:worker"
# A job that has been waiting this long, though the queue is empty, has lost its message.
_LOST_SECONDS = 3.0
_ROUNDS_OF_GRACE = 3
# Far longer than reading the largest book takes.
_W0_SECONDS = 600


class Reconciler:
    def __init__(self, runtime: Runtime, only_run: str | None) -> None:
        self._runtime, self._only_run = runtime, only_run
        # A healthy run passes through each suspicious state in a moment, so these are acted on
        # only when seen twice running.
        self._orphan_holds: set[str] = set()
        self._stalls: set[tuple[str, int | None]] = set()
        self._rounds: deque[float] = deque(maxlen=_ROUNDS_OF_GRACE + 1)

    def renew(self) -> None:
        if self._runtime.leases:
            with self._runtime.store.writing() as session:
                self._runtime.leases.renew(session)

    def reconcile(self) -> None:
        runtime = self._runtime
        with runtime.store.writing() as session:
            moment = now(session)
            # While the database was locked or away, nobody could renew anything. So a lease is
            # lost only if it had lapsed some rounds ago, and its holder has had its turn since.
            self._rounds.append(moment)
            if len(self._rounds) == self._rounds.maxlen:
                runtime.leases.renew(session)
                self._expire(session, self._rounds[0])
        runtime.redis.set(WORKER_KEY, 1, ex=5)

        holds = runtime.budget.holds()
        with runtime.store.reading() as session:
            orphans = holds - set(session.exec(select(Call.id).where(Call.state == CallState.SENT)))
            mine = col(Run.id) == self._only_run if self._only_run else ~col(Run.private)
            runs = session.exec(select(Run).where(Run.state == RunState.RUNNING, mine)).all()
            stalls = {(run.id, place) for run in runs for place in _stalls(session, run)}
        runtime.budget.release(orphans & self._orphan_holds)
        self._orphan_holds = orphans

        drained = not queued(runtime.redis)
        for run in runs:
            # Behind a queue, only the jobs that are known to have no message.
            before = moment - _LOST_SECONDS if drained else jobs.UNPUBLISHED
            if count := publish_pending(runtime, run.id, before):
                log.warning("run %s: published %d jobs again", run.id, count)
        stuck, self._stalls = stalls & self._stalls, stalls
        for run_id in {run_id for run_id, _ in stuck}:
            log.info("run %s: taking a step whose callback has not come", run_id)
            flow.consolidate(runtime, run_id)

    def _expire(self, session: Session, before: float) -> None:
        jobs.expire(session, before)
        ledger.expire_calls(session, before)
        if self._only_run is None:
            control.pause_abandoned(session, before)
            unread = select(Submission).filter_by(run_id=None, rejection=None)
            for task in session.exec(unread.where(Submission.created_at < before - _W0_SECONDS)):
                task.rejection = "its worker died while reading the book: submit it again"


def _stalls(session: Session, run: Run) -> list[int | None]:
    """The chapters whose next step is due, or None for a step of the whole run."""
    if stages.bank_due(session, run) or stages.complete(session, run):
        return [None]
    return [] if run.drafting else list(stages.idle_chapters(session, run.id))
