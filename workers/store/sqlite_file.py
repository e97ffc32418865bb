"""Whether an SQLite store is there, whole, and in use."""

import fcntl
import hashlib
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from config.errors import InputError

log = logging.getLogger(__name__)

# Of a new or upgraded file. Rows of a few kilobytes leave a quarter of a larger page empty.
PAGE_BYTES = 1024
_SILENT_SECONDS = 5


class StoreDamaged(InputError):
    def __init__(self, path: Path, problem: str) -> None:
        folder = copies_folder(path)
        leftovers = " and ".join(str(each) for each in (path, folder) if each.exists())
        remedy = (
            "`wavebook restore` brings back the newest copy"
            if copies(path)
            else "it has no automatic copy, but `wavebook restore FILE` takes one of yours"
        )
        super().__init__(
            f"the database at {path} is {problem}: {remedy}. To start with no books instead, "
            f"move away {leftovers}"
        )


def copies_folder(path: Path) -> Path:
    """It is made with the store, so it also tells a lost store from a first use."""
    return path.with_name(f"{path.name}.backups")


def copies(path: Path) -> list[Path]:
    """The automatic copies, the newest first."""
    return sorted(copies_folder(path).glob("copy-*.db"), reverse=True)


def connect(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    """Never creates the file."""
    address = f"{path.absolute().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, uri=True, timeout=30, isolation_level=None))


def compact(path: Path) -> bool:
    """Rewrites the file and empties its log, since both keep what was deleted. False if it is
    busy, or the disk is too full."""
    try:
        with connect(path) as connection:
            connection.execute("VACUUM")
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        return False
    return not busy


def compact_to_new_pages(path: Path) -> bool:
    """Their size can change only while the file has no log, and no other connection."""
    with suppress(sqlite3.OperationalError), connect(path) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        connection.execute("VACUUM")
        connection.execute("PRAGMA journal_mode = WAL")
        return True
    return compact(path)


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """One process at a time opens the store."""
    lock = FileLock(f"{path}.lock")
    try:
        held = lock.acquire(timeout=_SILENT_SECONDS)
    except Timeout:
        log.warning("Waiting for another command, which is upgrading or restoring the database")
        held = lock.acquire()
    with held:
        yield


def hold(path: Path, alone: bool = False) -> IO[bytes]:
    """Marks the store as in use until the result is closed, or raises BlockingIOError."""
    copies_folder(path).mkdir(exist_ok=True, mode=0o700)
    file = (copies_folder(path) / "in-use.lock").open("a+b")
    try:
        fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file


def means_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def check_present(path: Path) -> None:
    """SQLite would take a missing or empty file for a new database, and delete its log."""
    used = copies_folder(path).exists()
    if not path.exists():
        if used:
            raise StoreDamaged(path, "missing")
    elif not path.stat().st_size and (used or Path(f"{path}-wal").exists()):
        raise StoreDamaged(path, "empty")


def check(path: Path) -> None:
    check_present(path)
    try:
        problem = damage(path)
    except sqlite3.Error as error:
        raise InputError(f"cannot read the database at {path}: {error}") from None
    if problem:
        raise StoreDamaged(path, f"damaged ({problem})")


def damage(path: Path) -> str | None:
    """Reads the whole file, and says what is wrong with it."""
    try:
        with connect(path) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return "some of its pages are unreadable"
            return "a part of it is zeroed" if _has_zeroed_value(connection) else None
    except sqlite3.DatabaseError as error:
        if not means_damage(error):
            raise
        return str(error)


def _has_zeroed_value(connection: sqlite3.Connection) -> bool:
    """The last page of a long value has no structure, so SQLite's own check passes it."""
    zeroed = 'substr(CAST("{}" AS BLOB), -8) = zeroblob(8)'.format
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
    for (table,) in connection.execute(query).fetchall():
        if table == "edition":
            # Unlike a text or a compressed request, a book's own file may end in zeros.
            files = connection.execute(f"SELECT data, digest FROM edition WHERE {zeroed('data')}")
            found = any(hashlib.sha256(data).hexdigest() != digest for data, digest in files)
        elif table == "search_index_data":
            # The first rows are FTS5's counts, which may well be zeros.
            pages = f"SELECT 1 FROM {table} WHERE id > 10 AND {zeroed('block')}"
            found = bool(connection.execute(pages).fetchone())
        else:
            columns = connection.execute("SELECT name FROM pragma_table_info(?)", [table])
            tests = " OR ".join(zeroed(name) for (name,) in columns)
            found = bool(connection.execute(f'SELECT 1 FROM "{table}" WHERE {tests}').fetchone())
        if found:
            return True
    return False
