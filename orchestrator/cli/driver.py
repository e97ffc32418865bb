"""Sees a run through from the command line: starts what it needs, watches, writes the book."""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

import typer

from config.settings import Settings
from orchestrator.books.export import export
from orchestrator.books.run_status import progress, status
from orchestrator.books.run_waits import waiting_for
from orchestrator.cli import show_books, show_glossary, show_runs, show_sheet, show_status
from orchestrator.cli.printing import remark
from orchestrator.cli.progress import ProgressView
from orchestrator.embedded.own_workers import start_own_workers
from orchestrator.embedded.stack import CannotRun, Stack, await_worker, shared_redis
from orchestrator.embedded.valkey import server_program
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Addition, Options
from orchestrator.planning.plan import Plan
from orchestrator.scheduling import control, starting
from workers.app import dispatch, use_redis
from workers.calls.lease_upkeep import AbandonedJobs
from workers.store import jobs, ledger
from workers.store.backups import keep_copies
from workers.store.db import Session, Store, StoreUnavailable, now
from workers.store.disconnecting import disconnect
from workers.store.runs import find_run, keep_watching, stop_run
from workers.store.tables import FINISHED, CallState, Run, RunState

WHOLE, WITH_GAPS, STOPPED = 0, 3, 4
_POLL_SECONDS = 0.25
_RENEW_SECONDS = 2.0


def agrees(question: str, abort: bool = True) -> bool:
    """False also when there is nobody to ask. With `abort`, a no ends the command."""
    return bool(sys.stdin and sys.stdin.isatty()) and typer.confirm(question, abort=abort, err=True)


def _load_worker() -> None:
    """Once here, instead of in each copy of this process."""
    for module in (
        "orchestrator.celery",
        "celery.apps.worker",
        "celery.backends.redis",
        "celery.worker.consumer",
        "kombu.transport.redis",
    ):
        import_module(module)


class Driver:
    # Celery keeps to the first Redis that a process sends to, and so would a copy of the process.
    _has_sent = False

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shared = shared_redis(settings)
        self.store = Store(settings.database)

    def start(self, options: Options) -> Run:
        return starting.start(self.store, options, self._approve, self._attend)

    def start_plan(self, plan: Plan) -> Run:
        plan = self._approve(plan)
        with self.store.writing() as session:
            run = starting.save(session, plan)
            self._attend(session, run)
        return run

    def add(self, options: Addition, as_json: bool) -> int:
        plans: list[Plan] = []

        def approve(plan: Plan) -> Plan:
            plans.append(plan)
            return self._approve(plan)

        run = starting.start(self.store, options, approve, self._attend)
        # It may go on with a run of `translate`, whose own file is not written again.
        run.for_book, run.output = True, ""
        if plans[-1].chapters or run.state == RunState.RUNNING:
            return self.finish(run, as_json)
        with self.store.reading() as session:
            show_books.after_run(session, run)
            if as_json:
                show_status.status(status(session, run), as_json)
        return WHOLE

    def restart(self, reference: str, change: Callable[[Session, Run], None]) -> Run:
        def changed(session: Session) -> Run:
            run = find_run(session, reference)
            change(session, run)
            return run

        return self.set_going(changed)

    def set_going(self, store_run: Callable[[Session], Run]) -> Run:
        self.store.check()
        self._prepare()
        with self.store.writing() as session:
            run = store_run(session)
            if run.state == RunState.RUNNING and self._shared is None:
                for model in control.models_at_work(session, run):
                    model.api_keys()
            self._attend(session, run)
        return run

    def follow(self, run: Run) -> Run:
        """Returns when the run has ended or stopped, and none of its calls is still out."""
        if run.state != RunState.RUNNING:
            return run
        with self.workers([run]) as follow:
            return follow(run)

    @contextmanager
    def workers(self, runs: Sequence[Run]) -> Iterator[Callable[[Run], Run]]:
        """A Redis and workers for these runs, and the function that follows one of them."""
        with Stack(self._settings, fork_workers=not Driver._has_sent) as stack:
            redis_url = self._shared or stack.start_redis()
            last_lease = None
            if self._shared is None:
                with self.store.reading() as session:
                    models = [each for run in runs for each in control.models_at_work(session, run)]
                    last_lease = jobs.last_lease(session, [run.id for run in runs])
                _load_worker()
                disconnect(self.store)
                start_own_workers(stack, redis_url, runs, models)
            abandoned = AbandonedJobs(self.store, last_lease)
            use_redis(redis_url)
            Driver._has_sent = True

            def follow(run: Run) -> Run:
                dispatch(run.id)
                with ExitStack() as watching:
                    return self._watch(run.id, stack, abandoned, watching)

            yield follow

    def finish(self, run: Run, as_json: bool) -> int:
        # Another command may join the run meanwhile, and ask for a file of its own.
        own = run.output, run.bilingual
        run = self.follow(run)
        run.output, run.bilingual = own
        writes = run.state in FINISHED and (run.output or not run.for_book)
        exported = export(self.store, run) if writes else None
        with self.store.reading() as session:
            show_runs.outcome(status(session, run), exported, as_json)
            show_sheet.proposals(session, run)
            show_glossary.old_names(session, run)
            if run.for_book:
                show_books.after_run(session, run)
        keep_copies(self.store, warn=remark)
        if run.state not in FINISHED:
            return STOPPED
        whole = exported.whole if exported else run.state == RunState.DONE
        return WHOLE if whole else WITH_GAPS

    def _approve(self, plan: Plan) -> Plan:
        # With shared workers, the keys and the model files that count are theirs.
        plan = settle_terms(plan, agrees, self._shared is None, announce=show_runs.plan)
        if plan.seed or plan.amended or not (plan.resumed and plan.resumed.state in FINISHED):
            self._prepare()
        return plan

    def _prepare(self) -> None:
        if self._shared:
            await_worker(self._shared)
        else:
            server_program()

    def _attend(self, session: Session, run: Run) -> None:
        control.attend(session, run, watched=True, private=self._shared is None)

    def _watch(
        self, run_id: str, stack: Stack, abandoned: AbandonedJobs, watching: ExitStack
    ) -> Run:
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
                stack.revive()
            except CannotRun as error:
                return self._halt(run_id, str(error))
            if abandoned.free():
                dispatch(run_id)
            time.sleep(_POLL_SECONDS)

    def _halt(self, run_id: str, reason: str) -> Run:
        with self.store.writing() as session:
            stop_run(session, run_id, RunState.HALTED, reason)
            return session.get_one(Run, run_id)

    def _look(self, run_id: str, view: ProgressView) -> tuple[Run, int, int]:
        """The run and, once it has stopped, how many of its calls and jobs are still out."""
        with self.store.reading() as session:
            run = session.get_one(Run, run_id)
            if view.due(run):
                view.update(run, progress(session, run), waiting_for(session, run))
            if run.state == RunState.RUNNING:
                return run, 0, 0
            out = ledger.count_calls(session, run_id, CallState.SENT)
            return run, out, jobs.count_held(session, run_id)

    def _check_in(self, run_id: str, interrupted: bool) -> None:
        # A database that is busy with another book is no reason to give this one up.
        with suppress(StoreUnavailable), self.store.writing() as session:
            keep_watching(session, run_id, now(session) + control.WATCH_SECONDS)
            if interrupted:
                stop_run(session, run_id, RunState.PAUSED, "interrupted")
