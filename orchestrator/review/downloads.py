"""The book, its glossary and its report, made afresh for each request."""

from io import BytesIO

from flask import Blueprint, Response, abort, make_response, request, send_file

from orchestrator.books.export import render
from orchestrator.review.page_context import Subject, context, subject_of
from waves.formats.common.extensions import Format
from workers.store.terms import entry, ranked_terms

pages = Blueprint("downloads", __name__, url_prefix="/runs/<run_id>")

BOOK_FORMATS = {
    Format.EPUB: "EPUB",
    Format.FB2: "FB2",
    Format.DOCX: "DOCX",
    Format.MARKDOWN: "Markdown",
    Format.TXT: "TXT",
}
# The report is one file with its styles inside. It may do nothing else.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"


@pages.get("/book")
def book(run_id: str) -> Response:
    suffix, bilingual = request.args.get("format", Format.EPUB), "bilingual" in request.args
    if suffix not in BOOK_FORMATS:
        abort(404, "The book is not written in that format.")
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
    name = _name(subject, ".bilingual" * bilingual + suffix)
    return _attachment(render(context().store, subject.run, name, bilingual).data, name)


@pages.get("/glossary.<any(csv, xlsx, json):suffix>")
def glossary(run_id: str, suffix: str) -> Response:
    from waves.glossary.files import write_glossary

    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        terms = [entry(row) for row in ranked_terms(session, subject.translation.id)]
    return _attachment(write_glossary(terms, f".{suffix}"), _name(subject, f".glossary.{suffix}"))


@pages.get("/report")
def report(run_id: str) -> Response:
    from orchestrator.books.report import render_html

    with context().store.reading() as session:
        run = subject_of(session, run_id).run
    response = make_response(render_html(context().store, run))
    response.headers["Content-Security-Policy"] = _REPORT_POLICY
    return response


def _name(subject: Subject, ending: str) -> str:
    stem = "".join(c if c.isprintable() and c not in "/\\" else " " for c in subject.book)
    translation = subject.translation
    return f"{stem}.{translation.language}{'.rehearsal' * translation.rehearsal}{ending}"


def _attachment(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)
