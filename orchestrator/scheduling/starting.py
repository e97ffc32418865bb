"""Writes a plan to the store: a new run, or the last one resumed."""

import uuid
from collections.abc import Callable
from dataclasses import asdict

from config.errors import InputError
from config.money import DEFAULT_CALL_BUDGET
from orchestrator.books.glossary import amend, store_changes
from orchestrator.books.reopening import reopen
from orchestrator.planning.coverage import Staleness
from orchestrator.planning.options import Options
from orchestrator.planning.plan import Plan
from orchestrator.planning.remembered import to_remember
from orchestrator.planning.survey import survey
from orchestrator.scheduling import control
from orchestrator.scheduling.recutting import follow_new_cuts
from waves.passes.order import DRAFTING
from workers.store import books, run_jobs
from workers.store.book_contents import borrow, list_chapters, mark_amended, read_from, unlist
from workers.store.chapters import add_corrections, latest_cuts, run_chapters, save_cut
from workers.store.db import Session, Store, now
from workers.store.editions import find_edition, save_edition
from workers.store.jobs import drop
from workers.store.moves import part_of
from workers.store.run_jobs import as_taken, chapter_jobs
from workers.store.runs import last_run, pause_abandoned
from workers.store.sequels import inherit
from workers.store.tables import (
    OPEN,
    STOPPED,
    Book,
    Job,
    JobState,
    Run,
    RunChapter,
    RunState,
    Translation,
)
from workers.store.terms import forget_unsighted


class _Overtaken(InputError):
    """Another command changed the book after the plan was made. Plan again."""


def start(
    store: Store,
    options: Options,
    approve: Callable[[Plan], Plan],
    attend: Callable[[Session, Run], None],
    plan_with: Callable[[Session, Options], Plan] = survey,
) -> Run:
    """Plan, get approval, and store. `attend` shares the transaction that stores the run."""

    def attempt() -> Run:
        with store.reading() as session:
            plan = plan_with(session, options)
        plan = approve(plan)
        with store.writing() as session:
            run = save(session, plan)
            attend(session, run)
        return run

    store.check()
    try:
        return attempt()
    except _Overtaken:
        return attempt()


def save(session: Session, plan: Plan) -> Run:
    book = _save_book(session, plan)
    translation = _translation(session, book, plan)
    previous = last_run(session, translation.id)
    if (previous and previous.id) != (plan.previous and plan.previous.id):
        raise _Overtaken(f"another command has just started on {book.name!r}")
    if plan.seed_rows is not None:
        translation.seed = list(plan.seed_rows)
    translation.brief = plan.recipe.brief
    if previous and not (plan.chapters or plan.following):
        # Nothing is new, but the book takes note of its options.
        translation.settings = to_remember(plan.recipe, asdict(plan.options.reading), plan.options)
        store_changes(session, translation.id, plan.seed)
        return previous
    if previous and plan.resumes:
        previous.recipe = plan.recipe.model_dump(mode="json")
        _list_left_out(session, previous, plan)
        amend(session, previous, plan.seed)
        control.resume(session, previous, plan.options)
        translation.settings = to_remember(plan.recipe, previous.reading, previous)
        return previous

    if previous:
        _take_over(session, previous, plan)
        follow_new_cuts(session, previous, plan)
        if plan.options.redo == "changed":
            _drop_outdated(session, previous, plan)
    if plan.inherits:
        inherit(session, translation.id, plan.inherits)
    store_changes(session, translation.id, plan.seed)
    # The workers' copy of the sheet must learn of the new chapters.
    translation.bank_version += 1
    translation.profile = plan.profile.model_dump(mode="json")
    run = Run(
        id=uuid.uuid4().hex[:12],
        translation_id=translation.id,
        number=previous.number + 1 if previous else 1,
        edition_id=save_edition(session, book, plan.file.name, plan.file.data),
        reading=asdict(plan.file.reading),
        recipe=plan.recipe.model_dump(mode="json"),
        planned={each.name: each.jobs for each in plan.estimate.passes},
        chunks=plan.chunks,
        state=RunState.RUNNING,
        stage=plan.estimate.passes[0].name,
        call_budget=DEFAULT_CALL_BUDGET,
        concurrency=plan.concurrency,
        finds_limit=True,
        output="",
        for_book=plan.for_book,
        created_at=now(session),
        resumed_at=now(session),
    )
    control.adjust(run, plan.options)
    translation.settings = to_remember(plan.recipe, run.reading, run)
    session.add(run)
    session.flush()
    _save_chapters(session, translation, run, plan)
    mark_amended(session, translation.id, plan.amended)
    reopen(session, translation.id)
    return run


