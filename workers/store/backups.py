"""Consistent copies of an SQLite store: one on request, and a few that are kept automatically."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from config.errors import InputError
from workers.store.db import Store
from workers.store.ledger_merge import merge_ledger
from workers.store.sqlite_file import (
    StoreDamaged,
    check_present,
    connect,
    copies,
    copies_folder,
    damage,
    means_damage,
)

KEPT = 3
# Of the files that make up a database.
SUFFIXES = ("", "-wal", "-shm", "-journal")
HEADER = b"SQLite format 3\0"
# A whole copy is due once these allowances add up to the store's size. So a day's copying is
# bounded by what that day added, however large the store is.
_BYTES_AT_ANY_TIME, _BYTES_A_DAY, _BYTES_FOR_A_NEW_BYTE = 2 * 2**20, 50 * 2**20, 5
_NAME = "copy-%Y%m%d-%H%M%S-%f.db"


@contextmanager
def explained(action: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot {action}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def scratch(path: Path) -> Iterator[Path]:
    """A private file to build in. Nothing is left of it, or of an earlier one that was killed."""

    def clear() -> None:
        for suffix in SUFFIXES:
            Path(f"{path}{suffix}").unlink(missing_ok=True)

    clear()
    try:
        path.touch(mode=0o600)
        yield path
    finally:
        clear()


def snapshot(source: Path, target: Path) -> str | None:
    """Copies one moment of a database into one file. Returns what is wrong with it, if anything."""
    try:
        with connect(source, "ro") as original, connect(target) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if not means_damage(error):
            raise
        return str(error)
    return damage(target)


def back_up(path: Path, target: Path | None = None) -> Path:
    """With no target, adds to the automatic copies. A folder gets a file with a dated name."""
    check_present(path)
    with explained(f"write a copy to {target or copies_folder(path)}"):
        if target is None:
            with _turn(path):
                return _add_copy(path)
        if target.is_dir():
            target /= _new_name()
        if target.resolve() in (Path(f"{path.resolve()}{suffix}") for suffix in SUFFIXES):
            raise InputError(f"{target} is a name that the database itself uses: choose another")
        if target.exists() and not _may_be_replaced(target):
            raise InputError(f"{target} exists, and is not an earlier copy: choose another name")
        _write(path, target, target.with_name(f".{target.name}.{os.getpid()}.partial"))
        return target


def keep_copies(store: Store, warn: Callable[[str], None]) -> None:
    """Makes a whole copy if one is due, and otherwise adds the newest calls to the last."""
    if path := store.path:
        try:
            check_present(path)
            with explained(f"keep a copy in {copies_folder(path)}"), _turn(path):
                newest = next(iter(copies(path)), None)
                if not newest or _due(path, newest) or not _top_up(path, newest):
                    _add_copy(path)
        except InputError as error:
            warn(f"warning: {error}")


def made_at(copy: Path) -> float:
    try:
        return datetime.strptime(copy.name, _NAME).replace(tzinfo=UTC).timestamp()
    except ValueError:
        return copy.stat().st_mtime


def _due(path: Path, newest: Path) -> bool:
    files = [each.stat() for each in (path, Path(f"{path}-wal")) if each.exists()]
    if all(each.st_mtime < made_at(newest) for each in files if each.st_size):
        return False
    size, days = _size(path), (time.time() - made_at(newest)) / 86400
    new = abs(size - newest.stat().st_size)
    return size <= _BYTES_AT_ANY_TIME + days * _BYTES_A_DAY + new * _BYTES_FOR_A_NEW_BYTE


def _top_up(path: Path, newest: Path) -> bool:
    """False if the copy has been damaged itself."""
    try:
        with connect(path) as store, connect(newest) as copy:
            merge_ledger(store, copy, recent=True)
    except sqlite3.DatabaseError:
        return False
    return True


def _size(path: Path) -> int:
    with connect(path) as store:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(store.execute(query).fetchone()[0])


def _add_copy(path: Path) -> Path:
    folder = copies_folder(path)
    # A copy must not take the room that a run needs to record its replies.
    if shutil.disk_usage(folder).free < 2 * _size(path):
        raise OSError("the disk is nearly full")
    target, older = folder / _new_name(), copies(path)
    _write(path, target, folder / "partial")
    for old in older[KEPT - 1 :]:
        old.unlink()
    return target


def _write(path: Path, target: Path, partial: Path) -> None:
    with scratch(partial):
        if problem := snapshot(path, partial):
            raise StoreDamaged(path, f"damaged ({problem})")
        partial.replace(target)


def _may_be_replaced(file: Path) -> bool:
    if not file.is_file() or Path(f"{file}-wal").exists():
        return False
    with file.open("rb") as opened:
        return opened.read(len(HEADER)) in (HEADER, b"")


def _new_name() -> str:
    return datetime.now(UTC).strftime(_NAME)


def _turn(path: Path) -> FileLock:
    return FileLock(copies_folder(path) / "copying.lock")
