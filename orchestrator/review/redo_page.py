"""Translating a paragraph or a chapter again: first its price, then the run."""

from collections.abc import Mapping

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from config.errors import InputError
from orchestrator.books.shelf import OpenBook
from orchestrator.planning.consent import suggested_cap
from orchestrator.planning.redo_plan import RedoOptions, RedoPlan, plan_chapters
from orchestrator.review.chapter_links import chapter_address
from orchestrator.review.page_context import context, dollars, go, number
from orchestrator.review.reader_page import CHAPTER, find
from orchestrator.review.wording import _
from orchestrator.scheduling import control
from orchestrator.scheduling.redoing import start_redo, with_cap
from waves.book import digest
from workers.store.book_contents import Listed
from workers.store.db import Session
from workers.store.tables import STOPPED, RunState

pages = Blueprint("redo", __name__, url_prefix="/runs/<run_id>")

_OF_THE_MODEL = ("base_url", "price")


@pages.route(f"{CHAPTER}/redo", methods=["GET", "POST"])
def again(run_id: str, position: int) -> ResponseReturnValue:
    """Starts only what the person has seen the price of. Anything else shows its price."""
    index = number("index", -1)
    values, plan, error = _typed(), None, None
    with context().store.reading() as session:
        reading = find(session, run_id, position, index)
        subject, listed = reading.subject, reading.listed
        if listed.cut_id != reading.entry.cut_id:
            abort(409, _("The source of this chapter has changed. Open it from the contents."))
        book = subject.opened(session)
        busy = book.run.state in (RunState.RUNNING, *STOPPED)
        segment = reading.chapter.segments[index] if index >= 0 else None
        text = subject.texts(session, [segment.key]).get(segment.key) if segment else None
        try:
            plan = None if busy else _plan(session, book, listed, index, values)
        except InputError as refusal:
            error = refusal
    back = chapter_address(listed, _anchor=f"p{index}" if segment else None)
    if plan and plan.estimate.jobs and request.form.get("start") == _quote(plan):
        try:
            _start(plan)
        except InputError as refusal:
            error = refusal
        else:
            return go(back)
    page = render_template(
        "redo.html",
        subject=subject,
        listed=listed,
        back=back,
        index=index,
        segment=segment,
        text=text,
        book=book,
        busy=busy,
        values=values,
        plan=plan,
        quote=plan and _quote(plan),
        cap=plan and suggested_cap(plan.estimate.cost),
        error=error,
    )
    return page, 422 if error else 200


def _typed() -> dict[str, str]:
    """An address and a price that were given for one model do not pass to the next."""
    form = request.form
    values = {name: form.get(name, "").strip() for name in ("note", "model", *_OF_THE_MODEL)}
    if form.get("was_model") not in ("", values["model"]):
        values |= {name: "" for name in _OF_THE_MODEL if values[name] == form.get(f"was_{name}")}
    return values | {"budget": dollars("budget")}


def _plan(
    session: Session, book: OpenBook, listed: Listed, index: int, values: Mapping[str, str]
) -> RedoPlan:
    given = {name: value.replace("\r\n", "\n") or None for name, value in values.items()}
    given["paragraphs"] = str(index + 1) if index >= 0 else None
    options = RedoOptions.parse({"name": book.book.name, "numbers": "", **given})
    return plan_chapters(session, book, [listed], options)


def _quote(plan: RedoPlan) -> str:
    """Of what a person agrees to: the models, with their addresses and prices, and the cost."""
    models = (model.model_dump_json() for model in plan.models)
    return digest(*models, str(suggested_cap(plan.estimate.cost)))


def _start(plan: RedoPlan) -> None:
    context().require_worker()
    context().store.check()
    for model in plan.models if context().own_keys else ():
        model.api_keys()
    with context().store.writing() as session:
        run = start_redo(session, with_cap(plan, lambda question: True))
        control.attend(session, run, watched=False)
    context().dispatch(run)
