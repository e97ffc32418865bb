"""The reader: a chapter beside its source, with its flags, its changes and a way to correct it."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from config.errors import InputError
from orchestrator.books import corrections, dismissals, paragraph_breaks
from orchestrator.review.chapter_links import chapter_address, neighbours
from orchestrator.review.page_context import (
    LARGEST_NUMBER,
    Subject,
    context,
    go,
    in_place,
    number,
    subject_of,
)
from orchestrator.review.reader_rows import chapter_rows
from orchestrator.review.revision_steps import Piece, steps
from orchestrator.review.wording import _
from waves.book import Chapter
from waves.language.searching import Phrase
from workers.store.book_contents import Listed
from workers.store.book_pages import listed_at
from workers.store.chapters import load_cut
from workers.store.contents import entry_at, entry_of_cut
from workers.store.db import Session
from workers.store.run_jobs import chapter_notes
from workers.store.runs import last_run
from workers.store.tables import PERSON, RunChapter

pages = Blueprint("reader", __name__, url_prefix="/runs/<run_id>")

CHAPTER = f"/chapters/<int(max={LARGEST_NUMBER}):position>"
# What can be open in a row. The address has its name, with the row's index.
_TOOLS = ("edit", "breaks")


@dataclass(frozen=True)
class Typed:
    """A correction that was not saved. It is shown again, so that it is not lost."""

    text: str
    error: InputError
    conflict: bool

    def over(self, present: str | None) -> list[Piece]:
        """What saving it would do to the text that is there."""
        history = [(PERSON, present or ""), (PERSON, corrections.tidied(self.text))]
        return [piece for step in steps(history) for piece in step.pieces]


@dataclass(frozen=True)
class Reading:
    """The chapter that an address names."""

    subject: Subject
    entry: RunChapter
    chapter: Chapter
    listed: Listed


@pages.get(CHAPTER)
def chapter(run_id: str, position: int) -> ResponseReturnValue:
    """The address of a chapter that a later run has taken over leads on to today's text."""
    tool = next((name for name in _TOOLS if name in request.args), None)
    index = number(tool, -1) if tool else -1
    with context().store.reading() as session:
        reading = find(session, run_id, position, index)
    today = reading.listed
    if (today.run_id, today.position) != (run_id, position) and not in_place():
        # A paragraph's index holds only within one version of the chapter.
        same = reading.entry.cut_id == today.cut_id
        query = urlencode({k: v for k, v in request.args.items() if same or k not in _TOOLS})
        return go(chapter_address(today) + f"?{query}" * bool(query))
    return show(reading, index, tool if index >= 0 else None)


@pages.get(f"{CHAPTER}/<int:index>")
def paragraph(run_id: str, position: int, index: int) -> ResponseReturnValue:
    """Where closing the editor leads, with or without the script."""
    if not in_place():
        return to_paragraph(run_id, position, index)
    with context().store.reading() as session:
        reading = find(session, run_id, position, index)
    return show(reading, index)


@pages.post(f"{CHAPTER}/<int:index>")
def correct(run_id: str, position: int, index: int) -> ResponseReturnValue:
    store, form = context().store, request.form
    with store.reading() as session:
        reading = find(session, run_id, position, index)
    run, sheet = reading.subject.run, reading.subject.sheet()
    # An Undo button carries the text that it would leave.
    text = form.get("undone") or form["text"]
    try:
        corrections.correct(store, run, reading.entry, index, text, form["seen"], sheet)
    except InputError as error:
        typed = Typed(text, error, isinstance(error, corrections.Conflict))
        return show(reading, index, "edit", typed=typed), 409 if typed.conflict else 422
    return paragraph(run_id, position, index)


@pages.post(f"{CHAPTER}/<int:index>/dismiss")
def dismiss(run_id: str, position: int, index: int) -> ResponseReturnValue:
    seen = request.form["flags"].split() if "flags" in request.form else None
    with context().store.writing() as session:
        reading = find(session, run_id, position, index)
        cleared = dismissals.dismiss(session, reading.subject.run, reading.entry, index, seen)
    if cleared:
        return paragraph(run_id, position, index)
    return show(reading, index, unseen=True), 409


def to_paragraph(run_id: str, position: int, index: int, **query: Any) -> Response:
    query |= {name: request.args.get(name) for name in ("changes", "q")}
    address = url_for("reader.chapter", run_id=run_id, position=position, **query)
    return go(f"{address}#p{index}")


def find(session: Session, run_id: str, position: int, index: int) -> Reading:
    """A page that was left open acts on today's text, unless the chapter's source has changed."""
    subject, entry = subject_of(session, run_id), entry_at(session, run_id, position)
    listed = listed_at(session, subject.translation, run_id, position)
    if not (entry and listed) or index >= len((found := load_cut(session, entry.cut_id)).segments):
        abort(404, _("This run has no such chapter or paragraph."))
    if listed.run_id != run_id and listed.cut_id == entry.cut_id:
        subject = subject_of(session, listed.run_id)
        entry = session.get_one(RunChapter, (listed.run_id, listed.position))
    return Reading(subject, entry, found, listed)


def show(
    reading: Reading,
    index: int,
    tool: str | None = None,
    *,
    typed: Typed | None = None,
    unseen: bool = False,
    every_row: bool = False,
) -> str:
    """The chapter, or for the script only the row at `index`, which has `tool` open.

    With `unseen`, that row has flags that were not on the page from which it was dismissed.
    """
    subject, entry, found = reading.subject, reading.entry, reading.chapter
    changes, phrase = request.args.get("changes") or None, Phrase(request.args.get("q", ""))
    with context().store.reading() as session:
        rows = chapter_rows(session, subject.run, entry, found)
        around = None if in_place() else neighbours(session, subject.translation.id, reading.listed)
        newest = last_run(session, subject.translation.id) or subject.run
        redone = entry_of_cut(session, newest.id, entry.cut_id) if newest.redo else None
        notes = chapter_notes(session, subject.translation.id, found.key) if changes else []
        breaks = None
        if tool == "breaks":
            breaks = paragraph_breaks.around(session, subject.run, entry.cut_id, index)
    return render_template(
        "rows.html" if in_place() else "chapter.html",
        subject=subject,
        entry=entry,
        chapter=found,
        listed=reading.listed,
        around=around,
        redo=(newest, redone) if redone else None,
        rows=rows[index : index + 1] if in_place() and not every_row else rows,
        changes=changes,
        notes=notes,
        phrase=phrase.pattern if phrase.text else None,
        opened=rows[index] if tool else None,
        terms=subject.sheet().bank.found_in(rows[index].segment.text) if tool == "edit" else [],
        breaks=breaks,
        typed=typed,
        unseen=rows[index] if unseen else None,
    )
