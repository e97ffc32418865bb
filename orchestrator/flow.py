"""The steps between waves, each taken when a chord is complete."""

from config.errors import InputError
from orchestrator.publish import publish, publish_pending
from orchestrator.runs import stages
from orchestrator.runs.export import export
from workers.runtime import Runtime
from workers.store.runs import stop_run
from workers.store.tables import Run, RunState


def dispatch(runtime: Runtime, run_id: str) -> str:
    """Set a new or resumed run going, from wherever it stands."""
    published = publish_pending(runtime, run_id)
    consolidate(runtime, run_id)
    return f"run {run_id} · {published} jobs"


def consolidate(runtime: Runtime, run_id: str) -> str:
    """W1.5 if it is due, and then the next step of every chapter that is waiting for one."""
    with runtime.store.writing() as session:
        terms = stages.consolidate(session, run_id)
        run = session.get_one(Run, run_id)
        idle = [] if run.drafting else stages.idle_chapters(session, run_id)
    if terms is not None:
        # Edits that waited for rerun drafts.
        publish_pending(runtime, run_id)
    for position in idle:
        advance(runtime, run_id, position)
    if not idle:
        _finish(runtime, run_id)
    return "not due" if terms is None else f"{terms} terms"


def advance(runtime: Runtime, run_id: str, position: int) -> str:
    with runtime.store.writing() as session:
        jobs = stages.advance(session, run_id, position, runtime.chapter)
    if jobs:
        publish(run_id, jobs)
        return f"{len(jobs)} {jobs[0].pass_name} jobs"
    _finish(runtime, run_id)
    return "no more jobs"


def _finish(runtime: Runtime, run_id: str) -> None:
    with runtime.store.reading() as session:
        run = session.get_one(Run, run_id)
        if not stages.complete(session, run):
            return
    try:
        # The file comes first, so that a run that is done has one. A command writes its own.
        if run.watched_until is None:
            export(runtime.store, run)
    except InputError as error:
        with runtime.store.writing() as session:
            stop_run(session, run_id, RunState.HALTED, str(error))
    with runtime.store.writing() as session:
        run = session.get_one(Run, run_id)
        if stages.complete(session, run):
            stages.end(session, run)
