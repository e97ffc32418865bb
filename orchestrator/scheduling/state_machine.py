"""The steps between waves, each taken when a chord is complete."""

from functools import lru_cache

from config.errors import InputError
from orchestrator.books.export import export
from orchestrator.books.flags import find_flags, inherit_flags, save_flags
from orchestrator.planning.amendments import Amendments
from orchestrator.scheduling import consolidation, stages
from orchestrator.scheduling.publishing import publish_pending
from waves.passes.order import CHUNK_EDITS
from workers.runtime import Runtime
from workers.store.db import Store
from workers.store.jobs import UNPUBLISHED
from workers.store.runs import stop_run
from workers.store.tables import Run, RunState

UNDER_WAY = "under way"


def dispatch(runtime: Runtime, run_id: str) -> str:
    """Set a new or resumed run going, from wherever it stands."""
    published = publish_pending(runtime, run_id)
    consolidate(runtime, run_id)
    return f"run {run_id} · {published} jobs"


def consolidate(runtime: Runtime, run_id: str) -> str:
    """W1.5 if it is due, and then the next step of every chapter that is waiting for one."""
    with runtime.store.reading() as session:
        run = session.get_one(Run, run_id)
        if run.drafting and not stages.bank_due(session, run):
            return "not due"
    # On a long book this takes a while, and every reconciler would see a stall and begin it again.
    with runtime.locks.take(run_id) as mine:
        if not mine:
            return UNDER_WAY
        outcome = consolidation.take_step(runtime.store, run_id)
        with runtime.store.reading() as session:
            drafting = session.get_one(Run, run_id).drafting
            idle = [] if drafting else stages.idle_chapters(session, run_id)
        for position in idle:
            advance(runtime, run_id, position)
    if outcome is not None:
        # Its questions about names, or edits that waited for rerun drafts.
        publish_pending(runtime, run_id, UNPUBLISHED)
        _edit_ahead(runtime, run_id)
    if not idle:
        _finish(runtime, run_id)
    return outcome or "not due"


def advance(runtime: Runtime, run_id: str, position: int) -> str:
    """Start a chapter's next pass. If it needs none, look its text over and mark it done."""
    store = runtime.store
    with store.writing() as session:
        if (place := stages.waiting(session, run_id, position)) is None:
            return "not due"
        chapter, bank = runtime.chapter(place.cut_id), (place.translation_id, place.bank_version)
        added = stages.advance(session, place, chapter, _amendments(store, *bank))
        if done := not added and inherit_flags(session, place, chapter.key):
            stages.close(session, place)
    if added:
        publish_pending(runtime, run_id, UNPUBLISHED)
        return added
    if not done:
        terms = runtime.bank(*bank)
        with store.reading() as session:
            flags = find_flags(session, place, chapter, terms, place.recipe.pair)
        with store.writing() as session:
            # After a change to the bank, the reconciler takes this step again.
            if stages.waiting(session, run_id, position) == place:
                save_flags(session, run_id, position, flags)
                stages.close(session, place)
    _finish(runtime, run_id)
    return "no more jobs"


def _edit_ahead(runtime: Runtime, run_id: str) -> None:
    """While a model is asked about names, start the edits whose requests no answer can change."""
    store = runtime.store
    with store.reading() as session:
        run = session.get_one(Run, run_id)
        if not (run.drafting and run.voted) or run.signoff:
            return
        version, undecided = consolidation.undecided(session, run)
        idle = stages.idle_chapters(session, run_id)
    amendments = _amendments(store, run.translation_id, version)
    for position in idle:
        with store.writing() as session:
            place = stages.waiting(session, run_id, position, ahead=version)
            if place is None or place.bank_version != version:
                return
            chapter = runtime.chapter(place.cut_id)
            if undecided.touches("\n".join(segment.text for segment in chapter.segments)):
                continue
            added = stages.advance(session, place, chapter, amendments, only=CHUNK_EDITS)
        if added:
            publish_pending(runtime, run_id, UNPUBLISHED)


@lru_cache(maxsize=8)
def _amendments(store: Store, translation_id: int, bank_version: int) -> Amendments:
    with store.reading() as session:
        return Amendments.load(session, translation_id)


def _finish(runtime: Runtime, run_id: str) -> None:
    with runtime.store.reading() as session:
        if not stages.complete(session, run_id):
            return
        run = session.get_one(Run, run_id)
    try:
        # The file comes first, so that a run that is done has one. A command writes its own.
        if run.watched_until is None and run.output:
            export(runtime.store, run)
    except InputError as error:
        with runtime.store.writing() as session:
            stop_run(session, run_id, RunState.HALTED, str(error))
    with runtime.store.writing() as session:
        if stages.complete(session, run_id):
            stages.end(session, session.get_one(Run, run_id))
