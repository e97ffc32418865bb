"""Ways into the reader: the list of chapters, the next flag, and a quotation's paragraph."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from orchestrator.review.page_context import context, go, number, subject_of
from orchestrator.review.reader_page import to_paragraph
from workers.store import contents
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.flags import first_flag_after, last_flag_before

pages = Blueprint("contents", __name__, url_prefix="/runs/<run_id>")

_CHAPTERS_A_PAGE = 30


@pages.get("/chapters")
def chapters(run_id: str) -> ResponseReturnValue:
    first = max(number("first"), 0)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        if "number" in request.args:
            return _to_number(session, run_id, number("number"))
        rows = contents.list_chapters(session, run_id, first, _CHAPTERS_A_PAGE + 1)
        headings = subject.texts(session, [key for _, title, key, _ in rows if title])
    page = {"rows": rows, "headings": headings, "first": first, "size": _CHAPTERS_A_PAGE}
    return render_template("contents.html", subject=subject, **page)


@pages.get("/flags")
def next_flag(run_id: str) -> Response:
    """The first flag of the chapters after a position, or the last of those before one."""
    with context().store.reading() as session:
        subject_of(session, run_id)
        if "before" in request.args:
            found = last_flag_before(session, run_id, number("before"))
        else:
            found = first_flag_after(session, run_id, number("after", -1))
    if found:
        return to_paragraph(run_id, *found)
    return go(url_for(".chapters", run_id=run_id), "There are no more flags that way.")


@pages.get("/segments/<key>")
def locate(run_id: str, key: str) -> Response:
    """A term's quotation may come from a chapter that only another run of the book has."""
    with context().store.reading() as session:
        translation = subject_of(session, run_id).translation
        for entry in contents.entries_with_segment(session, translation, key, run_id):
            if (index := load_cut(session, entry.cut_id).positions.get(key)) is not None:
                return to_paragraph(entry.run_id, entry.position, index)
    return abort(404, "The book no longer has that paragraph.")


def _to_number(session: Session, run_id: str, wanted: int) -> Response:
    if (position := contents.position_of(session, run_id, wanted)) is None:
        return go(url_for(".chapters", run_id=run_id), f"This run has no chapter {wanted}.")
    return go(url_for("reader.chapter", run_id=run_id, position=position))
