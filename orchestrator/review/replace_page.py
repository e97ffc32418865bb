"""Find and replace in a whole book: the preview, the replacement, its undoing, and the rules."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from config.errors import InputError
from orchestrator.books import replacements, standing_rules
from orchestrator.books.finding import update_index
from orchestrator.books.replacements import Rewording
from orchestrator.review.page_context import context, go, number, subject_of
from orchestrator.review.wording import _, ngettext
from waves.book import digest
from waves.language.marks import plain
from waves.language.spans import divided
from waves.replacing import Rule
from workers.store.replacements import last_replacement

pages = Blueprint("replacing", __name__, url_prefix="/runs/<run_id>/replace")

_PARAGRAPHS_A_PAGE = 30


@pages.get("")
def form(run_id: str) -> str:
    """With a replacement in its address, it is the preview."""
    rule = problem = None
    try:
        rule = _rule() if "replacement" in request.args else None
    except InputError as error:
        problem = error
    found = _preview(run_id, rule) if rule else []
    first = max(number("first"), 0)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        book = subject.opened(session)
        return render_template(
            "replace.html",
            subject=subject,
            rule=rule,
            problem=problem,
            count=len(found),
            seen=_version(found),
            shown=[
                (each, divided(plain(each.before), rule.matches(each.before)))
                for each in found[first : first + _PARAGRAPHS_A_PAGE]
                if rule
            ],
            following=first + _PARAGRAPHS_A_PAGE,
            terms=replacements.terms_touched(session, book, rule) if rule else [],
            last=last_replacement(session, book.translation.id),
            rules=standing_rules.rules(session, book.translation.id),
        )


@pages.post("")
def replace(run_id: str) -> Response:
    rule = _rule()
    found = _preview(run_id, rule)
    _require_seen(_version(found))
    with context().store.reading() as session:
        book = subject_of(session, run_id).opened(session)
    if found or "always" in request.form:
        replacements.replace(context().store, book, rule, found, "always" in request.form)
    said = ngettext("Replaced in %(num)d paragraph.", "Replaced in %(num)d paragraphs.", len(found))
    return go(url_for(".form", run_id=run_id), said if found else None)


@pages.route("/undo", methods=["GET", "POST"])
def undo(run_id: str) -> Response | str:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        book = subject.opened(session)
        found = replacements.preview_undo(session, book)
    seen = f"{found.replacement_id}-{_version(found.restored)}"
    if request.method != "POST":
        return render_template(
            "replace_undo.html", subject=subject, found=found, seen=seen, most=_PARAGRAPHS_A_PAGE
        )
    _require_seen(seen)
    replacements.undo(context().store, book, found)
    count = len(found.restored)
    said = ngettext("Put back %(num)d paragraph.", "Put back %(num)d paragraphs.", count)
    return go(url_for(".form", run_id=run_id), said)


@pages.post("/rules/remove")
def remove_rule(run_id: str) -> Response:
    with context().store.writing() as session:
        translation = subject_of(session, run_id).translation
        standing_rules.remove_rule(session, translation.id, request.form.get("rule", 0, int))
    said = _("The rule is removed. The text that it has changed stays.")
    return go(url_for(".form", run_id=run_id), said)


def _rule() -> Rule:
    given = request.values
    find, replacement = given.get("find", ""), given.get("replacement", "")
    return replacements.checked_rule(find, replacement, "whole_words" in given)


def _preview(run_id: str, rule: Rule) -> list[Rewording]:
    with context().store.reading() as session:
        book = subject_of(session, run_id).opened(session)
    update_index(context().store, book.translation.id)
    with context().store.reading() as session:
        return replacements.preview(session, book, rule)


def _version(found: Sequence[Rewording]) -> str:
    return digest(*(part for each in found for part in (each.key, each.before, each.after)))


def _require_seen(version: str) -> None:
    if request.form.get("seen") != version:
        raise InputError(
            _("The book has changed since the preview, so nothing was done. Look again.")
        )
