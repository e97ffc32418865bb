"""The glossary page: the terms in the order for reviewing, and a person's changes to them."""

from collections.abc import Callable, Mapping, Sequence

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from config.errors import InputError
from orchestrator.books import glossary, undoing
from orchestrator.books.glossary_import import GlossaryImport, plan_import
from orchestrator.review.access import way_back
from orchestrator.review.amending import amend, source_form, standing
from orchestrator.review.page_context import (
    LARGEST_NUMBER,
    Subject,
    context,
    go,
    in_place,
    number,
    subject_of,
)
from orchestrator.review.search_page import phrase_to_find
from orchestrator.review.term_cards import cards_of, other_names
from orchestrator.review.upload_folder import Upload
from orchestrator.review.wording import _
from waves.glossary import bank
from workers.store.db import Session
from workers.store.search import terms_with
from workers.store.tables import Amendment, Run, Term
from workers.store.terms import load_terms, term_row

pages = Blueprint("desk", __name__, url_prefix="/runs/<run_id>/glossary")

_TERMS_A_PAGE = 25


@pages.get("")
def terms(run_id: str) -> str:
    phrase = phrase_to_find(run_id, text=False)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        start = (number("rank"), number("id")) if "id" in request.args else None
        rows = terms_with(session, subject.translation.id, phrase, start, _TERMS_A_PAGE + 1)
        following = rows[_TERMS_A_PAGE] if len(rows) > _TERMS_A_PAGE else None
        shown = rows[:_TERMS_A_PAGE]
        return _render("glossary.html", session, subject, shown, q=phrase.text, following=following)


@pages.post("/set")
def set_term(run_id: str) -> ResponseReturnValue:
    form = request.form
    source, target = form["source"].strip(), form.get("rival") or form["target"]

    def change(session: Session, run: Run) -> str:
        stored = next(iter(load_terms(session, run.translation_id, source=source)), None)
        if stored and stored.target not in (form.get("was_target"), target):
            said = _(
                "the glossary now has %(source)s as %(target)s: look again",
                source=source,
                target=stored.target,
            )
            raise InputError(said)
        glossary.set_term(session, run, source, target, **_chosen(form, stored))
        return _("%(source)s is %(target)s.", source=source, target=target)

    return _amend(run_id, change)


def _chosen(form: Mapping[str, str], stored: bank.Term | None) -> dict[str, str]:
    """Only what the person has changed is set: an alias's card may have changed the rest."""
    # "Add a term" shows no stored kind, so the one that it starts with is no choice.
    shown = {"was_kind": bank.KINDS[0]} if stored else {}
    given = (name for name in ("gender", "kind", "note") if name in form)
    facts = {n: form[n] for n in given if form[n] != form.get(f"was_{n}", shown.get(f"was_{n}"))}
    # A gender makes a person of a term that has no kind, but not of a sword or a sect.
    if stored and stored.kind != bank.Term.kind and "gender" in facts:
        facts.setdefault("kind", stored.kind)
    return facts


@pages.post("/merge")
def merge(run_id: str) -> ResponseReturnValue:
    source, gender = request.form["source"], request.form.get("gender")
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        own = subject.translation.id
        into = source_form(session, subject.run, request.form["into"], besides=source)
        both = [term for name in (source, into) for term in load_terms(session, own, source=name)]
        if len({term.gender for term in both} - {None}) > 1 and not gender:
            template = "cards.html" if in_place() else "glossary.html"
            rows = [term_row(session, own, source)]
            return _render(template, session, subject, rows, q=source, following=None, clash=both)

    def change(session: Session, run: Run) -> str:
        glossary.merge(session, run, source, into, gender)
        return _("%(source)s and %(other)s are now one.", source=source, other=into)

    return _amend(run_id, change)


@pages.post("/split")
def split(run_id: str) -> ResponseReturnValue:
    def change(session: Session, run: Run) -> str:
        undoing.split_off(session, run, request.form["source"])
        return _("%(source)s is split off.", source=request.form["source"])

    return _amend(run_id, change)


@pages.post("/remove")
def remove(run_id: str) -> ResponseReturnValue:
    def change(session: Session, run: Run) -> str:
        glossary.ignore(session, run, request.form["source"])
        return _("%(source)s is removed.", source=request.form["source"])

    return _amend(run_id, change)


@pages.post("/approve")
def approve_all(run_id: str) -> ResponseReturnValue:
    return _amend(run_id, lambda s, run: _("Approved: %(n)d.", n=glossary.approve(s, run, None)))


@pages.post(f"/undo/<int(max={LARGEST_NUMBER}):change_id>")
def undo(run_id: str, change_id: int) -> ResponseReturnValue:
    """Of a change to the sheet too."""

    def change(session: Session, run: Run) -> str:
        found = session.get(Amendment, change_id)
        if found is None or found.translation_id != run.translation_id:
            raise InputError(_("that change has been undone already"))
        undoing.undo(session, run, found)
        return _("The change is undone.")

    return _amend(run_id, change)


@pages.post("/import")
def import_terms(run_id: str) -> ResponseReturnValue:
    """With `preview`, the file is kept, and comes back as `upload`."""
    upload = Upload(request.form["upload"]) if "upload" in request.form else None
    if upload and (kept := upload.files("glossary")):
        data, name = kept[0].read_bytes(), kept[0].name
    else:
        file = request.files.get("file") or abort(400, _("Choose a glossary file."))
        data, name = file.read(), str(file.filename)
    if "preview" in request.form and not upload:
        with context().store.reading() as session:
            planned = plan_import(session, subject_of(session, run_id).run, data, name)
        file.seek(0)
        (upload := Upload.create()).keep_files("glossary", [file])
        return _import_page(run_id, planned, upload.name)

    def change(session: Session, run: Run) -> GlossaryImport:
        planned = plan_import(session, run, data, name)
        glossary.amend(session, run, planned.changes)
        return planned

    planned, last_id = amend(run_id, change)
    if not upload and (planned.refused or planned.absent):
        return _import_page(last_id, planned, None)
    said = _(
        "Terms read: %(read)d. New or changed: %(changed)d.",
        read=planned.read,
        changed=len(planned.changes),
    )
    return go(url_for(".terms", run_id=last_id), said)


def _import_page(run_id: str, planned: GlossaryImport, upload: str | None) -> str:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
    return render_template("glossary_import.html", subject=subject, plan=planned, upload=upload)


def _amend(run_id: str, change: Callable[[Session, Run], str]) -> ResponseReturnValue:
    said, last_id = amend(run_id, change)
    if not in_place() or "source" not in request.form:
        back = way_back() or ""
        # A question or a preview was the answer to a form, and is no page to go back to.
        if not back or "/glossary/" in back:
            back = url_for(".terms", run_id=run_id)
        return go(back.replace(f"/runs/{run_id}/", f"/runs/{last_id}/"), said)
    with context().store.reading() as session:
        subject = subject_of(session, last_id)
        own, source = subject.translation.id, request.form["source"].strip()
        term = term_row(session, own, source)
        # Those that it was just parted from have changed too.
        names = {t.source for t in other_names(session, [term])[term.id]}
        names.update(request.form.getlist("alias"))
        rows = [term_row(session, own, name) for name in sorted(names - {source})]
        return _render("cards.html", session, subject, [term, *rows])


def _render(
    template: str, session: Session, subject: Subject, rows: Sequence[Term], **more: object
) -> str:
    return render_template(
        template,
        subject=subject,
        cards=cards_of(session, subject, rows),
        standing=standing(session, subject),
        kinds=bank.KINDS,
        genders=(glossary.UNKNOWN, *bank.GENDERS),
        **more,
    )
