"""The story sheet's page: one kind of fact at a time, and a person's changes to them."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from config.errors import InputError
from orchestrator.books.sheet import SheetDesk
from orchestrator.planning.amendments import price_of_proposals
from orchestrator.review.access import way_back
from orchestrator.review.amending import amend, source_form, standing
from orchestrator.review.chapter_links import chapter_address
from orchestrator.review.page_context import Subject, context, go, number, subject_of
from orchestrator.review.search_page import phrase_to_find
from orchestrator.review.sheet_entries import entries, handle, people, places
from orchestrator.review.wording import _
from waves.glossary.bank import GENDERS
from waves.language.marks import plain
from waves.language.searching import Phrase
from waves.sheet.facts import PROPOSED, STYLES, About, Fact, forms_of_address
from workers.store import sheet_pages
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.search import segments_with, terms_with
from workers.store.tables import Run

pages = Blueprint("sheet", __name__, url_prefix="/runs/<run_id>/sheet")

# The cast is under the kind of fact that can be added to it.
_KINDS = (About.GENDER, About.NARRATOR, About.ADDRESS, About.REFRAIN, About.STYLE, About.NOTE)
_NAMED = (About.GENDER, About.NARRATOR, About.ADDRESS, About.ALIAS)
_A_PAGE, _MOST_PROPOSALS, _MOST_NAMES = 25, 5, 200


@pages.get("")
def facts(run_id: str) -> str:
    kind = next((each for each in _KINDS if each == request.args.get("kind")), _KINDS[0])
    phrase = phrase_to_find(run_id, text=False)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        proposed = sheet_pages.first_proposals(session, subject.translation.id, _MOST_PROPOSALS)
        return _render(
            "sheet.html",
            subject,
            kinds=_KINDS,
            kind=kind,
            q=phrase.text,
            standing=standing(session, subject),
            proposals=entries(session, subject, proposed),
            **_page(session, subject, kind, phrase),
        )


def _page(session: Session, subject: Subject, kind: About, phrase: Phrase) -> dict[str, Any]:
    """What is shown, and the query that leads to the next page."""
    own = subject.translation
    named = terms_with(session, own.id, phrase, None, _MOST_NAMES) if phrase.text else ()
    names = {name for term in named for name in (term.source, term.entity) if name}
    if kind == About.GENDER:
        start = (number("rank"), number("id")) if "id" in request.args else None
        heads = sheet_pages.cast(
            session, own.id, start, _A_PAGE + 1, names if phrase.text else None
        )
        shown = people(session, subject, heads[:_A_PAGE], not (start or phrase.text))
        more = next(({"rank": term.rank, "id": term.id} for term in heads[_A_PAGE:]), None)
        return {"shown": shown, "following": more}
    first = max(number("first"), 0)
    page = slice(first, first + _A_PAGE + 1)
    found = sheet_pages.facts_of_kind(session, own, kind, page, phrase.text, names)
    listed = entries(session, subject, found[:_A_PAGE])
    if kind != About.NARRATOR:
        listed.sort(key=lambda each: (each.fact.subject, each.fact.other, each.order))
    return {"shown": listed, "following": {"first": first + _A_PAGE} if found[_A_PAGE:] else None}


@pages.get("/quotation")
def quotation(run_id: str) -> Response:
    """Its words may stand far from where the fact begins. They are looked for there first."""
    words = Phrase(request.args.get("q", "")).text
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        chapters, found = (
            places(subject),
            segments_with(session, subject.translation.book_id, [words]),
        )
        having = {key for key, text in found if words in plain(text)}
        keys = (key for key in (request.args.get("since", ""), *chapters) if key in having)
        for _number, chapter in filter(None, map(chapters.get, keys)):
            for index, segment in enumerate(load_cut(session, chapter.cut_id).segments):
                if words in plain(segment.text):
                    return go(chapter_address(chapter, _anchor=f"p{index}"))
    return go(url_for("search.search", run_id=run_id, q=words))


@pages.post("/set")
def set_fact(run_id: str) -> Response:
    """With `fact`, that one is changed."""
    form = request.form
    row = {name: form[name] for name in ("kind", "subject", "listener", "value") if name in form}
    row["from"] = form.get("from", "").strip() or "start"

    def change(session: Session, run: Run) -> None:
        for name in row.keys() & {"subject", "listener"} if row.get("kind") in _NAMED else ():
            row[name] = source_form(session, run, row[name])
        if row.get("kind") == About.NARRATOR and not row.get("subject"):
            row["subject"] = "none"
        desk = SheetDesk(session, run)
        if "fact" in form:
            desk.change(_fact(desk, form["fact"]), row)
        else:
            desk.set(row)

    return _amend(run_id, change, _("The story sheet is changed."))


@pages.post("/remove")
def remove(run_id: str) -> Response:
    def change(session: Session, run: Run) -> None:
        desk = SheetDesk(session, run)
        desk.drop([_fact(desk, request.form["fact"])])

    return _amend(run_id, change, _("It is taken out of the story sheet."))


@pages.get("/proposals/<name>")
def proposal(run_id: str, name: str) -> str:
    """The price is worked out from the whole book, so it has a page of its own."""
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        sheet = subject.sheet()
        found = (fact for fact in sheet.facts if fact.status == PROPOSED and handle(fact) == name)
        fact = next(found, None) or abort(404, _("That proposal has been decided already."))
        held = sheet.at(fact.since, fact.about, fact.subject, fact.other)
        entry, *now = entries(session, subject, [fact, *filter(None, [held])])
        estimate = price_of_proposals(session, subject.opened(session).run, [fact])
    return _render("proposal.html", subject, entry=entry, now=now, estimate=estimate)


@pages.post("/approve")
def approve(run_id: str) -> Response:
    def change(session: Session, run: Run) -> bool:
        desk = SheetDesk(session, run)
        desk.accept([_fact(desk, request.form["fact"])])
        return standing(session, subject_of(session, run_id)).text_waits

    waits, last_id = amend(run_id, change)
    return go(url_for("price.screen" if waits else ".facts", run_id=last_id), _("It is approved."))


def _fact(desk: SheetDesk, name: str) -> Fact:
    if fact := next((each for each in desk.sheet.facts if handle(each) == name), None):
        return fact
    raise InputError(_("that has changed since you opened the page: look again"))


def _amend(run_id: str, change: Callable[[Session, Run], None], said: str) -> Response:
    amend(run_id, change)
    back = way_back() or ""
    return go(back if back and "/sheet/" not in back else url_for(".facts", run_id=run_id), said)


def _render(template: str, subject: Subject, **values: object) -> str:
    forms = forms_of_address(subject.pair.target)
    choices = {"forms": forms, "genders": GENDERS, "styles": STYLES}
    return render_template(template, subject=subject, **choices, **values)
