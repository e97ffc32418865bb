"""Repairs from SQL whatever a killed process or an emptied Redis left undone.

Every worker does this, in a thread of its own: a queued task would wait behind the very work that
it is meant to rescue. Each step is harmless when done twice.
"""

import logging
import math
from collections.abc import Sequence
from itertools import chain

from config.recipe import Recipe
from orchestrator.scheduling import state_machine
from orchestrator.scheduling.publishing import (
    FEW_JOBS,
    RUNS_KEY,
    allowance,
    forget,
    publish_pending,
)
from waves.language.russian.dictionary import analyzer
from waves.language.transcription.systems import transcribe
from workers.app import WORKER_KEY, queued
from workers.calls.admission import useful_threads
from workers.calls.cost_caps import TOTALS
from workers.calls.lease_upkeep import LeaseUpkeep
from workers.calls.warmup import FLAGS
from workers.runtime import Runtime
from workers.store import jobs
from workers.store.backlogs import Backlog, backlogs
from workers.store.db import Session, StoreUnavailable, now
from workers.store.leases import SUBMISSION_SECONDS
from workers.store.runs import pause_abandoned, reject_unread, stop_run
from workers.store.tables import Run, RunState

log = logging.getLogger(__name__)

# A job that has been waiting this long, though the queue is empty, has lost its message.
_LOST_SECONDS = 3.0
# Another run may keep the queue from ever being empty.
_LOST_IN_A_CROWD_SECONDS = 120.0
# A step that fails so often in a row, with Redis and SQL answering in between, will not succeed.
_CRASHES = 3


class Reconciler:
    def __init__(self, runtime: Runtime, only_run: str | None) -> None:
        self._runtime, self._only_run = runtime, only_run
        self.upkeep = LeaseUpkeep(runtime)
        # A healthy run passes through a stall in a moment, so one must be seen twice running.
        self._stalls: set[tuple[str, int]] = set()
        self._ended: set[str] = set()
        self._crashes: dict[str, int] = {}
        self._runs: set[str] = set()
        self._prepared: set[str] = set()
        # How many jobs the running runs could keep busy.
        self.demand = 0

    def prepare(self) -> None:
        """Load the dictionaries while the drafts are out, or every slot would wait for them."""
        new, self._prepared = self._runs - self._prepared, self._runs
        for run_id in new:
            with self._runtime.store.reading() as session:
                recipe = Recipe.model_validate(session.get_one(Run, run_id).recipe)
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
            runs = backlogs(session, self._only_run, runtime.share or FEW_JOBS)
            self._runs = {run.run_id for run in runs}
            ended = {each for each in known - self._runs if not jobs.has_work(session, each)}

        runtime.sheets.keep_only(self._runs)
        self._share_out([run for run in runs if run.running or run.due], moment)
        stalls = {(run.run_id, run.stall) for run in runs if run.stall is not None}
        stuck, self._stalls = stalls & self._stalls, stalls
        self._crashes = {run_id: self._crashes.get(run_id, 0) for run_id, _ in stuck}
        for run_id in self._crashes:
            log.info("run %s: taking a step whose callback has not come", run_id)
            self._take_step(run_id)
        self._sweep(ended, idle=not runs and ended == known)

    def _share_out(self, busy: Sequence[Backlog], moment: float) -> None:
        runtime, was_crowded = self._runtime, self._runtime.crowded
        runtime.slots = runtime.gate.found_slots([run.run_id for run in busy if run.finds_limit])
        slots = {run: runtime.slots.get(run.run_id, run.concurrency) for run in busy}
        self.demand = sum(map(useful_threads, slots.values()))
        # Twice an even share of the threads at work: it grows while any stand idle, and a book that
        # comes later finds a short queue.
        even = sum(run.running for run in busy) // max(len(busy), 1)
        runtime.share = share = max(2 * even, FEW_JOBS) if len(busy) > 1 else None

        # Behind a queue, only the jobs that are known to have no message.
        before = moment - _LOST_IN_A_CROWD_SECONDS if share else jobs.UNPUBLISHED
        if not queued(runtime.redis):
            before = moment - _LOST_SECONDS
        if share and not was_crowded:
            # A book's last jobs have a low priority, and would never pass the newcomer's.
            before = moment
        for run in busy:
            room = allowance(slots[run], share) if share else math.inf
            low = run.queued < min(run.due, room - run.running) and run.queued <= room / 2
            lost = run.queued_at is not None and run.queued_at <= before
            if lost or low or (run.due and not share):
                publish_pending(runtime, run.run_id, before if lost else jobs.UNPUBLISHED)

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
            reject_unread(session, before - SUBMISSION_SECONDS)
