"""Makes a term of the words that are selected in the reader."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from orchestrator.books import glossary
from orchestrator.review.page_context import context, subject_of
from workers.store.runs import last_run
from workers.store.terms import load_terms

pages = Blueprint("selection", __name__)


@pages.post("/runs/<run_id>/selection")
def add_term(run_id: str) -> ResponseReturnValue:
    """Selected words are often declined, so they replace a term's translation only if asked to."""
    source, target = (" ".join(request.form[name].split()) for name in ("source", "target"))
    with context().store.writing() as session:
        subject = subject_of(session, run_id)
        known = next(iter(load_terms(session, subject.translation.id, source=source)), None)
        rival = known if known and known.target not in (target, request.form.get("over")) else None
        if not rival:
            newest = last_run(session, subject.translation.id) or subject.run
            glossary.set_term(session, newest, source, target)
    page = render_template(
        "selection.html", subject=subject, selected=(source, target), rival=rival
    )
    return page, 409 if rival else 200
