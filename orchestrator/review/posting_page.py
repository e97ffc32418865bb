"""A chapter ready to paste into a site."""

from flask import Blueprint, Response, abort, make_response, render_template

from orchestrator.books.book_export import ready_to_post
from orchestrator.review.access import POLICY
from orchestrator.review.chapter_links import neighbours
from orchestrator.review.page_context import LARGEST_NUMBER, context, subject_of
from orchestrator.review.wording import _
from workers.store.book_pages import listed_at

pages = Blueprint("posting", __name__)


@pages.get(f"/runs/<run_id>/chapters/<int(max={LARGEST_NUMBER}):position>/copy")
def copy(run_id: str, position: int) -> Response:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        if (listed := listed_at(session, subject.translation, run_id, position)) is None:
            abort(404, _("The book has no such chapter."))
        book, around = subject.opened(session), neighbours(session, subject.translation.id, listed)
    texts = ready_to_post(context().store, book, listed)
    response = make_response(
        render_template("copy.html", subject=subject, listed=listed, around=around, texts=texts)
    )
    # The chapter has its pictures inside it.
    response.headers["Content-Security-Policy"] = POLICY.replace("img-src", "img-src data:")
    return response
