"""From the form that adds text to the options of a run. They travel in the estimate's address, so
what starts is what was estimated."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from flask import flash, request

from config.errors import InputError
from orchestrator.planning.continuing import Continuation, stored_file
from orchestrator.planning.options import Addition, Options
from orchestrator.planning.remembered import with_remembered
from orchestrator.planning.takeover import TakeoverOptions
from orchestrator.review.model_fields import MODEL_FIELDS, left_over
from orchestrator.review.page_context import subject_of
from orchestrator.review.upload_folder import FILE_FIELDS, Upload
from orchestrator.review.wording import _
from workers.store.db import Session


class Purpose(StrEnum):
    NEW_BOOK = ""
    CHAPTERS = "chapters"
    TAKEOVER = "takeover"
    # The rest of a stopped run, with other models.
    REST = "rest"


# The options that a form may give. None of them is a path.
_OPTIONS = (
    *("to", "from", *MODEL_FIELDS, "chapters", "book"),
    *("encoding", "chapter_pattern", "keep_line", "volume"),
)
FIELDS = (*_OPTIONS, "purpose", "run")


def receive(upload: Upload) -> dict[str, str]:
    """Keeps the form's files and texts. Returns the rest, for the address."""
    form = request.form
    values = {name: form[name].strip() for name in FIELDS if name in form}
    for field in FILE_FIELDS:
        if files := list(filter(None, request.files.getlist(field))):
            upload.keep_files(field, files)
    texts = {name: _lines(form.get(name, "")) for name in ("brief", "text")}
    upload.note(texts)
    # For deleting the book.
    upload.keep_file("book", "name", values.get("book", "").encode())
    if texts["text"] and not any(request.files.getlist("path")):
        upload.keep_files("path", [])
    upload.keep_file(
        "brief", "brief.txt", texts["brief"].encode("utf-8-sig") if texts["brief"] else b""
    )
    try:
        # It is read as the book's files are.
        pasted = texts["text"].encode(values.get("encoding") or "utf-8")
    except (UnicodeError, LookupError):
        pasted = texts["text"].encode()
        values |= {"encoding": ""} if pasted else {}
    upload.keep_file("text", "input.txt", pasted if texts["text"] else b"")
    if stale := left_over(form):
        flash(
            _("The earlier address was another model's, so it is not used.")
            if "base_url" in stale
            else _("The earlier price was that of another model or server, so it is not used.")
        )
    return values | dict.fromkeys(stale, "")


def is_edited(upload: Upload) -> bool:
    """Whether the form has other settings than those that were estimated."""
    estimated, form = {**request.args, **upload.typed}, request.form
    names = form.keys() & {*FIELDS, "brief", "text"}
    edited = any(_lines(form[name]) != estimated.get(name, "") for name in names)
    return edited or any(request.files.values())


def options_of(session: Session, upload: Upload, **more: object) -> Options:
    values, purpose = request.args, request.args.get("purpose", "")
    given: dict[str, Any] = {name: values[name] for name in _OPTIONS if values.get(name)} | more
    given |= {name: file for name in ("glossary", "config", "brief") for file in upload.files(name)}
    if purpose == Purpose.REST:
        file = stored_file(session, subject_of(session, values.get("run", "")).run)
        given |= {"path": file.name, "stored": file}
        return Continuation.parse(_with_the_books(session, given, values))
    if not (sources := [*upload.files("path"), *upload.files("text")]):
        raise InputError(_("Choose a file, or paste the text."))
    if upload.files("path") and upload.files("text"):
        # Nothing would say in which order they go.
        raise InputError(_("Give files or pasted text, not both. Empty the text to use the files."))
    if not purpose and sources == upload.files("path")[:1]:
        return Options.parse(given | {"path": sources[0]})
    if "book" not in given:
        raise InputError(_("Give the book a name."))
    given |= {"path": sources[0], "more": sources[1:]}
    if purpose != Purpose.TAKEOVER:
        return Addition.parse(_with_the_books(session, given, values if purpose else {}))
    if not (earlier := upload.files("earlier")):
        raise InputError(_("Choose the file of the earlier translation."))
    given["earlier"] = upload.folder / "earlier" if earlier[1:] else earlier[0]
    return TakeoverOptions.parse(_with_the_books(session, given, {}))


def _with_the_books(
    session: Session, given: Mapping[str, Any], filled_in: Mapping[str, str]
) -> dict[str, Any]:
    """A field that came filled in with the book's setting, and was emptied, stays empty."""
    emptied = {name: None for name in _OPTIONS if filled_in.get(name) == ""}
    return with_remembered(session, given.get("book", ""), given) | emptied


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
