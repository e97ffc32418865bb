"""Starts what a command's runs need, and watches each until it ends or stops."""

import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module

from orchestrator.books.run_status import progress
from orchestrator.books.run_waits import waiting_for
from orchestrator.cli.progress import ProgressView
from orchestrator.embedded.own_workers import start_own_workers
from orchestrator.embedded.stack import CannotRun, Stack
from orchestrator.scheduling import control
from workers.app import dispatch, use_redis
from workers.calls.lease_upkeep import AbandonedJobs
from workers.store import jobs, ledger
from workers.store.db import Store, StoreUnavailable, now
from workers.store.disconnecting import disconnect
from workers.store.runs import keep_watching, stop_run
from workers.store.tables import CallState, Run, RunState

_POLL_SECONDS = 0.25
_RENEW_SECONDS = 2.0
# Loaded once here, and not in each copy of this process.
_WORKER_MODULES = (
    "orchestrator.celery",
    "celery.apps.worker",
    "celery.backends.redis",
    "celery.worker.consumer",
    "kombu.transport.redis",
)


class Watcher:
    # Celery keeps to the first Redis that a process sends to, and so would a copy of the process.
    can_fork_workers = True

    def __init__(self, store: Store, stack: Stack, shared: str | None, runs: Sequence[Run]) -> None:
        self._store, self._stack = store, stack
        redis_url = shared or stack.start_redis()
        last_lease = None
        if shared is None:
            with store.reading() as session:
                models = [each for run in runs for each in control.models_at_work(session, run)]
                last_lease = jobs.last_lease(session, [run.id for run in runs])
            for module in _WORKER_MODULES:
                import_module(module)
            disconnect(store)
            start_own_workers(stack, redis_url, runs, models)
        self._abandoned = AbandonedJobs(store, last_lease)
        use_redis(redis_url)
        Watcher.can_fork_workers = False

    def follow(self, run: Run) -> Run:
        dispatch(run.id)
        with ExitStack() as watching:
            return self._watch(run.id, watching)

    def _watch(self, run_id: str, watching: ExitStack) -> Run:
        interrupts: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            previous = signal.signal(number, lambda number, _: interrupts.append(number))
            watching.callback(signal.signal, number, previous)
        view = watching.enter_context(ProgressView())
        renewed, draining, tolerated = 0.0, False, 1
        while True:
            if interrupts or time.monotonic() > renewed + _RENEW_SECONDS:
                renewed = time.monotonic()
                self._check_in(run_id, interrupted=bool(interrupts))
            try:
                run, out, held = self._look(run_id, view)
            except StoreUnavailable:
                # The workers outwait a database restart too.
                if interrupts:
                    raise
                time.sleep(1)
                continue
            if run.state != RunState.RUNNING and (not (out or held) or len(interrupts) > tolerated):
                return run
            if (out or (held and interrupts)) and not draining:
                draining, tolerated = True, len(interrupts)
                what = f"calls in flight ({out})" if out else f"jobs under way ({held})"
                view.say(f"Waiting for the {what}. Another Ctrl-C drops them.")
            try:
                self._stack.revive()
            except CannotRun as error:
                return self._halt(run_id, str(error))
            if self._abandoned.free():
                dispatch(run_id)
            time.sleep(_POLL_SECONDS)

    def _halt(self, run_id: str, reason: str) -> Run:
        with self._store.writing() as session:
            stop_run(session, run_id, RunState.HALTED, reason)
            return session.get_one(Run, run_id)

    def _look(self, run_id: str, view: ProgressView) -> tuple[Run, int, int]:
        """The run and, once it has stopped, how many of its calls and jobs are still out."""
        with self._store.reading() as session:
            run = session.get_one(Run, run_id)
            if view.due(run):
                view.update(run, progress(session, run), waiting_for(session, run))
            if run.state == RunState.RUNNING:
                return run, 0, 0
            out = ledger.count_calls(session, run_id, CallState.SENT)
            return run, out, jobs.count_held(session, run_id)

    def _check_in(self, run_id: str, interrupted: bool) -> None:
        # A database that is busy with another book is no reason to give this one up.
        with suppress(StoreUnavailable), self._store.writing_to(run_id) as session:
            keep_watching(session, run_id, now(session) + control.WATCH_SECONDS)
            if interrupted:
                stop_run(session, run_id, RunState.PAUSED, "interrupted")
