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
from config.plurals import count
from orchestrator.files.inputs import MOST_BOOK_BYTES
from orchestrator.review import (
    access,
    book_page,
    breaks_page,
    contents_page,
    downloads,
    edits_page,
    estimate_page,
    glossary_page,
    new_book_pages,
    posting_page,
    price_page,
    reader_page,
    redo_page,
    replace_page,
    report_page,
    run_pages,
    search_page,
    selection_page,
    sheet_page,
    wording,
)
from orchestrator.review.chapter_links import chapter_address, chapter_name
from orchestrator.review.highlights import abridged, highlighted, with_marks
from orchestrator.review.page_context import PageContext, go, in_place
from orchestrator.review.wording import _, message
from waves.language.marks import plain

# A book, and room for its glossary and its brief.
MOST_REQUEST_BYTES = MOST_BOOK_BYTES + 8 * 2**20
_MOST_FORM_PARTS = 20_000
_LONGEST_MESSAGE = 500
_SPARE_ZEROS = regex.compile(r"(?<=\.\d\d+)0+$")


def create_app(context: PageContext, token: str) -> Flask:
    app = Flask(__name__)
    app.extensions["wavebook"] = context
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    # A book may be pasted, or come as a file for each chapter.
    app.config |= {"MAX_FORM_MEMORY_SIZE": MOST_REQUEST_BYTES, "MAX_FORM_PARTS": _MOST_FORM_PARTS}
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals["most_book_bytes"] = MOST_BOOK_BYTES
    app.jinja_env.filters |= {
        "abridged": abridged,
        "chapter_address": chapter_address,
        "chapter_name": chapter_name,
        "count": lambda number, noun: message(count(number, noun)),
        "dollars": _dollars,
        "duration": lambda seconds: message(duration(seconds)),
        "exact_money": lambda nanos: message(f"${_dollars(nanos)}"),
        "highlighted": highlighted,
        "moment": _moment,
        "money": lambda nanos: message(money.show(nanos)),
        "plain": plain,
        "with_marks": with_marks,
    }
    wording.install(app)
    access.protect(app, token)
    for module in (
        book_page,
        run_pages,
        new_book_pages,
        estimate_page,
        downloads,
        edits_page,
        posting_page,
        glossary_page,
        price_page,
        sheet_page,
        contents_page,
        reader_page,
        breaks_page,
        redo_page,
        selection_page,
        search_page,
        replace_page,
        report_page,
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
    return _problem(_("That did not work"), error, 422)


def _explain(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        limit = _("A book may have at most %(size)d MiB.", size=MOST_BOOK_BYTES >> 20)
        return _problem(_("Too large"), limit, 413)
    return _problem(message(error.name), error.description, error.code or 500)


def _problem(title: str, detail: object, status: int) -> ResponseReturnValue:
    page = render_template("problem.html", title=title, message=detail, back=access.way_back())
    return page, status
