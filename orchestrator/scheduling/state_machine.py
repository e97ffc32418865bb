"""Moves a run from stage to stage.

    read → settle → draft → names → chapters → done

Up to the last pass that sees the whole book, each pass is a stage, and the whole run takes it
together. In the stage `chapters`, each chapter goes through the remaining passes on its own.

A step looks at SQL, and acts only if the work before it is complete. So it may be tried early,
twice, or by two workers at once. One that computes for long works from a snapshot, and its result
is stored only if the run and the bank have not changed meanwhile.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books import glossary
from orchestrator.books.export import export
from orchestrator.books.flags import find_flags
from orchestrator.books.standing_rules import apply_rules
from orchestrator.planning.amendments import Amendments
from orchestrator.scheduling import new_jobs, redoing
from orchestrator.scheduling.publishing import fill_window, publish_pending
from waves.passes.common.contract import BookPass
from waves.passes.common.whole_book import Signoff, Step
from waves.passes.order import PASSES, book_wide, passes
from workers.runtime import Runtime
from workers.store import stages
from workers.store.book_contents import mark_amended
from workers.store.db import Session, Store
from workers.store.facts import save_facts
from workers.store.flags import inherit_flags, save_flags
from workers.store.jobs import UNPUBLISHED
from workers.store.runs import stop_run
from workers.store.tables import CHAPTERS, Run, RunState
from workers.store.terms import count_disputed, save_terms
from workers.store.whole_book import StoredBook, use_up

UNDER_WAY, _NOT_DUE = "under way", "not due"


@dataclass(frozen=True)
class _Move:
    """A step of the whole run, worked out and not yet stored."""

    jobs: Sequence[new_jobs.Row]
    decided: Step
    ends_stage: bool


def dispatch(runtime: Runtime, run_id: str) -> str:
    """Set a new or resumed run going, from wherever it stands."""
    publish_pending(runtime, run_id)
    return f"run {run_id} · {advance_run(runtime, run_id)}"


def advance_run(runtime: Runtime, run_id: str) -> str:
    """Take the run's steps that are due, and then those of its chapters."""
    with runtime.store.reading() as session:
        run = session.get_one(Run, run_id)
        if run.stage != CHAPTERS and not stages.step_due(session, run):
            return _NOT_DUE
    # On a long book this takes a while, and every reconciler would see a stall and begin it again.
    with runtime.locks.take(run_id) as mine:
        if not mine:
            return UNDER_WAY
        taken = list(iter(lambda: _step(runtime, run_id), None))
        with runtime.store.reading() as session:
            idle = stages.idle_chapters(session, session.get_one(Run, run_id))
        for position in idle:
            advance_chapter(runtime, run_id, position)
    if taken:
        # The new jobs, or edits that waited for rerun drafts.
        publish_pending(runtime, run_id, UNPUBLISHED)
        _go_ahead(runtime, run_id)
    if not idle:
        _finish(runtime, run_id)
    return taken[-1] if taken else _NOT_DUE


def advance_chapter(runtime: Runtime, run_id: str, position: int) -> str:
    """Start a chapter's next pass. If it needs none, look its text over and mark it done."""
    store = runtime.store
    with store.writing_to(run_id, durable=False) as session:
        if (place := stages.waiting(session, run_id, position)) is None:
            return _NOT_DUE
        chapter, bank = runtime.chapter(run_id, place.cut_id, session), (run_id, place.bank_version)
        jobs = new_jobs.for_chapter(session, place, chapter, _amendments(store, *bank))
        stages.add_jobs(session, jobs)
        outgoing = fill_window(runtime, session, run_id) if jobs else None
        if redone := not jobs and place.redone:
            redoing.accept(session, place, chapter.key)
        elif done := (
            not jobs
            and not apply_rules(session, place, chapter)
            and inherit_flags(session, place, chapter.key)
        ):
            stages.mark_chapter(session, run_id, position, done=True)
    if redone:
        return advance_chapter(runtime, run_id, position)
    if outgoing:
        outgoing.send(runtime.redis)
        return f"{len(jobs)} {jobs[0]['pass_name']} jobs"
    if not done:
        sheet = runtime.sheets.get(*bank)
        with store.reading() as session:
            flags = find_flags(session, place, chapter, sheet, place.recipe.pair)
        with store.writing_to(run_id, durable=False) as session:
            # After a change to the bank, the reconciler takes this step again.
            if stages.waiting(session, run_id, position) == place:
                save_flags(session, run_id, position, flags)
                mark_amended(session, place.translation_id, [chapter.key], False)
                stages.mark_chapter(session, run_id, position, done=True)
    _finish(runtime, run_id)
    return "no more jobs"


