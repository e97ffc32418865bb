"""What every view of the page works with."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import cast

from flask import abort, current_app, flash, redirect, request
from redis import RedisError
from werkzeug import Response

from config.errors import InputError
from config.languages import Pair, language
from config.settings import Settings
from orchestrator.books.shelf import OpenBook
from waves.sheet.facts import Sheet
from workers.app import WORKER_KEY, connect, dispatch, use_redis
from workers.store.book_pages import listed_at
from workers.store.chapters import newest_texts
from workers.store.db import Session, Store
from workers.store.runs import last_run, run_with_book
from workers.store.tables import Book, Run, Translation
from workers.store.terms import load_sheet

NO_WORKER = "no worker is running: start `wavebook serve`, or `wavebook worker` on a shared Redis"
# PostgreSQL refuses to compare an integer column with more.
LARGEST_NUMBER = 2**31 - 1
# The address of a book's page has its translation's id.
BOOK = f"/books/<int(max={LARGEST_NUMBER}):book_id>"


@dataclass(frozen=True)
class PageContext:
    store: Store
    settings: Settings
    # Whether the workers have this process's keys, so that a missing one can be told in advance.
    own_keys: bool = False

    @property
    def uploads(self) -> Path:
        return self.settings.home / "uploads"

    def has_worker(self) -> bool:
        """Without one, books can be read and corrected, but no run can be set going."""
        # Looked up each time, since `wavebook serve` may come and go while the page stays.
        if redis_url := self.settings.shared_redis():
            with suppress(RedisError), connect(redis_url) as redis:
                return bool(redis.exists(WORKER_KEY))
        return False

    def require_worker(self) -> None:
        if not self.has_worker():
            raise InputError(NO_WORKER)

    def dispatch(self, run: Run) -> None:
        if redis_url := self.settings.shared_redis():
            use_redis(redis_url)
            dispatch(run.id)


def context() -> PageContext:
    return cast(PageContext, current_app.extensions["wavebook"])


@dataclass(frozen=True)
class Subject:
    """The run that a page is about."""

    run: Run
    book: str
    translation: Translation

    @property
    def pair(self) -> Pair:
        return Pair(language(self.run.recipe["source"]), language(self.run.recipe["target"]))

    def opened(self, session: Session) -> OpenBook:
        """The whole book, with its last run in place of this one."""
        book = session.get_one(Book, self.translation.book_id)
        return OpenBook(book, self.translation, last_run(session, self.translation.id) or self.run)

    def sheet(self) -> Sheet:
        return _sheet(context().store, self.run.id, self.translation.bank_version)

    def texts(self, session: Session, keys: Sequence[str]) -> dict[str, str]:
        """The newest translation of a few segments, from any chapters."""
        return newest_texts(session, self.translation.id, keys)


def subject_of(session: Session, run_id: str) -> Subject:
    found = run_id.isalnum() and run_with_book(session, run_id)
    return Subject(*found) if found else abort(404, "There is no such run.")


def book_subject(session: Session, translation_id: int) -> Subject:
    """With the book's last run."""
    run = last_run(session, translation_id)
    return subject_of(session, run.id) if run else abort(404, "There is no such book.")


@lru_cache(maxsize=4)
def _sheet(store: Store, run_id: str, version: int) -> Sheet:
    with store.reading() as session:
        return load_sheet(session, session.get_one(Run, run_id).translation_id)


def number(name: str, default: int = 0) -> int:
    """From the address's query."""
    return max(-LARGEST_NUMBER, min(request.args.get(name, default, int), LARGEST_NUMBER))


def start_of_page(session: Session, subject: Subject) -> tuple[int, int]:
    """For a list of paragraphs: a chapter's rank and a segment's index, from the address."""
    first = "position" in request.args and listed_at(
        session, subject.translation, subject.run.id, number("position")
    )
    return (first.rank, number("index")) if first else (0, 0)


def dollars(name: str) -> str:
    """From the form. A Russian phone's keypad has only a comma, but 1,000 could be a thousand."""
    return re.sub(r",(?=\d\d?$)|(?<=^0),", ".", request.form.get(name, "").strip())


def in_place() -> bool:
    """Whether the page's script is asking, for a part to put in place of one that it shows."""
    return "X-In-Place" in request.headers


def go(address: str, message: str | None = None) -> Response:
    if message:
        flash(message)
    return redirect(address, 303)
