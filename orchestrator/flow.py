"""The steps between waves, each taken when a chord is complete."""

from functools import lru_cache

from config.errors import InputError
from orchestrator.publish import publish_pending
from orchestrator.runs import consolidation, stages
from orchestrator.runs.amendments import Amendments
from orchestrator.runs.export import export
from orchestrator.runs.flags import find_flags, inherit_flags, save_flags
from workers.runtime import Runtime
from workers.store.db import Store
from workers.store.jobs import UNPUBLISHED
from workers.store.runs import stop_run
from workers.store.tables import Run, RunChapter, RunState, Translation

# The runs that a thread of this process is consolidating.
_consolidating: dict[str, object] = {}


def dispatch(runtime: Runtime, run_id: str) -> str:
    """Set a new or resumed run going, from wherever it stands."""
    published = publish_pending(runtime, run_id)
    consolidate(runtime, run_id)
    consolidation.load_dictionaries(runtime.store, run_id)
    return f"run {run_id} · {published} jobs"


def consolidate(runtime: Runtime, run_id: str) -> str:
    """W1.5 if it is due, and then the next step of every chapter that is waiting for one."""
    # On a long book this takes a while, and the reconciler would see a stall and begin it again.
    mine = object()
    if _consolidating.setdefault(run_id, mine) is not mine:
        return "under way"
    try:
        outcome = consolidation.take_step(runtime.store, run_id)
        if outcome is not None:
            # Its questions about names, or edits that waited for rerun drafts.
            publish_pending(runtime, run_id, UNPUBLISHED)
        with runtime.store.reading() as session:
            drafting = session.get_one(Run, run_id).drafting
            idle = [] if drafting else stages.idle_chapters(session, run_id)
        for position in idle:
            advance(runtime, run_id, position)
    finally:
        del _consolidating[run_id]
    if not idle:
        _finish(runtime, run_id)
    return outcome or "not due"


def advance(runtime: Runtime, run_id: str, position: int) -> str:
    """Start a chapter's next pass. If it needs none, look its text over and mark it done."""
    store = runtime.store
    with store.writing() as session:
        run, entry = session.get_one(Run, run_id), session.get_one(RunChapter, (run_id, position))
        if not stages.waiting(session, run, entry):
            return "not due"
        chapter = runtime.chapter(entry.cut_id)
        version = session.get_one(Translation, run.translation_id).bank_version
        amendments = _amendments(store, run.translation_id, version)
        jobs = stages.advance(session, run, entry, chapter, amendments)
        entry.done = not jobs and inherit_flags(session, run, entry, chapter.key)
    if jobs:
        publish_pending(runtime, run_id, UNPUBLISHED)
        return f"{len(jobs)} {jobs[0].pass_name} jobs"
    if not entry.done:
        bank = runtime.bank(run.translation_id, version)
        with store.reading() as session:
            flags = find_flags(session, run, chapter, bank)
        with store.writing() as session:
            run = session.get_one(Run, run_id)
            entry = session.get_one(RunChapter, (run_id, position))
            # After a change to the bank, the reconciler takes this step again.
            unchanged = session.get_one(Translation, run.translation_id).bank_version == version
            if unchanged and stages.waiting(session, run, entry):
                save_flags(session, run, position, flags)
                entry.done = True
    _finish(runtime, run_id)
    return "no more jobs"


@lru_cache(maxsize=8)
def _amendments(store: Store, translation_id: int, bank_version: int) -> Amendments:
    with store.reading() as session:
        return Amendments.load(session, translation_id)


def _finish(runtime: Runtime, run_id: str) -> None:
    with runtime.store.reading() as session:
        run = session.get_one(Run, run_id)
        if not stages.complete(session, run):
            return
    try:
        # The file comes first, so that a run that is done has one. A command writes its own.
        if run.watched_until is None and run.output:
            export(runtime.store, run)
    except InputError as error:
        with runtime.store.writing() as session:
            stop_run(session, run_id, RunState.HALTED, str(error))
    with runtime.store.writing() as session:
        run = session.get_one(Run, run_id)
        if stages.complete(session, run):
            stages.end(session, run)
