"""Puts the page together: its views, how they write values, and what they say to bad input."""

from datetime import UTC, datetime

import regex
from flask import Flask, flash, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from config import money
from config.durations import duration
from config.errors import InputError
from config.languages import language
from config.plurals import count
from orchestrator.files.inputs import MOST_BOOK_BYTES
from orchestrator.review import (
    access,
    book_page,
    breaks_page,
    contents_page,
    downloads,
    edits_page,
    glossary_page,
    new_book_pages,
    posting_page,
    reader_page,
    redo_page,
    run_pages,
    search_page,
    selection_page,
    wording,
)
from orchestrator.review.chapter_links import chapter_address, chapter_name
from orchestrator.review.highlights import abridged, highlighted, with_marks
from orchestrator.review.page_context import PageContext, go, in_place
from waves.language.marks import plain

# A book, and room for its glossary and its brief.
MOST_REQUEST_BYTES = MOST_BOOK_BYTES + 8 * 2**20
_LONGEST_MESSAGE = 500
_SPARE_ZEROS = regex.compile(r"(?<=\.\d\d+)0+$")


def create_app(context: PageContext, token: str) -> Flask:
    app = Flask(__name__)
    app.extensions["wavebook"] = context
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    app.config["MAX_FORM_MEMORY_SIZE"] = MOST_REQUEST_BYTES
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals["most_book_bytes"] = MOST_BOOK_BYTES
    app.jinja_env.filters |= {
        "abridged": abridged,
        "chapter_address": chapter_address,
        "chapter_name": chapter_name,
        "count": count,
        "dollars": _dollars,
        "duration": duration,
        "highlighted": highlighted,
        "language": language,
        "moment": _moment,
        "money": money.show,
        "plain": plain,
        "with_marks": with_marks,
    }
    wording.install(app)
    access.protect(app, token)
    for module in (
        book_page,
        run_pages,
        new_book_pages,
        downloads,
        edits_page,
        posting_page,
        glossary_page,
        contents_page,
        reader_page,
        breaks_page,
        redo_page,
        selection_page,
        search_page,
    ):
        app.register_blueprint(module.pages)
    app.register_error_handler(InputError, _refuse)
    app.register_error_handler(HTTPException, _explain)
    return app


def _dollars(nanos: int) -> str:
    """As a form's field takes it."""
    return _SPARE_ZEROS.sub("", f"{money.usd(nanos):.9f}")


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _refuse(error: InputError) -> ResponseReturnValue:
    back = access.way_back()
    if request.method == "POST" and back and not in_place():
        # It travels in the cookie.
        flash(wording.sentence(error)[:_LONGEST_MESSAGE], "error")
        return go(back)
    return _problem("That did not work", error, 422)


def _explain(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        return _problem("Too large", f"a book may have at most {MOST_BOOK_BYTES >> 20} MiB", 413)
    return _problem(error.name, error.description, error.code or 500)


def _problem(title: str, message: object, status: int) -> ResponseReturnValue:
    page = render_template("problem.html", title=title, message=message, back=access.way_back())
    return page, status
