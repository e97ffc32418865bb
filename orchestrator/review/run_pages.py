"""The shelf of books, a run's own page, and the buttons that steer a run."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from flask import Blueprint, render_template, request, url_for
from sqlmodel import Session, col, func, select
from werkzeug import Response

from orchestrator.books import glossary
from orchestrator.books.run_status import progress
from orchestrator.planning.amendments import price_of_changes
from orchestrator.planning.options import Controls, RerunOptions
from orchestrator.review.downloads import BOOK_FORMATS
from orchestrator.review.page_context import context, dollars, go, subject_of
from orchestrator.scheduling import control
from workers.store.db import now
from workers.store.tables import (
    FINISHED,
    STOPPED,
    Book,
    Flag,
    Job,
    JobState,
    Run,
    RunChapter,
    RunState,
    Translation,
)

pages = Blueprint("runs", __name__)

_MOST_FAILURES = 10
_CAPS = ("budget", "daily_budget", "call_budget")
_MODEL = ("model", "base_url", "price")


@pages.get("/")
def shelf() -> str:
    query = select(Run, Book.name, Translation).select_from(Run).join(Translation).join(Book)
    with context().store.reading() as session:
        rows = session.exec(query.order_by(col(Run.translation_id), col(Run.number))).all()
    newest = [list(runs)[-1] for _, runs in groupby(rows, key=lambda row: row[2].id)]
    return render_template("shelf.html", books=sorted(newest, key=lambda row: -row[0].created_at))


@pages.get("/runs/<run_id>")
def overview(run_id: str) -> str:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        run = subject.run
        chapters = select(func.count()).select_from(RunChapter).filter_by(run_id=run.id)
        failed = select(Job).filter_by(run_id=run.id, state=JobState.FAILED)
        return render_template(
            "run.html",
            subject=subject,
            progress=[] if run.state in FINISHED else progress(session, run),
            chapters=session.exec(chapters).one(),
            chapters_done=session.exec(chapters.filter_by(done=True)).one(),
            flagged=session.exec(select(Flag.id).filter_by(run_id=run.id).limit(1)).all(),
            disputes=glossary.disputes(session, run),
            failures=session.exec(failed.order_by(col(Job.position)).limit(_MOST_FAILURES)).all(),
            most_failures=_MOST_FAILURES,
            runs=_runs_of(session, run.translation_id),
            stopped=run.state in STOPPED,
            terms_changed=run.reason == glossary.TERMS_CHANGED,
            waiting=(run.not_before or 0) > now(session),
            unattended=run.state == RunState.RUNNING
            and not (run.private or context().has_worker()),
            formats=BOOK_FORMATS,
        )


@pages.get("/runs/<run_id>/price")
def price(run_id: str) -> str:
    """Of bringing finished chapters into line with the glossary."""
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        estimate = price_of_changes(session, subject.run)
        return render_template("price.html", subject=subject, estimate=estimate)


@pages.post("/runs/<run_id>/pause")
def pause(run_id: str) -> Response:
    with context().store.writing() as session:
        control.pause(session, subject_of(session, run_id).run)
    return go(url_for(".overview", run_id=run_id))


@pages.post("/runs/<run_id>/cancel")
def cancel(run_id: str) -> Response:
    with context().store.writing() as session:
        control.cancel(subject_of(session, run_id).run)
    return go(url_for(".overview", run_id=run_id))


@pages.post("/runs/<run_id>/resume")
def resume(run_id: str) -> Response:
    return _restart(run_id, partial(control.resume, controls=Controls.parse(_caps())))


@pages.post("/runs/<run_id>/release")
def release(run_id: str) -> Response:
    """Sign the glossary off as it stands."""

    def change(session: Session, run: Run) -> None:
        # Someone else may have released it, and then paused it.
        if run.state == RunState.SIGNOFF:
            glossary.approve(session, run, None)
            control.resume(session, run, Controls())

    return _restart(run_id, change)


@pages.post("/runs/<run_id>/rerun")
def rerun(run_id: str) -> Response:
    given = {name: request.form.get(name, "").strip() or None for name in _MODEL}
    options = RerunOptions.parse({"run": run_id, **given, **_caps()})
    return _restart(run_id, partial(control.rerun, options=options))


def _runs_of(session: Session, translation_id: int) -> Sequence[tuple[Run, int, int]]:
    """Newest first, each with the numbers of its first and its last chapter."""
    numbers = select(RunChapter.number).where(RunChapter.run_id == Run.id).limit(1)
    position = col(RunChapter.position)
    first, last = (numbers.order_by(way).scalar_subquery() for way in (position, position.desc()))
    query = select(Run, first, last).where(Run.translation_id == translation_id)
    return session.exec(query.order_by(col(Run.number).desc())).all()


def _caps() -> dict[str, str | None]:
    return {name: dollars(name) or None for name in _CAPS}


def _restart(run_id: str, change: Callable[[Session, Run], None]) -> Response:
    context().require_worker()
    with context().store.writing() as session:
        run = subject_of(session, run_id).run
        # A run that is at work stays with the command that watches it.
        at_work = run.state == RunState.RUNNING
        change(session, run)
        started = run.state == RunState.RUNNING and not at_work
        if started:
            for model in control.models_at_work(session, run) if context().own_keys else ():
                model.api_keys()
            control.attend(session, run, watched=False)
    if started:
        context().dispatch(run)
    return go(url_for(".overview", run_id=run_id))
