"""An editor's file: a preview of what differs, and then the storing of exactly that."""

from collections.abc import Sequence

from flask import Blueprint, abort, render_template, request, url_for
from pydantic import TypeAdapter, ValidationError
from werkzeug import Response

from config.errors import InputError
from orchestrator.books import edited_export
from orchestrator.books.corrections import Conflict, Correction
from orchestrator.files.edited_files import copies_of
from orchestrator.review.page_context import BOOK, book_subject, context, go
from orchestrator.review.revision_steps import Piece, steps
from orchestrator.review.wording import _, ngettext
from waves.edited_copy import comparing
from waves.language.marks import plain

pages = Blueprint("edits", __name__, url_prefix=f"{BOOK}/edits")

# Each tick of the preview carries its corrections, so the file is neither kept nor read again.
_CHANGE = TypeAdapter(list[Correction])


@pages.get("")
def choose(book_id: int) -> str:
    with context().store.reading() as session:
        return render_template("edits.html", subject=book_subject(session, book_id))


@pages.post("")
def preview(book_id: int) -> str:
    files = [file for file in request.files.getlist("files") if file.filename]
    if not files:
        raise InputError(_("Choose the editor's file first."))
    copies = [copy for file in files for copy in copies_of(str(file.filename), file.read())]
    with context().store.reading() as session:
        subject = book_subject(session, book_id)
        found = edited_export.preview(session, subject.opened(session), copies)
    return render_template(
        "edits_preview.html",
        subject=subject,
        chapters=len({each.key for each in found.chapters}),
        changes=[each for each in found.differences if not each.change.conflict],
        conflicts=[each for each in found.differences if each.change.conflict],
        leftovers=found.leftovers,
        problems=_problems(),
        compared=_compared,
        packed=lambda difference: _CHANGE.dump_json([*difference.corrections]).decode(),
    )


@pages.post("/apply")
def apply(book_id: int) -> Response:
    try:
        chosen = [_CHANGE.validate_json(each) for each in request.form.getlist("change")]
    except ValidationError:
        abort(400, _("That form did not come from a preview."))
    with context().store.reading() as session:
        book = book_subject(session, book_id).opened(session)
    try:
        edited_export.store_previewed(context().store, book, [c for its in chosen for c in its])
    except Conflict:
        message = _(
            "The book has changed since the preview, so nothing was stored. Send the file again."
        )
        raise InputError(message) from None
    done = ngettext("%(num)d change is stored.", "%(num)d changes are stored.", len(chosen))
    return go(url_for("books.book", book_id=book_id), done if chosen else _("Nothing was stored."))


def _compared(before: Sequence[str], after: Sequence[str]) -> Sequence[Piece]:
    old, new = (plain("\n".join(lines)) for lines in (before, after))
    found = steps([("", old), ("", new)])
    return found[0].pieces if found else [Piece(old)]


def _problems() -> dict[str, str]:
    return {
        edited_export.COMMENT: _("A comment"),
        edited_export.NEW_SOURCE: _("Its source has changed since the file was made"),
        edited_export.FOOTNOTE: _("A translator's note: change it on the story sheet"),
        comparing.NOT_PLACED: _("No place was found for this text"),
        comparing.LACKING: _("The file lacks this text, and the book keeps it"),
        comparing.FORMATTING: _("New italics or bold, which are not taken over"),
    }