def _step(runtime: Runtime, run_id: str) -> str | None:
    """Says what was done, or None if nothing was due."""
    store = runtime.store
    with store.reading() as session:
        run = session.get_one(Run, run_id)
        if not stages.step_due(session, run):
            return None
        before = run.stage, run.step, stages.bank_version(session, run)
        move = _work_out(runtime, session, run)
    with store.writing_to(run_id, durable=False) as session:
        run = session.get_one(Run, run_id)
        unchanged = before == (run.stage, run.step, stages.bank_version(session, run))
        if unchanged and stages.step_due(session, run):
            _make(session, run, move)
    return f"{before[0]} · {len(move.jobs)} jobs · {len(move.decided.terms)} terms"


def _whole_book(runtime: Runtime, session: Session, run: Run) -> StoredBook:
    """With the sheet and the chapters that the worker's jobs use."""
    sheet = partial(runtime.sheets.get, run.id, stages.bank_version(session, run), session)
    return StoredBook(session, run, sheet, partial(runtime.chapter, run.id, session=session))


def _work_out(runtime: Runtime, session: Session, run: Run) -> _Move:
    each = PASSES[run.stage]
    if isinstance(each, BookPass):
        left = each.steps()[run.step :]
        decided = left[0](_whole_book(runtime, session, run)) if left else Step()
        jobs = new_jobs.for_book(run, each, decided.tasks, stages.bank_version(session, run))
        return _Move(jobs, decided, ends_stage=len(left) <= 1 and not jobs)
    amendments = Amendments.load(session, run.translation_id)
    # Every slot is idle while the chapters are looked through.
    served = stages.served_chapters(session, run) if run.step else set()
    jobs = [
        job
        for place in stages.unfinished(session, run)
        if place.position not in served
        for job in new_jobs.for_chapter(
            session, place, runtime.chapter(run.id, place.cut_id, session), amendments, only=each
        )
    ]
    return _Move(jobs, Step(), ends_stage=not jobs)


def _make(session: Session, run: Run, move: _Move) -> None:
    decided = move.decided
    stages.add_jobs(session, move.jobs)
    if decided.terms:
        save_terms(session, run.translation_id, decided.terms, decided.evidence)
    if decided.facts:
        save_facts(session, run.translation_id, decided.facts)
    if decided.uses_up:
        use_up(session, run.translation_id, decided.uses_up)
    run.step += 1
    if not move.ends_stage:
        return
    run.stage, run.step = _next_stage(run), 0
    if run.signoff and decided.signoff is not Signoff.NEVER:
        disputed = count_disputed(session, run.translation_id)
        if decided.signoff is Signoff.DUE or disputed:
            stop_run(session, run.id, RunState.SIGNOFF, glossary.awaiting_signoff(disputed))


def _next_stage(run: Run) -> str:
    own = [each for each in passes(Recipe.model_validate(run.recipe)) if each.name in run.planned]
    order = [*book_wide(own), CHAPTERS]
    return order[order.index(run.stage) + 1]


def _go_ahead(runtime: Runtime, run_id: str) -> None:
    """While the last pass over the whole book is asking, start the chapters whose requests no
    answer can change. Otherwise every slot would stand idle for the length of a call."""
    store = runtime.store
    with store.reading() as session:
        run = session.get_one(Run, run_id)
        each = PASSES.get(run.stage)
        if not isinstance(each, BookPass) or run.signoff or _next_stage(run) != CHAPTERS:
            return
        asking = run.step == len(each.steps()) - 1
        if not asking or (undecided := each.undecided(_whole_book(runtime, session, run))) is None:
            return
        places = stages.unfinished(session, run)
    for place in places:
        chapter = runtime.chapter(run_id, place.cut_id)
        if undecided.touches("\n".join(segment.text for segment in chapter.segments)):
            continue
        amendments = _amendments(store, run_id, place.bank_version)
        with store.writing_to(run_id, durable=False) as session:
            if stages.waiting(session, run_id, place.position, run.stage) != place:
                continue
            stages.add_jobs(session, new_jobs.for_chapter(session, place, chapter, amendments))
            outgoing = fill_window(runtime, session, run_id)
        outgoing.send(runtime.redis)


@lru_cache(maxsize=256)
def _amendments(store: Store, run_id: str, bank_version: int) -> Amendments:
    with store.reading() as session:
        return Amendments.load(session, session.get_one(Run, run_id).translation_id)


def _finish(runtime: Runtime, run_id: str) -> None:
    with runtime.store.reading() as session:
        if not stages.complete(session, run_id):
            return
        run = session.get_one(Run, run_id)
    try:
        # The file comes first, so that a run that is done has one. A command writes its own.
        if run.watched_until is None and run.output:
            export(runtime.store, run)
        for path in run.other_outputs:
            export(runtime.store, run, Path(path))
    except InputError as error:
        with runtime.store.writing_to(run_id) as session:
            stop_run(session, run_id, RunState.HALTED, str(error))
    with runtime.store.writing_to(run_id) as session:
        if stages.complete(session, run_id):
            stages.end(session, session.get_one(Run, run_id))
