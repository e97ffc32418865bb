"""Finding, pausing, resuming, cancelling and rerunning a run."""

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select, update

from config.errors import InputError
from config.models import REHEARSAL, Model
from config.recipe import Recipe
from config.resolve import resolve_models
from orchestrator.books.glossary import awaiting_signoff, disputes
from orchestrator.files.output import check_output
from orchestrator.planning.discounts import check_schedule
from orchestrator.planning.options import Controls, RerunOptions
from orchestrator.planning.stored import last_run
from waves.passes.draft import DRAFT
from workers.store.db import now
from workers.store.jobs import drop, let_go
from workers.store.runs import stop_run
from workers.store.tables import (
    FINISHED,
    OPEN,
    STOPPED,
    Book,
    Job,
    JobState,
    Run,
    RunChapter,
    RunState,
    Submission,
    Translation,
)

WATCH_SECONDS = 7.0
ABANDONED = "its command was interrupted"


def find_run(session: Session, reference: str) -> Run:
    """By its id or the start of that, the id of the task that submitted it, or its book's name."""
    of_book = select(Run).join(Translation).join(Book).where(Book.name == reference)
    if newest := session.exec(of_book.order_by(col(Run.created_at).desc()).limit(1)).first():
        return newest
    if submission := session.get(Submission, reference):
        if submission.run_id is None:
            fate = (
                f"was rejected: {submission.rejection}" if submission.rejection else "is being read"
            )
            raise InputError(f"submission {reference} {fate}")
        reference = submission.run_id
    query = select(Run).where(col(Run.id).startswith(reference, autoescape=True))
    runs = session.exec(query.limit(2)).all()
    if len(runs) != 1 or not reference:
        problem = "names several runs" if runs and reference else "names no run"
        raise InputError(f"{reference!r} {problem}: see `wavebook runs`")
    return runs[0]


def adjust(run: Run, controls: Controls) -> None:
    recipe = Recipe.model_validate(run.recipe)
    check_schedule([recipe.draft, recipe.editor], controls.off_peak, controls.batch)
    for name in Controls.model_fields.keys() - {"output", "at"}:
        if (value := getattr(controls, name)) is not None:
            setattr(run, name, value)
    if controls.at is not None:
        run.not_before = controls.at
    if controls.output is not None:
        run.output = str(check_output(controls.output))


def attend(session: Session, run: Run, *, watched: bool, private: bool = False) -> None:
    """Say who looks after the run from now on: a command, or the workers alone."""
    run.watched_until = now(session) + WATCH_SECONDS if watched else None
    run.private = private


def pause_abandoned(session: Session, before: float) -> None:
    """A command that was killed must not leave its run spending."""
    lapsed = col(Run.watched_until) < before
    for run in session.exec(select(Run).where(Run.state == RunState.RUNNING, lapsed)).all():
        stop_run(session, run.id, RunState.PAUSED, ABANDONED)


def pause(session: Session, run: Run) -> None:
    if run.state not in STOPPED and not stop_run(session, run.id, RunState.PAUSED, "on request"):
        raise InputError(f"run {run.id} has ended ({run.state}), so there is nothing to pause")


def cancel(run: Run) -> None:
    if run.state not in (RunState.RUNNING, RunState.CANCELLED, *STOPPED):
        raise InputError(f"run {run.id} has ended ({run.state}), so there is nothing to cancel")
    run.state, run.reason = RunState.CANCELLED, "on request"


def resume(session: Session, run: Run, controls: Controls) -> None:
    """A finished run stays finished."""
    check_current(session, run)
    adjust(run, controls)
    if run.state == RunState.HALTED:
        # What failed may only have met the trouble that halted the run. Its stored replies are
        # read again for free.
        _reopen_failures(session, run, afresh=False)
    if run.state in STOPPED:
        _restart(session, run)


def rerun(session: Session, run: Run, options: RerunOptions) -> None:
    """Try the failed jobs again, with calls that no stored reply can answer."""
    check_current(session, run)
    pause_abandoned(session, now(session))
    if run.state == RunState.RUNNING:
        raise InputError(f"run {run.id} is still at work: wait for it, or pause it")
    adjust(run, options)
    model = _stand_in(run, options)
    if _reopen_failures(session, run, afresh=True) or run.state not in FINISHED:
        _restart(session, run)
    if model:
        for job in session.exec(select(Job).where(*_open_drafts(run))).all():
            job.model = model.model_dump(mode="json")
            # A worker that is still waiting with it would ask the old model.
            let_go(job, JobState.PENDING)


def _open_drafts(run: Run) -> list[ColumnElement[bool]]:
    return [col(Job.run_id) == run.id, col(Job.pass_name) == DRAFT.name, col(Job.state).in_(OPEN)]


def models_at_work(session: Session, run: Run) -> list[Model]:
    """The models that the rest of the run may call."""
    recipe = Recipe.model_validate(run.recipe)
    drafts = select(Job.model).where(*_open_drafts(run))
    models = [Model.model_validate(own) if own else recipe.draft for own in session.exec(drafts)]
    models += [recipe.fallback] if models and recipe.fallback else []
    editors = [recipe.editor] if len(run.planned) > 1 else []
    return list(dict.fromkeys(models + editors))


def check_current(session: Session, run: Run) -> None:
    last = last_run(session, run.translation_id)
    if last and last.id != run.id:
        raise InputError(f"run {last.id} has taken over from run {run.id}: use it, or `translate`")
    if run.state == RunState.CANCELLED:
        raise InputError(f"run {run.id} was cancelled: `translate` starts anew, keeping its work")


def _restart(session: Session, run: Run) -> None:
    if run.state == RunState.SIGNOFF and run.signoff and (left := disputes(session, run)):
        run.reason = awaiting_signoff(left)
        return
    run.state, run.reason, run.finished_at = RunState.RUNNING, None, None
    run.resumed_at = now(session)


def _stand_in(run: Run, options: RerunOptions) -> Model | None:
    if options.model is None:
        if options.base_url or options.price:
            raise InputError("--base-url and --price describe a --model, and none is given")
        return None
    recipe = Recipe.model_validate(run.recipe)
    (model,) = resolve_models([options.model], options.base_url, options.price)
    if (model.provider == REHEARSAL) != recipe.rehearsal:
        raise InputError("a rehearsal cannot be mixed with a real model")
    uncapped = run.budget is None and run.daily_budget is None
    if uncapped and not (model.price.free or recipe.rehearsal):
        raise InputError(f"{model} is a paid model, so it needs --budget USD")
    return model


def _reopen_failures(session: Session, run: Run, afresh: bool) -> bool:
    """Returns whether there were any. `afresh` gives them a sample number never used before."""
    failed = session.exec(select(Job).filter_by(run_id=run.id, state=JobState.FAILED)).all()
    highest = select(func.max(Job.sample)).where(Job.translation_id == run.translation_id)
    unused = (session.exec(highest).one() or 0) + 1
    for job in failed:
        job.sample = unused if afresh else job.sample
        if job.pass_name == DRAFT.name:
            job.state, job.first_usable, job.started_at = JobState.PENDING, None, None
            run.drafting, run.voted = True, False
        else:
            # Planned again in its turn, since two passes must not edit one text at once.
            drop(job, run.number)
        entry = (col(RunChapter.run_id) == run.id) & (col(RunChapter.position) == job.position)
        session.exec(update(RunChapter).where(entry).values(done=False))
    return bool(failed)
