"""The reader's buttons that join and split paragraphs, and take that back."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from orchestrator.books import corrections, paragraph_breaks
from orchestrator.review.page_context import context, in_place
from orchestrator.review.reader_page import CHAPTER, find, show, to_paragraph
from orchestrator.review.wording import _

pages = Blueprint("breaks", __name__, url_prefix="/runs/<run_id>")


@pages.post(f"{CHAPTER}/<int:index>/breaks")
def change(run_id: str, position: int, index: int) -> ResponseReturnValue:
    store, form = context().store, request.form
    with store.writing() as session:
        reading = find(session, run_id, position, index)
        run = reading.subject.run
        place = session, run, reading.entry.cut_id, index
        present = paragraph_breaks.around(*place)
        if form["seen"] != present.version:
            raise corrections.Conflict(_("This paragraph has changed. Close it, and look again."))
        match form["change"].split():
            case ["join", at] if _is_number(at):
                made = paragraph_breaks.join(*place, int(at))
                changed = corrections.store_corrections(session, run, made)
            case ["split", at, offset] if _is_number(at) and _is_number(offset):
                made = paragraph_breaks.split(*place, int(offset), int(at))
                changed = corrections.store_corrections(session, run, made)
            case ["undo"]:
                changed = paragraph_breaks.undo(*place)
            case _other:
                abort(400)
    corrections.refresh_flags(store, run, changed, reading.subject.sheet())
    if in_place():
        return show(reading, index, "breaks", every_row=True)
    return to_paragraph(run_id, position, index, breaks=index)


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
