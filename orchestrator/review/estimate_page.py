"""What an upload would cost, and its start."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from config.errors import InputError
from config.money import amount
from orchestrator.planning.consent import advice, settle_terms, suggested_cap
from orchestrator.planning.continuing import Continuation, survey_rest
from orchestrator.planning.options import Options
from orchestrator.planning.plan import Plan
from orchestrator.planning.survey import survey
from orchestrator.planning.takeover import (
    TakeoverOptions,
    learning_plan,
    learning_preview,
    survey_takeover,
)
from orchestrator.review.page_context import NO_WORKER, context, dollars, go, number
from orchestrator.review.run_pages import check_budget
from orchestrator.review.upload_folder import Upload
from orchestrator.review.upload_options import FIELDS, is_edited, options_of, receive
from orchestrator.review.wording import _
from orchestrator.scheduling import control, starting
from orchestrator.scheduling.taking_over import store_takeover
from waves.passes.order import BEFORE_DRAFTS
from workers.store.db import Session, now
from workers.store.tables import STOPPED, Run, RunState

pages = Blueprint("estimates", __name__)


@pages.get("/new/<upload>")
def estimate(upload: str) -> ResponseReturnValue:
    kept = Upload(upload)
    values = {**request.args, **kept.typed}
    form = {"values": values, "upload": kept}
    takeover = None
    try:
        with context().store.reading() as session:
            options = options_of(session, kept, budget=values.get("budget") or None)
            if isinstance(options, TakeoverOptions):
                takeover = survey_takeover(session, options)
            plan = learning_preview(takeover) if takeover else _survey(session, options)
        # The doubt has a place of its own, beside the yes.
        remarks = list(advice(replace(plan, doubt=None) if plan.doubt else plan))
    except InputError as error:
        return render_template(
            "new.html", error=str(error).replace(f"{kept.folder}/", ""), **form
        ), 422
    dearest = plan.estimate_with(redo=True) if plan.undecided else plan.estimate
    usual = plan.resumed.signoff if plan.resumed else True
    if plan.for_book and plan.previous:
        usual = bool(options.signoff)
    return render_template(
        "takeover.html" if takeover else "estimate.html",
        plan=plan,
        takeover=takeover,
        remarks=remarks,
        dearest=dearest,
        cap=_first_cap(plan, dearest.cost) if options.budget is None else options.budget,
        signoff=values["signoff"] == "1" if "signoff" in values else number("signoff", usual),
        reads=any(each.calls for each in plan.estimate.passes if each.name in BEFORE_DRAFTS),
        obstacles=_obstacles(plan),
        **form,
    )


@pages.post("/new/<upload>/start")
def start(upload: str) -> ResponseReturnValue:
    """The form has the settings too. If they were edited, nothing starts before a new estimate."""
    kept, form = Upload(upload), request.form
    again = "again" in form or is_edited(kept)
    warned = {**request.args, **kept.typed}.get("budget") == dollars("budget")
    kept.note({"signoff": str(int("signoff" in form)), "redo": form.get("redo", "")})
    if again:
        values = receive(kept)
        _note_budget(kept, unless=form.get("suggested"))
        return go(_address(kept, values))
    budget = _note_budget(kept)
    chosen = {"redo": form.get("redo"), "signoff": "signoff" in form, "anyway": "anyway" in form}
    with context().store.reading() as session:
        options = options_of(session, kept, budget=budget or None, **chosen)
    approve = partial(_approve, kept, warned)
    if isinstance(options, TakeoverOptions):
        run = _take_over(options, approve if "learn" in form else None)
    else:
        run = starting.start(context().store, options, approve, _attend, _survey)
    if run.state == RunState.RUNNING and not run.private:
        context().dispatch(run)
    return go(url_for("runs.overview", run_id=run.id))


def _survey(session: Session, options: Options) -> Plan:
    if isinstance(options, Continuation):
        return survey_rest(session, options)
    return survey(session, options)


def _first_cap(plan: Plan, cost: int) -> int:
    """Work that goes on keeps the cap that it was given."""
    run = plan.previous
    goes_on = plan.resumes or isinstance(plan.options, Continuation)
    if run and goes_on and run.state in STOPPED and run.budget and run.budget > run.spent:
        return run.budget if plan.resumes else run.budget - run.spent
    return (plan.resumed.spent if plan.resumed else 0) + suggested_cap(cost)


def _obstacles(plan: Plan) -> list[str]:
    """Why it cannot start yet. Its price is worth knowing all the same."""
    found = [] if context().has_worker() else [NO_WORKER]
    for model in plan.models if context().own_keys and plan.estimate.jobs else ():
        try:
            model.api_keys()
        except InputError as error:
            found.append(str(error))
    return found


def _note_budget(upload: Upload, unless: str | None = None) -> str:
    budget = dollars("budget")
    if budget:
        amount(budget)
    if budget != unless:
        upload.note({"budget": budget})
    return budget


def _address(upload: Upload, values: dict[str, Any]) -> str:
    settings: dict[str, Any] = {name: values[name] for name in FIELDS if name in values}
    return url_for(".estimate", upload=upload.name, **settings)


def _approve(upload: Upload, warned: bool, plan: Plan) -> Plan:
    budget, spent = plan.options.budget, plan.resumed.spent if plan.resumed else 0
    if obstacles := _obstacles(plan):
        raise InputError(obstacles[0])
    if budget is None:
        abort(400, _("Give a budget."))
    check_budget(budget, spent)
    if plan.doubt and not plan.options.anyway:
        raise InputError(_("Nothing was started. To translate it all the same, tick the box."))
    if plan.estimate.cost > budget - spent and not warned:
        # Back to the estimate, once, which then says how many chapters would fit.
        abort(go(_address(upload, request.args)))
    # The estimate has shown the price and the hours.
    plan = settle_terms(plan, agrees=lambda question: True, check_models=False)
    plan.options = plan.options.model_copy(update={"output": None})
    return plan


def _take_over(options: TakeoverOptions, approve: Callable[[Plan], Plan] | None) -> Run:
    """With `approve`, it also learns. If that is refused, nothing is stored."""
    store = context().store
    store.check()
    with store.reading() as session:
        takeover = survey_takeover(session, options)
    if takeover.needs_consent and not options.anyway:
        raise InputError(_("Nothing was imported. To import it as it is, tick the box."))
    if approve:
        approve(learning_preview(takeover))
    with store.writing() as session:
        run = store_takeover(session, takeover)
        if approve:
            plan = learning_plan(session, takeover.plan, takeover.chapters, run.translation_id)
            run = starting.save(session, plan)
            _attend(session, run)
    return run


def _attend(session: Session, run: Run) -> None:
    """A run that is at work stays with the command that watches it."""
    if (run.watched_until or 0) < now(session):
        control.attend(session, run, watched=False)
