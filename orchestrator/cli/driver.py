"""Sees a run through from the command line: starts what it needs, watches, writes the book."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from config.settings import Settings
from orchestrator.books.export import export
from orchestrator.books.run_status import status
from orchestrator.cli import show_books, show_glossary, show_runs, show_sheet, show_status
from orchestrator.cli.asking import agrees
from orchestrator.cli.exit_statuses import STOPPED, WHOLE, WITH_GAPS
from orchestrator.cli.printing import remark
from orchestrator.embedded.stack import Stack, await_worker, shared_redis
from orchestrator.embedded.valkey import server_program
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Addition, Options
from orchestrator.planning.plan import Plan
from orchestrator.scheduling import control, starting
from workers.store.backups import keep_copies
from workers.store.db import Session, Store
from workers.store.runs import find_run
from workers.store.tables import FINISHED, Run, RunState


class Driver:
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
        # A command that ends at planning does without Celery, Redis and HTTP.
        from orchestrator.cli.watcher import Watcher

        with Stack(self._settings, Watcher.can_fork_workers) as stack:
            yield Watcher(self.store, stack, self._shared, runs).follow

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
