"""The book and its glossary, made afresh for each request."""

import re
from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, request, send_file

from orchestrator.books.book_export import CHAPTER_FORMATS, render_book, render_chapters
from orchestrator.books.export import Rendered, render
from orchestrator.review.page_context import BOOK, Subject, book_subject, context, subject_of
from orchestrator.review.wording import _
from waves.formats.common.extensions import Format
from workers.store.terms import entry, ranked_terms

pages = Blueprint("downloads", __name__)

BOOK_FORMATS = {
    Format.EPUB: "EPUB",
    Format.FB2: "FB2",
    Format.DOCX: "DOCX",
    Format.MARKDOWN: "Markdown",
    Format.TXT: "TXT",
}
SPLIT_FORMATS = {kind: BOOK_FORMATS.get(kind, kind.name) for kind in CHAPTER_FORMATS}


@pages.get(f"{BOOK}/download")
def chapters(book_id: int) -> Response:
    """The whole book, or the chapters with some numbers: in one file, or split into a ZIP."""
    split, suffix = request.args.get("split"), request.args.get("format", Format.EPUB)
    if suffix not in BOOK_FORMATS or split not in (None, *SPLIT_FORMATS):
        abort(404, _("The book is not written in that format."))
    numbers = request.args.get("numbers", "").strip() or None
    with context().store.reading() as session:
        subject = book_subject(session, book_id)
        book = replace(subject.opened(session), bilingual="bilingual" in request.args)
    part = "." + re.sub(r"[^\d,–-]+", "_", numbers.replace(" ", ""))[:40] if numbers else ""
    name = _name(subject, part + ".bilingual" * book.bilingual + (Format.ZIP if split else suffix))
    if split:
        files = render_chapters(context().store, book, numbers, Format(split))
        return _attachment(_zipped(files), name)
    return _attachment(render_book(context().store, book, name, numbers).data, name)


@pages.get("/runs/<run_id>/book")
def book(run_id: str) -> Response:
    """The run's own file, as `wavebook export` writes it."""
    suffix, bilingual = request.args.get("format", Format.EPUB), "bilingual" in request.args
    if suffix not in BOOK_FORMATS:
        abort(404, _("The book is not written in that format."))
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
    name = _name(subject, ".bilingual" * bilingual + suffix)
    return _attachment(render(context().store, subject.run, name, bilingual).data, name)


@pages.get("/runs/<run_id>/glossary.<any(csv, xlsx, json):suffix>")
def glossary(run_id: str, suffix: str) -> Response:
    from waves.glossary.files import write_glossary

    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        terms = [entry(row) for row in ranked_terms(session, subject.translation.id)]
    return _attachment(write_glossary(terms, f".{suffix}"), _name(subject, f".glossary.{suffix}"))


def _name(subject: Subject, ending: str) -> str:
    stem = "".join(c if c.isprintable() and c not in "/\\" else " " for c in subject.book)
    translation = subject.translation
    return f"{stem}.{translation.language}{'.rehearsal' * translation.rehearsal}{ending}"


def _zipped(files: Mapping[str, Rendered]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file.data)
    return buffer.getvalue()


def _attachment(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)
