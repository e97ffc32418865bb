"""Writes a plan to the store: a new run, or the last one resumed."""

import uuid
from collections.abc import Callable
from dataclasses import asdict

from sqlmodel import Session, col, select

from config.errors import InputError
from config.money import DEFAULT_CALL_BUDGET
from orchestrator.books.glossary import amend, store_changes
from orchestrator.planning.coverage import Staleness, Taken, chapter_jobs
from orchestrator.planning.options import Options
from orchestrator.planning.plan import Plan, survey
from orchestrator.planning.stored import file_digest, last_run, stored_edition, stored_translation
from orchestrator.scheduling import control, stages
from waves.passes.draft import DRAFT
from workers.store.chapters import save_cut
from workers.store.db import Store, now
from workers.store.jobs import drop
from workers.store.tables import (
    OPEN,
    STOPPED,
    Book,
    Chapter,
    Edition,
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
) -> Run:
    """Plan, get approval, and store. `attend` shares the transaction that stores the run."""

    def attempt() -> Run:
        with store.reading() as session:
            plan = survey(session, options)
        plan = approve(plan)
        with store.writing() as session:
            run = save(session, plan)
            attend(session, run)
        return run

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
    if previous and plan.resumes:
        previous.recipe = plan.recipe.model_dump(mode="json")
        amend(session, previous, plan.seed)
        control.resume(session, previous, plan.options)
        return previous

    if previous:
        _take_over(session, previous, plan)
    store_changes(session, translation.id, plan.seed)
    translation.brief = plan.recipe.brief
    translation.profile = plan.profile.model_dump(mode="json")
    run = Run(
        id=uuid.uuid4().hex[:12],
        translation_id=translation.id,
        number=previous.number + 1 if previous else 1,
        edition_id=_edition(session, book, plan),
        reading=asdict(plan.options.reading),
        recipe=plan.recipe.model_dump(mode="json"),
        planned={each.name: each.jobs for each in plan.estimate.passes},
        chunks=plan.chunks,
        state=RunState.RUNNING,
        call_budget=DEFAULT_CALL_BUDGET,
        concurrency=plan.concurrency,
        output="",
        created_at=now(session),
        resumed_at=now(session),
    )
    control.adjust(run, plan.options)
    session.add(run)
    session.flush()
    common = (
        run.id,
        translation.id,
        run.number,
        plan.recipe,
        run.planned,
        translation.bank_version,
    )
    entries = []
    for position, planned in enumerate(plan.chapters):
        cut_id = planned.cut_id or save_cut(session, translation, planned.chapter, planned.digest)
        entries.append(
            RunChapter(run_id=run.id, position=position, number=planned.number, cut_id=cut_id)
        )
        place = stages.Place(*common, position, planned.number, cut_id)
        stages.add_drafts(session, place, planned.chapter)
    session.add_all(entries)
    session.flush()
    return run


def _save_book(session: Session, plan: Plan) -> Book:
    book = session.exec(select(Book).where(Book.name == plan.book_name)).first()
    if book is None:
        book = Book(name=plan.book_name)
        session.add(book)
        session.flush()
    elif not plan.known_book:
        raise _Overtaken(f"another command has just stored a book called {book.name!r}")
    query = select(Chapter).where(Chapter.book_id == book.id)
    rows = {row.key: row for row in session.exec(query)}
    for identity in plan.identities:
        row = rows.get(identity.key) or Chapter(
            book_id=book.id, key=identity.key, title="", prints=[]
        )
        row.title, row.prints = identity.title, list(identity.prints)
        session.add(row)
    return book


def _edition(session: Session, book: Book, plan: Plan) -> int:
    data = plan.file.data
    if (stored := stored_edition(session, book, data)) is not None:
        return stored
    edition = Edition(
        book_id=book.id, digest=file_digest(data), file_name=plan.file.name, data=data
    )
    session.add(edition)
    session.flush()
    return edition.id


def _translation(session: Session, book: Book, plan: Plan) -> Translation:
    target, rehearsal = plan.recipe.target, plan.recipe.rehearsal
    translation = stored_translation(session, book, target, rehearsal) or Translation(
        book_id=book.id, language=target, rehearsal=rehearsal
    )
    session.add(translation)
    session.flush()
    return translation


def _take_over(session: Session, previous: Run, plan: Plan) -> None:
    """Keep what earlier runs accepted, and clear the rest away to be planned afresh."""
    control.pause_abandoned(session, now(session))
    if previous.state == RunState.RUNNING:
        raise InputError(
            f"run {previous.id} is at work on this translation with other settings or chapters: "
            f"wait for it, or run `wavebook pause {previous.id}`"
        )
    if previous.state in STOPPED:
        previous.state, previous.reason = RunState.REPLACED, "a later run took over"

    chapters = {planned.chapter.key for planned in plan.chapters}
    unfinished = select(Job).where(
        Job.translation_id == previous.translation_id, col(Job.state).in_([*OPEN, JobState.FAILED])
    )
    for job in session.exec(unfinished).all():
        if job.state in OPEN or job.chapter_key in chapters:
            kept = Taken(job.id, job.pass_name, job.segments, job.missing, job.state).accepted()
            if kept.segments:
                job.state, job.segments, job.missing = JobState.DONE, list(kept.segments), []
            else:
                drop(job, previous.number + 1)
    if plan.options.redo == "changed":
        # Asked afresh: a call that was in flight may have ended since the plan was made.
        staleness = Staleness(session, plan.recipe)
        outdated = [
            session.get_one(Job, job_id)
            for key in chapters
            for job_id in staleness.outdated(chapter_jobs(session, previous.translation_id, key))
        ]
        for job in outdated:
            drop(job, previous.number + 1)
        if any(job.pass_name == DRAFT.name for job in outdated):
            forget_unsighted(session, previous.translation_id)
