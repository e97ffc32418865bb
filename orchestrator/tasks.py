"""The tasks that steer a run. Only `wavebook.submit` and `wavebook.rerun` are for users."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from celery import Task

from config.errors import InputError
from orchestrator.books.export import export
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Controls, Options, RerunOptions
from orchestrator.scheduling import control, state_machine
from orchestrator.scheduling.starting import start
from workers.app import app
from workers.store.db import Session
from workers.store.runs import find_run, open_submission
from workers.store.tables import FINISHED, Run, Submission
from workers.tasks import runtime

log = logging.getLogger(__name__)

Accept = Callable[[Session, Run], None]
Given = TypeVar("Given", bound=Controls)


@app.task(name="wavebook.submit", bind=True)
def submit(task: "Task[..., str]", /, *args: Any, **values: Any) -> str:
    """W0. Takes the options of `wavebook translate`."""

    def work(accept: Accept) -> Run:
        options = _absolute(Options.parse(values))
        return start(runtime().store, options, lambda plan: settle_terms(plan, _no, True), accept)

    return _handle(str(task.request.id), args, work)


@app.task(name="wavebook.rerun", bind=True)
def rerun(task: "Task[..., str]", /, *args: Any, **values: Any) -> str:
    def work(accept: Accept) -> Run:
        options = _absolute(RerunOptions.parse(values))
        runtime().store.check()
        with runtime().store.writing() as session:
            run = find_run(session, options.run)
            control.rerun(session, run, options)
            accept(session, run)
        return run

    return _handle(str(task.request.id), args, work)


@app.task(name="wavebook.dispatch")
def dispatch(run_id: str) -> str:
    """The fan-out of W0, for a run that a command has stored."""
    return state_machine.dispatch(runtime(), run_id)


@app.task(name="wavebook.advance_run")
def advance_run(run_id: str) -> str:
    return state_machine.advance_run(runtime(), run_id)


@app.task(name="wavebook.advance_chapter")
def advance_chapter(run_id: str, position: int) -> str:
    return state_machine.advance_chapter(runtime(), run_id, position)


def _no(question: str) -> bool:
    return False


def _absolute(options: Given) -> Given:
    for name, value in options:
        if isinstance(value, Path) and not value.is_absolute():
            raise InputError(f"option {name}: {value} is not an absolute path")
    return options


def _handle(task_id: str, args: tuple[Any, ...], work: Callable[[Accept], Run]) -> str:
    """Records the task's fate under its id, where `wavebook status` finds it."""
    store = runtime().store
    with store.writing() as session:
        if not open_submission(session, task_id):
            return "delivered twice"

    def accept(session: Session, run: Run) -> None:
        control.attend(session, run, watched=False)
        session.get_one(Submission, task_id).run_id = run.id

    try:
        if args:
            raise InputError("give the options by name, with --kwargs")
        run = work(accept)
    except Exception as error:
        reason = str(error)
        if not isinstance(error, InputError):
            log.exception("submission %s crashed", task_id)
            reason = f"unexpected error: {error!r}"
        with store.writing() as session:
            session.get_one(Submission, task_id).rejection = reason
        return f"rejected: {reason}"
    if run.state in FINISHED:
        return f"run {run.id} · nothing to do · {run.output and export(store, run).path}"
    return state_machine.dispatch(runtime(), run.id)
