"""Pausing, resuming, cancelling and rerunning a run."""

from config.errors import InputError
from config.models import Model
from config.recipe import Recipe
from orchestrator.books.glossary import awaiting_signoff
from orchestrator.books.reopening import reopen
from orchestrator.books.shelf import earlier_gaps
from orchestrator.files.output import check_output
from orchestrator.planning.discounts import check_schedule
from orchestrator.planning.options import Controls, RerunOptions
from orchestrator.planning.recipes import stand_in
from waves.passes.order import DRAFTING, ORDER, passes
from workers.store import redos, run_jobs, stages
from workers.store.db import Session, now
from workers.store.jobs import drop, let_go
from workers.store.runs import last_run, pause_abandoned, stop_run, working_recipe
from workers.store.tables import (
    CHAPTERS,
    FINISHED,
    STOPPED,
    JobState,
    Run,
    RunState,
)
from workers.store.terms import count_disputed

WATCH_SECONDS = 7.0


def adjust(run: Run, controls: Controls) -> None:
    recipe = Recipe.model_validate(run.recipe)
    check_schedule([recipe.draft, recipe.editor], controls.off_peak, controls.batch)
    for name in Controls.model_fields.keys() - {"output", "at"}:
        if (value := getattr(controls, name)) is not None:
            setattr(run, name, value)
    if controls.concurrency is not None:
        run.finds_limit = False
    if controls.at is not None:
        run.not_before = controls.at
    if controls.output is not None:
        path = str(check_output(controls.output))
        # A command that watches a run writes its own file. A submitted task has only the workers.
        if run.state == RunState.RUNNING and run.watched_until is None and run.output:
            run.other_outputs = sorted({*run.other_outputs, run.output} - {path})
        run.output = path


def attend(session: Session, run: Run, *, watched: bool, private: bool = False) -> None:
    """Say who looks after the run from now on: a command, or the workers alone."""
    run.watched_until = now(session) + WATCH_SECONDS if watched else None
    run.private = private


def pause(session: Session, run: Run) -> None:
    if run.state not in STOPPED and not stop_run(session, run.id, RunState.PAUSED, "on request"):
        raise InputError(f"run {run.id} has ended ({run.state}), so there is nothing to pause")


def cancel(run: Run) -> None:
    if run.state not in (RunState.RUNNING, RunState.CANCELLED, *STOPPED):
        raise InputError(f"run {run.id} has ended ({run.state}), so there is nothing to cancel")
    run.state, run.reason = RunState.CANCELLED, "on request"


def resume(session: Session, run: Run, controls: Controls) -> None:
    """A finished run stays finished, unless chapters have yet to follow changed terms."""
    check_current(session, run)
    if run.state in FINISHED and not run.redo:
        reopen(session, run.translation_id)
    adjust(run, controls)
    if run.state == RunState.HALTED:
        # What failed may only have met the trouble that halted the run. Its stored replies are
        # read again for free.
        _reopen_failures(session, run, afresh=False)
    if run.state in STOPPED:
        _restart(session, run)


def rerun(session: Session, run: Run, options: RerunOptions) -> None:
    """Try the failed jobs again, with calls that no stored reply can answer."""
    last = last_run(session, run.translation_id)
    if last and last.id != run.id and (advice := earlier_gaps(session, last)):
        raise InputError(advice)
    check_current(session, run)
    pause_abandoned(session, now(session))
    if run.state == RunState.RUNNING:
        raise InputError(f"run {run.id} is still at work: wait for it, or pause it")
    adjust(run, options)
    model = _stand_in(run, options)
    if _reopen_failures(session, run, afresh=True) or run.state not in FINISHED:
        _restart(session, run)
    if model:
        for job in run_jobs.open_drafts(session, run.id):
            job.model = model.model_dump(mode="json")
            # A worker that is still waiting with it would ask the old model.
            let_go(job, JobState.PENDING)


def models_at_work(session: Session, run: Run) -> list[Model]:
    """The models that the rest of the run may call."""
    recipe = working_recipe(run)
    drafts = run_jobs.open_drafts(session, run.id)
    models = [Model.model_validate(job.model) if job.model else recipe.draft for job in drafts]
    if run.planned[DRAFTING] and (run.redo or _before_drafts(run)):
        models.append(recipe.draft)
    models += [recipe.fallback] if models and recipe.fallback else []
    others = (each for each in passes(recipe) if each.name in run.planned.keys() - {DRAFTING})
    models += [recipe.model(each.role) for each in others if each.asks(recipe)]
    return list(dict.fromkeys(models))


def _before_drafts(run: Run) -> bool:
    """Whether its drafting jobs have yet to be made."""
    if run.stage == CHAPTERS:
        return False
    return (ORDER.index(run.stage), run.step) <= (ORDER.index(DRAFTING), 0)


def check_current(session: Session, run: Run) -> None:
    last = last_run(session, run.translation_id)
    if last and last.id != run.id:
        raise InputError(f"run {last.id} has taken over from run {run.id}: use it, or `translate`")
    if run.state == RunState.CANCELLED:
        raise InputError(f"run {run.id} was cancelled: `translate` starts anew, keeping its work")


def _restart(session: Session, run: Run) -> None:
    if (
        run.state == RunState.SIGNOFF
        and run.signoff
        and (left := count_disputed(session, run.translation_id))
    ):
        run.reason = awaiting_signoff(left)
        return
    run.state, run.reason, run.finished_at = RunState.RUNNING, None, None
    run.resumed_at = now(session)


def _stand_in(run: Run, options: RerunOptions) -> Model | None:
    recipe = Recipe.model_validate(run.recipe)
    model = stand_in(recipe, options.model, options.base_url, options.price)
    uncapped = run.budget is None and run.daily_budget is None
    if model and uncapped and not (model.price.free or recipe.rehearsal):
        raise InputError(f"{model} is a paid model, so it needs --budget USD")
    return model


def _reopen_failures(session: Session, run: Run, afresh: bool) -> bool:
    """Returns whether there were any. `afresh` gives them a sample number never used before."""
    failed = run_jobs.failed(session, run.id)
    unused = run_jobs.unused_sample(session, run.translation_id)
    for job in failed:
        job.sample = unused if afresh else job.sample
        if job.pass_name == DRAFTING:
            job.state, job.first_usable, job.started_at = JobState.PENDING, None, None
            if not job.redo:
                # What it drafts now has yet to go through the passes that see the whole book.
                run.stage, run.step = DRAFTING, 1
        else:
            # Planned again in its turn, since two passes must not edit one text at once.
            drop(job, run.number)
        if job.redo:
            redos.take_up(session, job)
        if job.position is not None:
            stages.mark_chapter(session, run.id, job.position, done=False)
    return bool(failed)
