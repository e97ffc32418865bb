"""A run's own page, and the buttons that steer a run."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from config.errors import InputError
from config.money import show
from orchestrator.books import glossary, left_out
from orchestrator.books.reopening import TERMS_CHANGED
from orchestrator.books.run_status import PassProgress, progress
from orchestrator.books.run_waits import waiting_for
from orchestrator.planning.continuing import Shortfall, is_import, is_learning, shortfall
from orchestrator.planning.options import Controls, RerunOptions
from orchestrator.review.downloads import BOOK_FORMATS
from orchestrator.review.page_context import Subject, context, dollars, go, subject_of
from orchestrator.review.wording import _, message, sentence
from orchestrator.scheduling import control
from waves.passes.common.contract import BookPass
from waves.passes.order import BEFORE_DRAFTS, PASSES
from workers.llm.reply import Trouble
from workers.store import run_jobs
from workers.store.book_contents import Listed
from workers.store.book_pages import listed_at
from workers.store.contents import count_chapters
from workers.store.db import Session, Store, now
from workers.store.flags import first_flag_after
from workers.store.runs import last_run, working_recipe
from workers.store.tables import (
    CHAPTERS,
    FINISHED,
    STOPPED,
    Run,
    RunState,
)
from workers.store.terms import count_disputed

pages = Blueprint("runs", __name__)

_MOST_FAILURES = _MOST_CHAPTERS = 10
_CAPS = ("budget", "daily_budget", "call_budget")
_MODEL = ("model", "base_url", "price")


@pages.get("/runs/<run_id>")
def overview(run_id: str) -> str:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        run = subject.run
        passes = [] if run.state in FINISHED else progress(session, run)
        flag = first_flag_after(session, run.id)
        return render_template(
            "run.html",
            subject=subject,
            progress=passes,
            reading=run.stage in BEFORE_DRAFTS,
            signoff_ahead=_signoff_ahead(run, passes),
            chapters=count_chapters(session, run.id),
            chapters_done=count_chapters(session, run.id, only_done=True),
            flagged=flag and {"position": flag[0], "index": flag[1]},
            listed=_first_chapters(session, subject) if run.state in FINISHED else [],
            disputes=count_disputed(session, run.translation_id),
            failures=run_jobs.failed(session, run.id, _MOST_FAILURES),
            left_out=left_out.of_run(session, run.id),
            most_failures=_MOST_FAILURES,
            newest=last_run(session, run.translation_id),
            model=working_recipe(run).draft,
            learning=is_learning(run),
            imported=is_import(session, run),
            held_up=_held_up(session, run) if run.state == RunState.RUNNING else None,
            short=_shortfall(context().store, run.id, run.spent, run.reason)
            if run.state == RunState.CAPPED
            else None,
            stands_in=run.state == RunState.HALTED and _stands_in(session, run),
            stopped=run.state in STOPPED,
            terms_changed=run.reason == TERMS_CHANGED,
            waiting=(run.not_before or 0) > now(session),
            unattended=run.state == RunState.RUNNING
            and not (run.private or context().has_worker()),
            formats=BOOK_FORMATS,
        )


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


def check_budget(budget: int | None, spent: int) -> None:
    if budget is not None and budget < spent:
        said = _(
            "The run has spent %(spent)s already, so its cap cannot be lower.", spent=show(spent)
        )
        raise InputError(said)


def _first_chapters(session: Session, subject: Subject) -> list[Listed]:
    positions = range(_MOST_CHAPTERS)
    found = (listed_at(session, subject.translation, subject.run.id, at) for at in positions)
    return [each for each in found if each]


def _held_up(session: Session, run: Run) -> str | None:
    trouble, error = run_jobs.present_trouble(session, run.id)
    if trouble == Trouble.BUSY:
        return _("The provider asks Wavebook to slow down: %(error)s", error=message(error))
    if trouble == Trouble.UNREACHABLE:
        return _("The provider does not answer: %(error)s", error=message(error))
    wait = waiting_for(session, run)
    return wait and sentence(wait)


@lru_cache(maxsize=16)
def _shortfall(store: Store, run_id: str, spent: int, reason: str | None) -> Shortfall:
    """It reads every unfinished chapter, so it is kept until the run moves."""
    with store.reading() as session:
        return shortfall(session, session.get_one(Run, run_id))


def _stands_in(session: Session, run: Run) -> bool:
    """Whether its drafts go to another model than the book's, which only a rerun can change."""
    return bool(run.redo) or any(job.model for job in run_jobs.open_drafts(session, run.id))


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
        before = run.budget
        change(session, run)
        if run.budget != before:
            check_budget(run.budget, run.spent)
        started = run.state == RunState.RUNNING and not at_work
        if started:
            for model in control.models_at_work(session, run) if context().own_keys else ():
                model.api_keys()
            control.attend(session, run, watched=False)
    if started:
        context().dispatch(run)
    return go(url_for("runs.overview", run_id=run_id))
