"""A book's own page."""

from flask import Blueprint, render_template

from orchestrator.review.page_context import BOOK, book_subject, context
from workers.store.runs import runs_with_ranges, spent_on

pages = Blueprint("books", __name__)


@pages.get(BOOK)
def book(book_id: int) -> str:
    with context().store.reading() as session:
        subject = book_subject(session, book_id)
        return render_template(
            "book.html",
            subject=subject,
            spent=spent_on(session, book_id),
            runs=runs_with_ranges(session, book_id),
        )
