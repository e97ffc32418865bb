"""A new book: its upload, its estimate, and its start.

The files wait in a folder of the page's own. A run takes the book's bytes into the database and
has no output file, so no worker needs that folder.
"""

import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from config.defaults import with_defaults
from config.errors import InputError
from config.models import CUSTOM
from config.money import usd
from config.recipe import Recipe
from orchestrator.files.inputs import Reading
from orchestrator.planning.consent import advice, settle_terms, suggested_cap
from orchestrator.planning.options import Options
from orchestrator.planning.plan import Plan
from orchestrator.planning.survey import survey
from orchestrator.review.page_context import NO_WORKER, context, dollars, go, number, subject_of
from orchestrator.scheduling import control, starting
from waves.formats.common.encodings import decode
from waves.passes.order import BEFORE_DRAFTS, passes
from workers.store.db import Session, now
from workers.store.runs import newest_run
from workers.store.tables import Run, RunState

pages = Blueprint("uploads", __name__)

# The options that a form may give. None of them is a path.
_FIELDS = (
    *("to", "from", "model", "editor_model", "fallback_model", "base_url", "price"),
    *("chapters", "book", "encoding", "chapter_pattern", "keep_line", "budget"),
)
# By option. Each has a folder with one file, which keeps its name for the format's sake.
_FILES = ("path", "glossary", "config", "brief")
_KEPT_SECONDS = 24 * 3600


@pages.get("/new")
def new() -> str:
    """With `like`, for more chapters of that run's book. Otherwise the last run is the example."""
    with context().store.reading() as session:
        like = subject_of(session, request.args["like"]) if "like" in request.args else None
        last = newest_run(session)
    values = {"to": "ru", "model": "rehearsal"} | with_defaults({})
    if run := like.run if like else last:
        values = _values_of(Recipe.model_validate(run.recipe))
    if like:
        values |= {"book": like.book, "brief": like.translation.brief}
        # Read in another way, the same chapters would be new ones, and paid for again.
        reading = Reading(**like.run.reading)
        values |= {"encoding": reading.encoding or "", "chapter_pattern": reading.pattern or ""}
    own_knobs = like and (like.run.recipe["chosen"] or like.run.recipe["templates"])
    form: dict[str, object] = {"values": values, "upload": None, "files": {}, "error": None}
    return render_template("new.html", own_knobs=own_knobs, **form)


@pages.post("/new")
@pages.post("/new/<upload>")
def receive(upload: str | None = None) -> ResponseReturnValue:
    if upload is None:
        if not request.files.get("path"):
            raise InputError("choose the book's file")
        _forget_old_uploads()
        upload = secrets.token_hex(8)
        (context().uploads / upload).mkdir(parents=True, mode=0o700)
    folder = _folder(upload)
    for name in _FILES:
        if file := request.files.get(name):
            _keep(folder / name, file)
    shutil.rmtree(folder / "brief", ignore_errors=True)
    if brief := request.form.get("brief", "").strip():
        (folder / "brief").mkdir()
        (folder / "brief" / "brief.txt").write_text(brief, encoding="utf-8-sig", newline="")
    values = {name: request.form.get(name, "").strip() or None for name in _FIELDS}
    return go(url_for(".estimate", upload=upload, **values))  # type: ignore[arg-type]


@pages.get("/new/<upload>")
def estimate(upload: str) -> ResponseReturnValue:
    files = _files(upload)
    brief = decode(files["brief"].read_bytes(), "the brief") if "brief" in files else ""
    form = {"values": {**request.args, "brief": brief}, "upload": upload, "files": files}
    try:
        with context().store.reading() as session:
            plan = survey(session, _options(upload))
        remarks = list(advice(plan))
        if context().own_keys and plan.estimate.jobs:
            for each in passes(plan.recipe):
                if each.asks(plan.recipe):
                    plan.recipe.model(each.role).api_keys()
    except InputError as error:
        return render_template("new.html", error=error, **form), 422
    dearest = plan.estimate_with(redo=True) if plan.undecided else plan.estimate
    budget, spent = plan.options.budget, plan.resumed.spent if plan.resumed else 0
    return render_template(
        "estimate.html",
        plan=plan,
        remarks=remarks,
        dearest=dearest,
        cap=spent + suggested_cap(dearest.cost) if budget is None else budget,
        signoff=number("signoff", not plan.resumed or plan.resumed.signoff),
        reads=any(each.calls for each in plan.estimate.passes if each.name in BEFORE_DRAFTS),
        no_worker=None if context().has_worker() else NO_WORKER,
        **form,
    )


@pages.post("/new/<upload>/start")
def start(upload: str) -> ResponseReturnValue:
    """The options are in the address, so what starts is what was estimated."""
    context().require_worker()
    form = request.form
    budget = dollars("budget") or abort(400, "Give a budget.")
    options = _options(upload, budget=budget, redo=form.get("redo"), signoff="signoff" in form)

    def approve(plan: Plan) -> Plan:
        warned = _options(upload).budget == options.budget
        if plan.estimate.cost > (options.budget or 0) and not warned:
            # Back to the estimate, once, which then says how many chapters would fit.
            chosen = {
                "budget": budget,
                "signoff": int("signoff" in form),
                "redo": options.redo or "",
            }
            query = urlencode({**request.args, **chosen})
            abort(go(f"{url_for('.estimate', upload=upload)}?{query}"))
        # The estimate has shown the price and the hours, and the budget is always given.
        plan = settle_terms(plan, agrees=lambda question: True, check_models=False)
        plan.options = plan.options.model_copy(update={"output": None})
        return plan

    run = starting.start(context().store, options, approve, _attend)
    if run.state == RunState.RUNNING and not run.private:
        context().dispatch(run)
    return go(url_for("runs.overview", run_id=run.id))


def _attend(session: Session, run: Run) -> None:
    """A run that is at work stays with the command that watches it."""
    if (run.watched_until or 0) < now(session):
        control.attend(session, run, watched=False)


def _values_of(recipe: Recipe) -> dict[str, str]:
    values = {"to": recipe.target, "model": str(recipe.draft)}
    if recipe.editor != recipe.draft:
        values["editor_model"] = str(recipe.editor)
    if recipe.fallback:
        values["fallback_model"] = str(recipe.fallback)
    models = filter(None, (recipe.draft, recipe.editor, recipe.fallback))
    served = next((model for model in models if model.provider == CUSTOM), recipe.draft)
    # The next model after a rehearsal is likely a real one, which must not get its address.
    if served.base_url and not served.profile.pretend:
        values["base_url"] = served.base_url
    if served.provider == CUSTOM:
        price = served.price
        values["price"] = ",".join(str(usd(n)) for n in (price.input, price.cached, price.output))
    return values


def _options(upload: str, **more: object) -> Options:
    given = {name: request.args.get(name) or None for name in _FIELDS}
    return Options.parse({**given, **_files(upload), **more})


def _folder(upload: str) -> Path:
    folder = context().uploads / upload
    if not (upload.isalnum() and len(upload) < 99 and folder.is_dir()):
        abort(404, "An upload is kept for a day, and this one is gone. Add the book again.")
    return folder


def _files(upload: str) -> dict[str, Path]:
    folder = _folder(upload)
    return {name: file for name in _FILES for file in (folder / name).glob("*")}


def _keep(folder: Path, file: FileStorage) -> None:
    name = str(file.filename).replace("\\", "/").rpartition("/")[2]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        file.save(folder / name)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"cannot keep a file called {name[:80]!r}: {cause}") from None


def _forget_old_uploads() -> None:
    for folder in context().uploads.glob("*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(folder)
