"""The changes that finished text has yet to follow: their price, and the ways to go on or back."""

from functools import lru_cache

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from config.errors import InputError
from orchestrator.books import renames, undoing
from orchestrator.planning.following import Following, following
from orchestrator.review.amending import amend
from orchestrator.review.page_context import context, go, subject_of
from orchestrator.review.run_pages import resume
from orchestrator.review.wording import _, ngettext
from waves.sheet.facts import forms_of_address
from workers.store.amendments import followed_by, pending
from workers.store.db import Session, Store
from workers.store.tables import FINISHED, Run, RunState

pages = Blueprint("price", __name__, url_prefix="/runs/<run_id>/price")

_MOST_PLACES = 10


@pages.get("")
def screen(run_id: str) -> ResponseReturnValue:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        last = subject.opened(session).run
        if last.id != run_id:
            return go(url_for("price.screen", run_id=last.id))
        if last.state == RunState.RUNNING:
            return go(url_for("runs.overview", run_id=run_id))
        changes = pending(session, last)
        work = _following(
            context().store, run_id, subject.translation.bank_version, last.resumed_at
        )
        own_text = work.corrected and renames.renamed_terms(session, changes)
        page = {"changes": changes, "work": work, "estimate": work.estimate, "own_text": own_text}
        forms = forms_of_address(subject.pair.target)
        return render_template("price.html", subject=subject, forms=forms, **page)


@lru_cache(maxsize=4)
def _following(store: Store, run_id: str, version: int, resumed_at: float) -> Following:
    with store.reading() as session:
        return following(session, session.get_one(Run, run_id))


@pages.post("")
def update(run_id: str) -> Response:
    if request.form.get("own_text"):
        context().require_worker()
        _respell(run_id)
    return resume(run_id)


@pages.post("/own-text")
def own_text(run_id: str) -> Response:
    """For a person who left the box empty, and has seen where the old name remains."""
    _respell(run_id)
    return go(url_for("runs.overview", run_id=run_id))


def _respell(run_id: str) -> None:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        last = subject.opened(session).run
        ended = subject.run.state in FINISHED
        changes = followed_by(session, subject.run) if ended else pending(session, last)
        terms = renames.renamed_terms(session, changes)
    done = renames.respell_own_text(context().store, last, terms)
    flash(
        ngettext(
            "Respelt in %(num)d paragraph of your own text.",
            "Respelt in %(num)d paragraphs of your own text.",
            done,
        )
    )


@pages.post("/discard")
def discard(run_id: str) -> Response:
    """Only those that the person saw."""

    def change(session: Session, last: Run) -> bool:
        seen = request.form.getlist("change", int)
        if not (chosen := [each for each in pending(session, last) if each.id in seen]):
            raise InputError(_("that change no longer waits"))
        for each in reversed(chosen):
            undoing.undo(session, last, each)
        return bool(pending(session, last))

    more, last_id = amend(run_id, change)
    address = url_for("price.screen" if more else "desk.terms", run_id=last_id)
    return go(address, _("Discarded. The text stays as it was."))


@pages.app_template_global()
def old_names_left(run: Run) -> renames.OldNames | None:
    if run.state not in FINISHED:
        return None
    with context().store.reading() as session:
        return renames.old_names_left(session, run, _MOST_PLACES)
