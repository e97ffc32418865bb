"""The forms that add text: a new book, more chapters, or a serial with its earlier translation."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from config.defaults import with_defaults
from config.models import CUSTOM
from config.recipe import Recipe
from orchestrator.planning.remembered import to_remember
from orchestrator.review import upload_options
from orchestrator.review.model_fields import MODEL_FIELDS, MODELS
from orchestrator.review.page_context import BOOK, Subject, book_subject, context, go, subject_of
from orchestrator.review.upload_folder import Upload
from orchestrator.review.upload_options import FIELDS, Purpose
from workers.store.runs import newest_run
from workers.store.tables import Run

pages = Blueprint("uploads", __name__)


@pages.get("/new")
def new() -> str:
    """With `like`, for that run's book over again. Otherwise the last run is the example."""
    if "like" not in request.args:
        return _form({"model": "rehearsal"} | _example())
    with context().store.reading() as session:
        like = subject_of(session, request.args["like"])
    own_knobs = like.run.recipe["chosen"] or like.run.recipe["templates"]
    return _form(_of_book(like, _options(like.run)), own_knobs=own_knobs)


@pages.get("/take-over")
def take_over() -> str:
    values = _example()
    if values.get("model", "").startswith("rehearsal"):
        # A real model would not go on from a rehearsal's text.
        values = {"to": values["to"]}
    return _form(values | {"purpose": Purpose.TAKEOVER})


@pages.get(f"{BOOK}/add")
def add(book_id: int) -> str:
    with context().store.reading() as session:
        subject = book_subject(session, book_id)
    return _form(_remembered(subject) | {"purpose": Purpose.CHAPTERS}, subject=subject)


@pages.get("/runs/<run_id>/models")
def models(run_id: str) -> str:
    with context().store.reading() as session:
        subject = book_subject(session, subject_of(session, run_id).translation.id)
    values = _remembered(subject) | {"purpose": Purpose.REST, "run": subject.run.id}
    return _form(values, subject=subject)


@pages.post("/new")
@pages.post("/new/<upload>")
def receive(upload: str | None = None) -> Response:
    kept = Upload(upload) if upload else Upload.create()
    values: dict[str, Any] = upload_options.receive(kept)
    if budget := request.form.get("budget", "").strip():
        kept.note({"budget": budget})
    return go(url_for("estimates.estimate", upload=kept.name, **values))


def _form(values: Mapping[str, str], **more: object) -> str:
    return render_template("new.html", values=values, upload=None, error=None, **more)


def _example() -> dict[str, str]:
    with context().store.reading() as session:
        last = newest_run(session)
    if last is None:
        return {"to": "ru"} | with_defaults({})
    values = {
        name: value for name, value in _options(last).items() if name in ("to", *MODEL_FIELDS)
    }
    if not any(values.get(name, "").startswith(f"{CUSTOM}:") for name in MODELS):
        # A list price may have changed since.
        values.pop("price", None)
    return values


def _options(run: Run) -> dict[str, Any]:
    return dict(to_remember(Recipe.model_validate(run.recipe), run.reading, run)["options"])


def _remembered(subject: Subject) -> dict[str, str]:
    settings = subject.translation.settings
    return _of_book(subject, settings["options"] if settings else _options(subject.run))


def _of_book(subject: Subject, options: Mapping[str, Any]) -> dict[str, str]:
    """With its encoding and its pattern: read in another way, the same chapters would be new."""
    values = {name: options[name] for name in FIELDS if name in options}
    return values | {"book": subject.book, "brief": subject.translation.brief}
