"""What needs attention in a whole book, a page at a time, and a run's figures on request."""

from itertools import islice
from pathlib import Path

from flask import Blueprint, render_template, request

from orchestrator.books import report as reports
from orchestrator.books.report.flagged import flagged_in_book
from orchestrator.review.page_context import context, start_of_page, subject_of
from workers.store.book_flags import counts_by_name
from workers.store.book_totals import totals
from workers.store.terms import count_disputed

# The report's own file has templates that the page shares.
pages = Blueprint("report", __name__, template_folder=Path(reports.__file__).parent)
pages.record_once(lambda state: state.app.jinja_env.filters.update(reports.FILTERS))

_PARAGRAPHS_A_PAGE = 30


@pages.get("/runs/<run_id>/report")
def report(run_id: str) -> str:
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        book = subject.opened(session)
        counts = counts_by_name(session, book.translation.id)
        kind = request.args.get("kind") if request.args.get("kind") in counts else None
        found = flagged_in_book(session, book, kind, *start_of_page(session, subject))
        shown = list(islice(found, _PARAGRAPHS_A_PAGE + 1)) if counts else []
        standing = totals(session, book.translation), count_disputed(session, book.translation.id)
    asked = "figures" in request.args
    return render_template(
        "report.html",
        subject=subject,
        totals=standing[0],
        disputed=standing[1],
        counts=counts,
        kind=kind,
        shown=shown[:_PARAGRAPHS_A_PAGE],
        following=next(iter(shown[_PARAGRAPHS_A_PAGE:]), None),
        # They take every chapter and call of the run.
        figures=reports.build_report(context().store, subject.run) if asked else None,
    )
