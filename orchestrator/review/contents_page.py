"""Ways into the reader: the book's contents, the next flag, and a quotation's paragraph."""

import re

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from orchestrator.review.chapter_links import chapter_address
from orchestrator.review.page_context import Subject, context, go, number, subject_of
from orchestrator.review.reader_page import to_paragraph
from orchestrator.review.wording import _
from workers.store import book_pages, contents
from workers.store.book_contents import Listed
from workers.store.chapters import load_cut
from workers.store.db import Session

pages = Blueprint("contents", __name__, url_prefix="/runs/<run_id>")

_CHAPTERS_A_PAGE = 30
_NUMBER = re.compile(r"\s*(?:(\d{1,9})\s*[:.,\s]\s*)?(\d{1,9})\s*")


@pages.get("/chapters")
def chapters(run_id: str) -> ResponseReturnValue:
    """`rank` and `go` count through the book, and `first` and `number` through the run."""
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        if "go" in request.args:
            return _to_number(session, subject, request.args["go"])
        if "number" in request.args:
            if (position := contents.position_of(session, run_id, number("number"))) is None:
                return _to_number(session, subject, request.args["number"])
            return go(url_for("reader.chapter", run_id=run_id, position=position))
        book = subject.translation.id
        rank = _rank(session, subject, "first", max(number("rank"), 0))
        rows = book_pages.listed_after(session, book, rank - 1, _CHAPTERS_A_PAGE + 1)
        later = rows.pop().rank if len(rows) > _CHAPTERS_A_PAGE else None
        return _show(session, subject, rows, rank, later)


@pages.get("/latest")
def latest(run_id: str) -> Response:
    """The last page of the contents."""
    with context().store.reading() as session:
        book = subject_of(session, run_id).translation.id
        rows = book_pages.listed_before(session, book, None, _CHAPTERS_A_PAGE)
    return go(url_for(".chapters", run_id=run_id, rank=rows[-1].rank if rows else None))


@pages.get("/flags")
def next_flag(run_id: str) -> Response:
    """The book's first flag after the run's chapter at a position, or its last before that."""
    backwards = "before" in request.args
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        rank = _rank(session, subject, "before" if backwards else "after", -1)
        found = book_pages.nearest_flag(session, subject.translation.id, rank, backwards)
    if found:
        return to_paragraph(found[0].run_id, found[0].position, found[1])
    return go(url_for(".chapters", run_id=run_id), _("There are no more flags that way."))


@pages.get("/segments/<key>")
def locate(run_id: str, key: str) -> Response:
    with context().store.reading() as session:
        translation = subject_of(session, run_id).translation
        for holder in contents.chapters_with_segment(session, translation.book_id, key):
            found = book_pages.listed_by_key(session, translation.id, holder)
            if found and (index := load_cut(session, found.cut_id).positions.get(key)) is not None:
                return to_paragraph(found.run_id, found.position, index)
    return abort(404, _("The book no longer has that paragraph."))


def _rank(session: Session, subject: Subject, name: str, default: int) -> int:
    """Of the run's chapter at the position that the query has under this name."""
    if name not in request.args:
        return default
    found = book_pages.listed_at(session, subject.translation, subject.run.id, number(name))
    return found.rank if found else default


def _to_number(session: Session, subject: Subject, typed: str) -> ResponseReturnValue:
    found = []
    if match := _NUMBER.fullmatch(typed):
        found = book_pages.listed_by_number(session, subject.translation.id, int(match[2]))
        found = [each for each in found if int(match[1] or each.volume) == each.volume]
    if not found:
        message = _("The book has no chapter %(number)s.", number=typed[:20])
        return go(url_for(".chapters", run_id=subject.run.id), message)
    return _show(session, subject, found) if found[1:] else go(chapter_address(found[0]))


def _show(
    session: Session, subject: Subject, rows: list[Listed], rank: int = 0, later: int | None = None
) -> str:
    book = subject.translation.id
    before = book_pages.listed_before(session, book, rank, _CHAPTERS_A_PAGE) if rank else []
    details = book_pages.headings_and_flags(session, book, rows)
    return render_template(
        "contents.html",
        subject=subject,
        rows=[(each, *details[each.key]) for each in rows],
        headings=subject.texts(session, [details[each.key][0] for each in rows if each.title]),
        volumes=any(e.volume > 1 for e in [*rows, *book_pages.listed_before(session, book)]),
        earlier=before[-1].rank if before else None,
        later=later,
    )
