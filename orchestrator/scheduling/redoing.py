"""A redo's run: agreeing to it, storing it, and putting its text in the book."""

from collections.abc import Callable
from dataclasses import replace

from config.errors import InputError
from orchestrator.books.corrections import fill_gaps
from orchestrator.books.reopening import follow_up
from orchestrator.planning.consent import agreed_cap
from orchestrator.planning.redo_plan import RedoPlan
from orchestrator.planning.remembered import to_remember
from orchestrator.scheduling import control
from workers.store import redos
from workers.store.chapters import by_a_person, revisions
from workers.store.db import Session
from workers.store.runs import last_run
from workers.store.stages import Place
from workers.store.tables import Run, RunState, Translation


def with_cap(plan: RedoPlan, agrees: Callable[[str], bool]) -> RedoPlan:
    """Raises InputError if a paid model has neither --budget nor a yes to the estimate."""
    options = plan.options
    if not plan.paid or plan.resumes or options.budget is not None:
        return plan
    cap = agreed_cap(plan.estimate.cost, options.yes, agrees)
    return replace(plan, options=options.model_copy(update={"budget": cap}))


def start_redo(session: Session, plan: RedoPlan) -> Run:
    """The run is stored with the book's own recipe, so nothing after it sees changed settings."""
    last, planned = last_run(session, plan.book.translation.id), plan.book.run
    if not last or last.id != planned.id or not (plan.resumes or last.state == planned.state):
        raise InputError(f"another command has just started on {plan.book.book.name!r}")
    if plan.resumes:
        control.resume(session, last, plan.options)
        return last
    parts = [part for part in plan.parts if part.keys]
    translation = session.get_one(Translation, last.translation_id)
    if translation.settings is None:
        translation.settings = to_remember(plan.book.recipe, last.reading, last)
    run = follow_up(session, last)
    run.redo, run.state = plan.redo.model_dump(mode="json"), RunState.RUNNING
    run.planned = run.planned | {each.name: each.jobs for each in plan.estimate.passes}
    run.chunks = sum(
        any(segment.key in part.keys for segment in chunk.segments)
        for part in parts
        for chunk in part.chapter.chunks
    )
    run.budget, run.off_peak, run.batch = None, False, False
    if plan.redo.draft != plan.book.recipe.draft:
        run.concurrency, run.finds_limit = plan.redo.draft.profile.concurrency, True
    control.adjust(run, plan.options)
    redos.add_chapters(session, run, [(part.listed, part.keys) for part in parts])
    return run


def accept(session: Session, place: Place, chapter_key: str) -> None:
    """The chapter has been through every pass, and its new text replaces the old."""
    drafted = redos.accept(session, place, chapter_key)
    written = by_a_person(revisions(session, place, chapter_key))
    redos.withdraw(session, place.translation_id, [k for k in drafted if written.get(k) == ""])
    fill_gaps(session, session.get_one(Run, place.run_id), chapter_key, drafted)
