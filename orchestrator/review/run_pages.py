"""A run's own page, and the buttons that steer a run."""

from collections.abc import Callable, Sequence
from functools import partial

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from orchestrator.books import glossary, left_out
from orchestrator.books.reopening import TERMS_CHANGED
from orchestrator.books.run_status import PassProgress, progress
from orchestrator.planning.amendments import price_of_changes
from orchestrator.planning.options import Controls, RerunOptions
from orchestrator.review.downloads import BOOK_FORMATS
from orchestrator.review.page_context import context, dollars, go, subject_of
from orchestrator.scheduling import control
from waves.passes.common.contract import BookPass
from waves.passes.order import BEFORE_DRAFTS, PASSES
from workers.store import run_jobs
from workers.store.contents import count_chapters
from workers.store.db import Session, now
from workers.store.flags import first_flag_after
from workers.store.runs import runs_with_ranges
from workers.store.tables import (
    CHAPTERS,
    FINISHED,
    STOPPED,
    Run,
    RunState,
)
from workers.store.terms import count_disputed

pages = Blueprint("runs", __name__)

_MOST_FAILURES = 10
_CAPS = ("budget", "daily_budget", "call_budget")
_MODEL = ("model", "base_url", "price")


@pages.get("/runs/<run_id>")
def overview(run_id: str) -> str:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        run = subject.run
        passes = [] if run.state in FINISHED else progress(session, run)
        return render_template(
            "run.html",
            subject=subject,
            progress=passes,
            reading=run.stage in BEFORE_DRAFTS,
            signoff_ahead=_signoff_ahead(run, passes),
            chapters=count_chapters(session, run.id),
            chapters_done=count_chapters(session, run.id, only_done=True),
            flagged=first_flag_after(session, run.id) is not None,
            disputes=count_disputed(session, run.translation_id),
            failures=run_jobs.failed(session, run.id, _MOST_FAILURES),
            left_out=left_out.of_run(session, run.id),
            most_failures=_MOST_FAILURES,
            runs=runs_with_ranges(session, run.translation_id),
            stopped=run.state in STOPPED,
            terms_changed=run.reason == TERMS_CHANGED,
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


def _signoff_ahead(run: Run, passes: Sequence[PassProgress]) -> bool:
    """A run stops once: before its drafts if it had anything to settle then, or else after them."""
    settled = run.stage not in BEFORE_DRAFTS and any(
        each.total and each.name in BEFORE_DRAFTS and isinstance(PASSES[each.name], BookPass)
        for each in passes
    )
    return run.signoff and run.stage != CHAPTERS and not settled


def _caps() -> dict[str, str | None]:
    return {name: dollars(name) or None for name in _CAPS}


def _restart(run_id: str, change: Callable[[Session, Run], None]) -> Response:
    context().require_worker()
    context().store.check()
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
