"""The glossary page: the terms in the order for reviewing, and a person's changes to them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import regex
from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books import glossary
from orchestrator.books.reopening import TERMS_CHANGED
from orchestrator.review.access import way_back
from orchestrator.review.highlights import Excerpt, excerpts
from orchestrator.review.page_context import Subject, context, go, in_place, number, subject_of
from orchestrator.review.search_page import phrase_to_find
from waves.glossary.bank import GENDERS, KINDS
from workers.store.chapters import source_texts
from workers.store.db import Session
from workers.store.runs import last_run
from workers.store.search import terms_with
from workers.store.tables import Run, Term
from workers.store.terms import count_disputed, load_terms, rows_of_entities, term_row

pages = Blueprint("desk", __name__, url_prefix="/runs/<run_id>/glossary")

_TERMS_A_PAGE = 25
_QUOTATIONS = 3
_ENDING = r"\p{Ll}{0,4}"


@dataclass(frozen=True)
class Card:
    term: Term
    aliases: Sequence[Term]
    # A segment's key, its source and its translation.
    quotations: Sequence[tuple[str, Excerpt, Excerpt]]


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
    # Only what the person has changed is set: an alias's card may have changed the rest.
    facts = {name: form[name] for name in ("gender", "kind", "note") if name in form}
    facts = {name: value for name, value in facts.items() if value != form.get(f"was_{name}")}
    source, target = form["source"].strip(), form.get("rival") or form["target"]

    def change(session: Session, run: Run) -> str:
        stored = load_terms(session, run.translation_id, source=source)
        if stored and stored[0].target not in (form.get("was_target"), target):
            raise InputError(f"the glossary now has {source} as {stored[0].target}: look again")
        glossary.set_term(session, run, source, target, **facts)
        return f"{source} is {target}."

    return _amend(run_id, change)


@pages.post("/merge")
def merge(run_id: str) -> ResponseReturnValue:
    source, into = request.form["source"], request.form["into"].strip()

    def change(session: Session, run: Run) -> str:
        # The translation is easier to type, and will do if only one entity has it.
        spelt = load_terms(session, run.translation_id, target=into)
        others = {term.entity or term.source for term in spelt if term.source != source}
        glossary.merge(session, run, source, others.pop() if len(others) == 1 else into)
        return f"{source} and {into} are now one."

    return _amend(run_id, change)


@pages.post("/split")
def split(run_id: str) -> ResponseReturnValue:
    def change(session: Session, run: Run) -> str:
        glossary.split(session, run, request.form["source"])
        return f"{request.form['source']} now stands alone."

    return _amend(run_id, change)


@pages.post("/remove")
def remove(run_id: str) -> ResponseReturnValue:
    def change(session: Session, run: Run) -> str:
        glossary.ignore(session, run, request.form["source"])
        return f"{request.form['source']} is removed. Adding it again brings it back."

    return _amend(run_id, change)


@pages.post("/approve")
def approve_all(run_id: str) -> ResponseReturnValue:
    return _amend(run_id, lambda session, run: f"Approved: {glossary.approve(session, run, None)}.")


@pages.post("/import")
def import_terms(run_id: str) -> ResponseReturnValue:
    from waves.glossary.files import read_glossary

    file = request.files.get("file") or abort(400, "Choose a glossary file.")
    data = file.read()

    def change(session: Session, run: Run) -> str:
        recipe = Recipe.model_validate(run.recipe)
        seed = read_glossary(data, str(file.filename), recipe.pair)
        glossary.check_seed(seed, recipe)
        changes = glossary.seeded(load_terms(session, run.translation_id), seed)
        glossary.amend(session, run, changes)
        return f"Terms read: {len(seed)}. New or changed: {len(changes)}."

    return _amend(run_id, change)


def _amend(run_id: str, change: Callable[[Session, Run], str]) -> str | Response:
    with context().store.writing() as session:
        named = subject_of(session, run_id).run
        said = change(session, last_run(session, named.translation_id) or named)
    if not in_place():
        return go(way_back() or url_for(".terms", run_id=run_id), said)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        term = term_row(session, subject.translation.id, request.form["source"])
        return _render("cards.html", session, subject, [term, *_aliases(session, [term])[term.id]])


def _render(
    template: str, session: Session, subject: Subject, rows: Sequence[Term], **more: object
) -> str:
    newest = last_run(session, subject.translation.id) or subject.run
    return render_template(
        template,
        subject=subject,
        cards=_cards(session, subject, rows),
        newest=newest,
        terms_changed=newest.reason == TERMS_CHANGED,
        disputes=count_disputed(session, newest.translation_id),
        kinds=KINDS,
        genders=(glossary.UNKNOWN, *GENDERS),
        **more,
    )


def _cards(session: Session, subject: Subject, rows: Sequence[Term]) -> list[Card]:
    keys = [key for term in rows for key in term.evidence[:_QUOTATIONS]]
    sources = source_texts(session, subject.translation.book_id, keys)
    texts, aliases = subject.texts(session, keys), _aliases(session, rows)
    cards = []
    for term in rows:
        spellings = {term.target, *term.former, *(spelling for spelling, _ in term.votes)}
        source, target = regex.compile(regex.escape(term.source)), _any_form(spellings)
        quotations = [
            (key, *excerpts(sources[key], texts.get(key, ""), source, target))
            for key in term.evidence[:_QUOTATIONS]
            if key in sources
        ]
        cards.append(Card(term, aliases[term.id], quotations))
    return cards


def _any_form(spellings: set[str]) -> regex.Pattern[str]:
    """Loose about endings. It only highlights, and real inflection would slow the page."""
    stems = (
        " ".join(regex.escape(word[: max(len(word) - 2, 4)]) + _ENDING for word in spelling.split())
        for spelling in sorted(spellings, key=len, reverse=True)
    )
    return regex.compile(rf"(?<!\p{{Cased}})(?:{'|'.join(stems)})", regex.IGNORECASE)


def _aliases(session: Session, rows: Sequence[Term]) -> dict[int, list[Term]]:
    """By each term's id: the other names of its entity."""
    entities = defaultdict(list)
    if rows:
        named = {term.entity for term in rows} - {""}
        for term in rows_of_entities(session, rows[0].translation_id, named):
            entities[term.entity].append(term)
    return {term.id: [other for other in entities[term.entity] if other != term] for term in rows}