def _save_chapters(session: Session, translation: Translation, run: Run, plan: Plan) -> None:
    own, entries = [each for each in plan.chapters if not each.borrowed], []
    for position, planned in enumerate(own):
        cut_id = planned.cut_id or save_cut(session, translation, planned.chapter, planned.digest)
        entry = RunChapter(run_id=run.id, position=position, number=planned.number, cut_id=cut_id)
        entry.left_out = list(planned.source.removed)
        entries.append(entry)
        if verbatim := {key: (text, True) for key, text in planned.texts.items()}:
            add_corrections(session, translation.id, planned.chapter.key, verbatim, run.created_at)
    session.add_all(entries)
    list_chapters(session, run, [(each.chapter.key, n) for n, each in enumerate(own)])
    read_from(session, run, plan.unchanged)
    unlist(session, translation.id, translation.dissolved)
    borrowed = (each.borrowed for each in plan.chapters if each.borrowed)
    borrow(session, run, [each for each in borrowed if each.key not in translation.dissolved])


def _list_left_out(session: Session, resumed: Run, plan: Plan) -> None:
    """For a run whose release kept no list. It keeps its file, so the plan must be of that one."""
    book = books.find_book(session, plan.book_name)
    if book and find_edition(session, book, plan.file.data) == resumed.edition_id:
        removed = {each.cut_id: each.source.removed for each in plan.chapters if not each.borrowed}
        for entry in run_chapters(session, resumed):
            if entry.left_out is None and entry.cut_id in removed:
                entry.left_out = list(removed[entry.cut_id])


def _save_book(session: Session, plan: Plan) -> Book:
    book = books.find_book(session, plan.book_name)
    if book is None:
        book = Book(name=plan.book_name)
        session.add(book)
        session.flush()
    elif not plan.known_book:
        raise _Overtaken(f"another command has just stored a book called {book.name!r}")
    book.site_lines, book.kept_lines = plan.site_lines, plan.kept_lines
    books.save_chapters(session, book, plan.identities, plan.numbers)
    return book


def _translation(session: Session, book: Book, plan: Plan) -> Translation:
    target, rehearsal = plan.recipe.target, plan.recipe.rehearsal
    translation = books.find_translation(session, book, target, rehearsal) or Translation(
        book_id=book.id, language=target, rehearsal=rehearsal
    )
    session.add(translation)
    session.flush()
    return translation


def _take_over(session: Session, previous: Run, plan: Plan) -> None:
    """Keep what earlier runs accepted, and clear the rest away to be planned afresh."""
    pause_abandoned(session, now(session))
    if previous.state == RunState.RUNNING:
        raise InputError(
            f"run {previous.id} is at work on this translation with other settings or chapters: "
            f"wait for it, or run `wavebook pause {previous.id}`"
        )
    if previous.state in STOPPED:
        previous.state, previous.reason = RunState.REPLACED, "a later run took over"

    chapters = {planned.chapter.key for planned in plan.chapters}
    keys = {key for planned in plan.chapters for key in planned.chapter.positions}
    for job in run_jobs.open_or_failed(session, previous.translation_id):
        if job.state in OPEN or job.chapter_key in chapters or not keys.isdisjoint(job.segments):
            kept = as_taken(job).accepted()
            if kept.segments:
                job.state, job.segments, job.missing = JobState.DONE, list(kept.segments), []
            else:
                drop(job, previous.number + 1)


def _drop_outdated(session: Session, previous: Run, plan: Plan) -> None:
    """In a part of the book, a job loses only what it did there: the rest may be in a chapter that
    was not asked for."""
    translation = session.get_one(Translation, previous.translation_id)
    book = latest_cuts(session, previous).keys() - translation.dissolved.keys()
    book.update(identity.key for identity in plan.identities)
    is_whole = book == {each.chapter.key for each in plan.chapters}
    # Asked afresh: a call that was in flight may have ended since the plan was made.
    staleness = Staleness(session, plan.recipe)
    stale: set[int] = set()
    for each in plan.chapters:
        jobs = chapter_jobs(session, translation.id, each.chapter.key, each.origins)
        stale |= staleness.outdated(jobs) if is_whole else staleness.outdated_in(each.chapter, jobs)
    outdated = [session.get_one(Job, job_id) for job_id in sorted(stale)]
    keys = {key for each in plan.chapters for key in each.chapter.positions}
    for job in outdated:
        drop(job if is_whole else part_of(session, job, keys), previous.number + 1)
    if any(job.pass_name == DRAFTING for job in outdated):
        forget_unsighted(session, translation.id)
