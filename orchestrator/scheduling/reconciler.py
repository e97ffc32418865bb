"""Repairs from SQL whatever a killed process or an emptied Redis left undone.

Every worker does this, in a thread of its own: a queued task would wait behind the very work that
it is meant to rescue. Each step is harmless when done twice.
"""

import logging
from collections.abc import Sequence
from itertools import chain

from config.recipe import Recipe
from orchestrator.scheduling import state_machine
from orchestrator.scheduling.publishing import RUNS_KEY, forget, publish_pending
from waves.language.russian.dictionary import analyzer
from waves.language.transcription.systems import transcribe
from workers.app import WORKER_KEY, queued
from workers.calls.cost_caps import TOTALS
from workers.calls.lease_upkeep import LeaseUpkeep
from workers.calls.warmup import FLAGS
from workers.runtime import Runtime
from workers.store import jobs, stages
from workers.store.db import Session, StoreUnavailable, now
from workers.store.runs import pause_abandoned, reject_unread, running, stop_run
from workers.store.tables import Run, RunState

log = logging.getLogger(__name__)

# A job that has been waiting this long, though the queue is empty, has lost its message.
_LOST_SECONDS = 3.0
# Another run may keep the queue from ever being empty.
_LOST_IN_A_CROWD_SECONDS = 120.0
# Far longer than reading the largest book takes.
_W0_SECONDS = 600
# A step that fails so often in a row, with Redis and SQL answering in between, will not succeed.
_CRASHES = 3


class Reconciler:
    def __init__(self, runtime: Runtime, only_run: str | None) -> None:
        self._runtime, self._only_run = runtime, only_run
        self.upkeep = LeaseUpkeep(runtime)
        # A healthy run passes through a stall in a moment, so one must be seen twice running.
        self._stalls: set[tuple[str, int | None]] = set()
        self._ended: set[str] = set()
        self._crashes: dict[str, int] = {}
        self._runs: Sequence[Run] = ()

    def prepare(self) -> None:
        """Load the dictionaries while the drafts are out, or every slot would wait for them."""
        for run in self._runs:
            recipe = Recipe.model_validate(run.recipe)
            if recipe.pair.target.code == "ru":
                analyzer()
            if recipe.transcription:
                transcribe("一", recipe.transcription)

    def reconcile(self) -> None:
        runtime = self._runtime
        self.upkeep.clear_away(self._expire)
        runtime.redis.set(WORKER_KEY, 1, ex=5)

        # Read first: a run that starts in between is then not taken for one that has ended.
        known = set(map(str, runtime.redis.smembers(RUNS_KEY)))
        with runtime.store.reading() as session:
            moment = now(session)
            runs = running(session, self._only_run)
            stalls = {(run.id, place) for run in runs for place in _stalls(session, run)}
            busy = (run for run in runs if len(runs) > 1 and jobs.has_work(session, run.id))
            was_crowded, runtime.crowded = runtime.crowded, len(list(busy)) > 1
            stopped = known - {run.id for run in runs}
            ended = {run_id for run_id in stopped if not jobs.has_work(session, run_id)}

        self._runs = runs
        # Behind a queue, only the jobs that are known to have no message.
        before = moment - _LOST_IN_A_CROWD_SECONDS if runtime.crowded else jobs.UNPUBLISHED
        if not queued(runtime.redis):
            before = moment - _LOST_SECONDS
        if runtime.crowded and not was_crowded:
            # A book's last jobs have a low priority, and would never pass the newcomer's.
            before = moment
        for run in runs:
            publish_pending(runtime, run.id, before)
        stuck, self._stalls = stalls & self._stalls, stalls
        self._crashes = {run_id: self._crashes.get(run_id, 0) for run_id, _ in stuck}
        for run_id in self._crashes:
            log.info("run %s: taking a step whose callback has not come", run_id)
            self._take_step(run_id)
        self._sweep(ended, idle=not runs and ended == known)

    def _take_step(self, run_id: str) -> None:
        try:
            if state_machine.advance_run(self._runtime, run_id) == state_machine.UNDER_WAY:
                return
        except StoreUnavailable:
            raise
        except Exception as error:
            self._crashes[run_id] += 1
            if self._crashes[run_id] < _CRASHES:
                raise
            log.exception("run %s: a step between waves crashed", run_id)
            reason = f"unexpected error between waves: {error!r}"[:400]
            with self._runtime.store.writing() as session:
                stop_run(session, run_id, RunState.HALTED, reason)
        self._crashes[run_id] = 0

    def _sweep(self, ended: set[str], idle: bool) -> None:
        """Clear Redis of the runs that have ended, a round late to let their tasks return."""
        redis = self._runtime.redis
        gone, self._ended = ended & self._ended, ended
        for run_id in gone:
            forget(redis, run_id)
        if idle and gone and gone == ended:
            for key in chain(*(redis.scan_iter(f"{each}*") for each in (TOTALS, FLAGS))):
                redis.delete(key)

    def _expire(self, session: Session, before: float) -> None:
        jobs.expire(session, before)
        if self._only_run is None:
            pause_abandoned(session, before)
            reject_unread(session, before - _W0_SECONDS)


def _stalls(session: Session, run: Run) -> list[int | None]:
    """The chapters whose next step is due, or None for a step of the whole run."""
    if stages.step_due(session, run) or stages.complete(session, run.id):
        return [None]
    return list(stages.idle_chapters(session, run))
