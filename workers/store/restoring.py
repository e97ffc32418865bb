"""Puts a copy in the place of an SQLite store. The store is set aside, and its ledger is kept."""

import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from config.errors import InputError
from workers.store.backups import HEADER, SUFFIXES, explained, scratch, snapshot
from workers.store.db import HEAD
from workers.store.ledger_merge import merge_ledger
from workers.store.sqlite_file import connect, copies, hold
from workers.store.tables import RunState

_PAGE_COUNT_AT = 28


@dataclass(frozen=True)
class Restored:
    copy: Path
    # The new name of the store that was there, if one was.
    set_aside: Path | None


def restore(path: Path, file: Path | None, confirm: Callable[[Path], None]) -> Restored:
    """With no file, takes the newest sound automatic copy. `confirm` is shown it, and may raise."""
    if file and not file.is_file():
        raise InputError(f"{file} is not a file")
    if file and path.exists() and file.samefile(path):
        raise InputError(f"{file} is the database itself, not a copy of it")
    candidates = [file] if file else copies(path)
    if not candidates:
        raise InputError(f"{path} has no automatic copy: give a file from `wavebook backup`")
    with explained(f"restore {path}"), ExitStack() as stack:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # No command opens the store until this is over.
        stack.enter_context(FileLock(f"{path}.lock"))
        new = stack.enter_context(scratch(Path(f"{path}.restoring")))
        copy = _take_first_sound(candidates, new)
        if path.exists():
            confirm(copy)
        try:
            stack.enter_context(hold(path, alone=True))
        except BlockingIOError:
            raise InputError(
                "the database is in use: stop `wavebook serve`, the review page, the workers and "
                "any run, then restore"
            ) from None
        with connect(new) as connection:
            # The newest automatic copy may know of more than the chosen one.
            for later in [*(each for each in copies(path)[:1] if each != copy), path]:
                _salvage(later, new, connection)
            connection.execute(
                "UPDATE run SET state = ?, reason = 'restored from a copy' WHERE state = ?",
                [RunState.PAUSED, RunState.RUNNING],
            )
        aside = _set_aside(path)
        new.replace(path)
    return Restored(copy, aside)


def _take_first_sound(candidates: list[Path], new: Path) -> Path:
    for copy in candidates:
        new.write_bytes(b"")
        if not (problem := snapshot(copy, new) or _why_unusable(new)):
            return copy
    raise InputError(f"cannot restore from {copy}: {problem}")


def _why_unusable(database: Path) -> str | None:
    with connect(database) as connection:
        try:
            versions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
            connection.execute("SELECT request_digest FROM call LIMIT 1")
        except sqlite3.OperationalError:
            return "it is not a Wavebook database"
    return "it was written by a newer Wavebook: upgrade" if versions > [(HEAD,)] else None


def _salvage(path: Path, new: Path, connection: sqlite3.Connection) -> None:
    """Works on a copy of the store's bytes, since SQLite writes to what it opens."""
    with scratch(new.with_suffix(".salvage")) as remains:
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{suffix}", f"{remains}{suffix}")
        _mend_schema(remains, new)
        with connect(remains) as source:
            # Without it, SQLite reads nothing of a file that is cut short.
            source.execute("PRAGMA writable_schema = ON")
            merge_ledger(source, connection, recent=False)


def _mend_schema(remains: Path, sound: Path) -> None:
    """Its pages lead to all the others, and a copy has the same ones, so it can lend them."""
    with connect(sound) as connection:
        (size,), numbers = connection.execute("PRAGMA page_size").fetchone(), [(1,)]
        # Not every build of SQLite can list them.
        with suppress(sqlite3.OperationalError):
            query = "SELECT pageno FROM dbstat WHERE name IN ('sqlite_schema', 'sqlite_master')"
            numbers = connection.execute(query).fetchall()
    with sound.open("rb") as lender, remains.open("r+b") as file:
        for start in ((number - 1) * size for (number,) in numbers):
            file.seek(start)
            page = file.read(size)
            if not (any(page) if start else page.startswith(HEADER)):
                lender.seek(start)
                file.seek(start)
                file.write(lender.read(size))
        # With no count of pages in the header, the file's size decides.
        file.seek(_PAGE_COUNT_AT)
        file.write(bytes(4))


def _set_aside(path: Path) -> Path | None:
    aside = Path(f"{path}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    while any(Path(f"{aside}{suffix}").exists() for suffix in SUFFIXES):
        aside = Path(f"{aside}+")
    for suffix in SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside if aside.exists() else None
