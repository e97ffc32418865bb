"""The reader: a chapter beside its source, with its flags, its changes and a way to correct it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from config.errors import InputError
from orchestrator.books import corrections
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
from orchestrator.review.revision_steps import Step, steps
from waves.book import Chapter, Segment
from workers.store.book_pages import listed_at
from workers.store.chapters import layout, load_cut, revisions
from workers.store.contents import entry_at
from workers.store.db import Session
from workers.store.flags import chapter_flags, dismiss_flags
from workers.store.run_jobs import chapter_notes, failed_drafts
from workers.store.tables import PERSON, Flag, RunChapter

pages = Blueprint("reader", __name__, url_prefix="/runs/<run_id>")

_CHAPTER = f"/chapters/<int(max={LARGEST_NUMBER}):position>"


@dataclass(frozen=True)
class Row:
    index: int
    segment: Segment
    # The author and the text of each revision, with the one that stands last.
    history: Sequence[tuple[str, str]]
    flags: Sequence[Flag]
    # Why its draft failed, if it did.
    fault: str | None
    # Whether the book has it in one paragraph with the row before, and how often reflow split it.
    joined: bool
    splits: int

    @property
    def text(self) -> str | None:
        return self.history[-1][1] if self.history else None

    @property
    def version(self) -> str:
        return corrections.version(self.text)

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.history)


@dataclass(frozen=True)
class Typed:
    """A correction that was not saved. It is shown again, so that it is not lost."""

    text: str
    error: InputError
    conflict: bool


@pages.get(_CHAPTER)
def chapter(run_id: str, position: int) -> ResponseReturnValue:
    """The address of a chapter that a later run has taken over leads on to today's text."""
    with context().store.reading() as session:
        today = listed_at(session, subject_of(session, run_id).translation, run_id, position)
        if today and (today.run_id, today.position) != (run_id, position) and not in_place():
            entry = entry_at(session, run_id, position)
            # A paragraph's index holds only within one version of the chapter.
            same = entry and entry.cut_id == today.cut_id
            query = urlencode({k: v for k, v in request.args.items() if same or k != "edit"})
            return go(chapter_address(today) + f"?{query}" * bool(query))
    return _show(run_id, position, number("edit", -1), editing="edit" in request.args)


@pages.get(f"{_CHAPTER}/<int:index>")
def paragraph(run_id: str, position: int, index: int) -> ResponseReturnValue:
    """Where closing the editor leads, with or without the script."""
    if in_place():
        return _show(run_id, position, index)
    return to_paragraph(run_id, position, index)


@pages.post(f"{_CHAPTER}/<int:index>")
def correct(run_id: str, position: int, index: int) -> ResponseReturnValue:
    store, form = context().store, request.form
    with store.reading() as session:
        subject = subject_of(session, run_id)
        entry, _ = _find(session, run_id, position, index)
    # An Undo button carries the text that it would leave.
    text = form.get("undone") or form["text"]
    try:
        corrections.correct(store, subject.run, entry, index, text, form["seen"], subject.sheet())
    except InputError as error:
        typed = Typed(text, error, isinstance(error, corrections.Conflict))
        return _show(run_id, position, index, True, typed), 409 if typed.conflict else 422
    return paragraph(run_id, position, index)


@pages.post(f"{_CHAPTER}/<int:index>/dismiss")
def dismiss(run_id: str, position: int, index: int) -> ResponseReturnValue:
    with context().store.writing() as session:
        _find(session, run_id, position, index)
        dismiss_flags(session, run_id, position, index)
    return paragraph(run_id, position, index)


def to_paragraph(run_id: str, position: int, index: int) -> Response:
    changes = request.args.get("changes")
    chapter = url_for("reader.chapter", run_id=run_id, position=position, changes=changes)
    return go(f"{chapter}#p{index}")


def _find(session: Session, run_id: str, position: int, index: int) -> tuple[RunChapter, Chapter]:
    entry = entry_at(session, run_id, position) if run_id.isalnum() else None
    if entry is None or index >= len((found := load_cut(session, entry.cut_id)).segments):
        abort(404, "This run has no such chapter or paragraph.")
    return entry, found


def _show(
    run_id: str, position: int, index: int, editing: bool = False, typed: Typed | None = None
) -> str:
    """The chapter, or for the script only the row at `index`."""
    changes = request.args.get("changes") or None
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        entry, found = _find(session, run_id, position, index)
        rows = _rows(session, subject, entry, found)
        listed = listed_at(session, subject.translation, run_id, position)
        if listed is None:
            abort(404, "This run has no such chapter or paragraph.")
        around = None if in_place() else neighbours(session, subject.translation.id, listed)
        notes = chapter_notes(session, subject.translation.id, found.key) if changes else []
    opened = rows[index] if editing and index >= 0 else None
    return render_template(
        "rows.html" if in_place() else "chapter.html",
        subject=subject,
        entry=entry,
        chapter=found,
        listed=listed,
        around=around,
        rows=rows[index : index + 1] if in_place() else rows,
        changes=changes,
        notes=notes,
        opened=opened,
        terms=subject.sheet().bank.found_in(opened.segment.text) if opened else [],
        typed=typed,
    )


def _rows(session: Session, subject: Subject, entry: RunChapter, found: Chapter) -> list[Row]:
    run = subject.run
    histories, flags = defaultdict(list), defaultdict(list)
    for key, author, text in sorted(revisions(session, run, found.key), key=_by_a_person):
        histories[key].append((author, text))
    for flag in chapter_flags(session, run.id, entry.position):
        flags[flag.index].append(flag)
    failed = failed_drafts(session, run.translation_id, found.key)
    faults = {key: job.reason or "its draft failed" for job in failed for key in job.missing}
    settings = layout(session, run, found.key)
    rows = []
    for index, segment in enumerate(found.segments):
        key, setting = segment.key, settings.get(segment.key)
        joined = segment.continues or bool(setting and setting["joins"])
        splits = len(setting["splits"]) if setting else 0
        rows.append(
            Row(index, segment, histories[key], flags[index], faults.get(key), joined, splits)
        )
    return rows


def _by_a_person(revision: tuple[str, str, str]) -> bool:
    return revision[1] == PERSON
