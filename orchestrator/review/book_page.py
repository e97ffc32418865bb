"""The shelf, a book's own page, and deleting a book."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from orchestrator.books.deleting import delete_book
from orchestrator.books.reopening import TERMS_CHANGED
from orchestrator.books.shelf import added_bilingual
from orchestrator.planning.continuing import is_import
from orchestrator.review.downloads import BOOK_FORMATS, SPLIT_FORMATS
from orchestrator.review.page_context import BOOK, LARGEST_NUMBER, book_subject, context, go, number
from orchestrator.review.wording import _
from workers.store import book_pages
from workers.store.book_totals import past_runs, totals
from workers.store.books import translations
from workers.store.deleting import run_at_work
from workers.store.runs import last_runs, spent_on
from workers.store.spending import by_month
from workers.store.tables import STOPPED
from workers.store.terms import count_disputed

pages = Blueprint("books", __name__)

_RUNS_A_PAGE = 10


@pages.get("/")
def shelf() -> str:
    with context().store.reading() as session:
        books = [
            (
                run,
                name,
                translation,
                totals(session, translation),
                spent_on(session, translation.id),
            )
            for run, name, translation in last_runs(session)
        ]
        return render_template("shelf.html", books=books, months=by_month(session))


@pages.get(BOOK)
def book(book_id: int) -> str:
    before = number("before", LARGEST_NUMBER)
    with context().store.reading() as session:
        subject = book_subject(session, book_id)
        counted = totals(session, subject.translation)
        runs = past_runs(session, subject.translation, before, _RUNS_A_PAGE + 1)
        return render_template(
            "book.html",
            subject=subject,
            totals=counted,
            spent=spent_on(session, book_id),
            stopped=subject.run.state in STOPPED,
            terms_changed=subject.run.reason == TERMS_CHANGED,
            disputes=count_disputed(session, book_id),
            gap=book_pages.first_gap(session, book_id) if counted.gaps else None,
            flag=book_pages.nearest_flag(session, book_id),
            first=book_pages.listed_after(session, book_id),
            last=book_pages.listed_before(session, book_id),
            formats=BOOK_FORMATS,
            chapter_formats=SPLIT_FORMATS,
            bilingual=added_bilingual(subject.translation),
            runs=runs[:_RUNS_A_PAGE],
            imports={each.run.id for each in runs if is_import(session, each.run)},
            more_runs=len(runs) > _RUNS_A_PAGE,
        )


@pages.get(f"{BOOK}/delete")
def ask_to_delete(book_id: int) -> str:
    with context().store.reading() as session:
        subject = book_subject(session, book_id)
        book = subject.opened(session).book
        return render_template(
            "delete.html",
            subject=subject,
            translations=[(each, totals(session, each)) for each in translations(session, book)],
            at_work=run_at_work(session, book),
        )


@pages.post(f"{BOOK}/delete")
def delete(book_id: int) -> Response:
    with context().store.reading() as session:
        name = book_subject(session, book_id).book
    # SQLite gives a deleted book's id to the next, which a page left open would then delete.
    if request.form["name"].split() != name.split():
        abort(409, _("That page was about another book. Nothing was deleted."))
    if delete_book(context().store, name, context().uploads):
        message = _("“%(book)s” is deleted.", book=name)
    else:
        message = _(
            "“%(book)s” is deleted. The database was busy, so its file may keep scraps of text.",
            book=name,
        )
    return go(url_for(".shelf"), message)
