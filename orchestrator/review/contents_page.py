"""Ways into the reader: the list of chapters, the next flag, and a quotation's paragraph."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlmodel import Session, col, func, select
from werkzeug import Response

from orchestrator.review.page_context import context, go, number, subject_of
from orchestrator.review.reader_page import to_paragraph
from workers.store.chapters import load_cut
from workers.store.tables import Cut, Flag, Run, RunChapter, Segment

pages = Blueprint("contents", __name__, url_prefix="/runs/<run_id>")

_CHAPTERS_A_PAGE = 30


@pages.get("/chapters")
def chapters(run_id: str) -> ResponseReturnValue:
    first = max(number("first"), 0)
    here = (col(Flag.run_id) == run_id) & (col(Flag.position) == RunChapter.position)
    flags = select(func.count()).select_from(Flag).where(here).scalar_subquery()
    heading = col(Cut.chunks)[0, "segments", 0].as_string()
    query = select(RunChapter, Cut.title, heading, flags).join(Cut)
    query = query.where(RunChapter.run_id == run_id, RunChapter.position >= first)
    query = query.order_by(col(RunChapter.position)).limit(_CHAPTERS_A_PAGE + 1)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        if "number" in request.args:
            return _to_number(session, run_id, number("number"))
        rows = session.exec(query).all()
        headings = subject.texts(session, [key for _, title, key, _ in rows if title])
    page = {"rows": rows, "headings": headings, "first": first, "size": _CHAPTERS_A_PAGE}
    return render_template("contents.html", subject=subject, **page)


@pages.get("/flags")
def next_flag(run_id: str) -> Response:
    """The first flag of the chapters after a position, or the last of those before one."""
    position, index = col(Flag.position), col(Flag.index)
    query = select(position, index).where(Flag.run_id == run_id)
    if "before" in request.args:
        query = query.where(position < number("before")).order_by(position.desc(), index.desc())
    else:
        query = query.where(position > number("after", -1)).order_by(position, index)
    with context().store.reading() as session:
        subject_of(session, run_id)
        found = session.exec(query.limit(1)).first()
    if found:
        return to_paragraph(run_id, *found)
    return go(url_for(".chapters", run_id=run_id), "There are no more flags that way.")


@pages.get("/segments/<key>")
def locate(run_id: str, key: str) -> Response:
    """A term's quotation may come from a chapter that only another run of the book has."""
    with context().store.reading() as session:
        translation = subject_of(session, run_id).translation
        chapter = select(Segment.chapter_key).filter_by(book_id=translation.book_id, key=key)
        cuts = select(Cut.id).filter_by(
            translation_id=translation.id, chapter_key=chapter.scalar_subquery()
        )
        entries = select(RunChapter).join(Run).where(Run.translation_id == translation.id)
        entries = entries.where(col(RunChapter.cut_id).in_(cuts))
        preferred = (col(Run.id) != run_id, col(Run.number).desc())
        for entry in session.exec(entries.order_by(*preferred)).all():
            if (index := load_cut(session, entry.cut_id).positions.get(key)) is not None:
                return to_paragraph(entry.run_id, entry.position, index)
    return abort(404, "The book no longer has that paragraph.")


def _to_number(session: Session, run_id: str, wanted: int) -> Response:
    query = select(func.min(RunChapter.position)).filter_by(run_id=run_id, number=wanted)
    if (position := session.exec(query).one()) is None:
        return go(url_for(".chapters", run_id=run_id), f"This run has no chapter {wanted}.")
    return go(url_for("reader.chapter", run_id=run_id, position=position))
