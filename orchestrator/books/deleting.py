"""Deletes a book for good. What it cost still counts."""

import shutil
from pathlib import Path

from config.errors import InputError
from workers.store import deleting, ledger, search_index, sqlite_file
from workers.store.books import find_book
from workers.store.db import Session, Store, now
from workers.store.editions import file_digest
from workers.store.runs import pause_abandoned
from workers.store.tables import Book, RunState


def check_deletable(store: Store, name: str) -> None:
    with store.writing() as session:
        _idle_book(session, name)


def delete_book(store: Store, name: str, uploads: Path) -> bool:
    """False if the database was too busy to be rewritten, so that its file may keep scraps of the
    text. `uploads` is where the review page keeps its files."""
    with store.writing() as session:
        book = _idle_book(session, name)
        files = deleting.file_digests(session, book)
        search_index.forget_book(session, book.id)
        deleting.remove_book(session, book)
    # Pasted text and several files are stored in another form, but always come with a name.
    own = [each for each in uploads.glob("*/book/name") if each.read_bytes() == name.encode()]
    sources = filter(Path.is_file, uploads.glob("*/path/*"))
    own += [each for each in sources if file_digest(each.read_bytes()) in files]
    for upload in own:
        shutil.rmtree(upload.parents[1], ignore_errors=True)
    return store.path is None or sqlite_file.compact(store.path)


def _idle_book(session: Session, name: str) -> Book:
    if (book := find_book(session, name)) is None:
        raise InputError(f"there is no book called {name!r}: see `wavebook book list`")
    # What a killed command has left behind is not at work, and its calls count as spent.
    pause_abandoned(session, now(session))
    ledger.expire_calls(session, now(session))
    if run := deleting.run_at_work(session, book):
        remedy = (
            f"wait for it, or run `wavebook cancel {run.id}`"
            if run.state == RunState.RUNNING
            else f"it has calls out, so wait for them, or see `wavebook status {run.id}`"
        )
        raise InputError(f"run {run.id} is at work on {name!r}: {remedy}")
    return book
