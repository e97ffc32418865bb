"""Reads with SQL as text. On SQLite that needs no SQLAlchemy, which takes longer to load than all
the rest of `wavebook status`."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from config.errors import WavebookError
from workers.store import sqlite_file

if TYPE_CHECKING:
    from workers.store.db import Session

_SQLITE = "sqlite:///"
_MIGRATIONS = Path(__file__).parent / "migrations" / "versions"


class Reader(NamedTuple):
    # Takes a query that both databases understand, and the values of its :names.
    rows: Callable[..., list[Any]]
    now: Callable[[], float]
    # For what is asked too seldom to be worth a second query. It may see a later moment.
    session: Callable[[], "Session"]


def reader_of(source: "Session | Reader") -> Reader:
    if isinstance(source, Reader):
        return source
    from workers.store.db import now, rows

    def ask(query: str, **values: Any) -> list[Any]:
        return rows(source, _statement(query), **values)

    return Reader(ask, lambda: now(source), lambda: source)


@cache
def _statement(query: str) -> Any:
    """The same object each time, or it would be compiled again."""
    from sqlalchemy import text

    return text(query)


@contextmanager
def reading(address: str) -> Iterator[Reader]:
    """One snapshot. A store that is on a server, new, old or damaged is left to `Store`."""
    with ExitStack() as stack:

        @cache
        def session() -> "Session":
            from workers.store.db import Store

            return stack.enter_context(Store(address).reading())

        path = Path(address.removeprefix(_SQLITE))
        if address.startswith(_SQLITE) and (connection := _connect(path, stack)):
            yield Reader(_asker(connection, path), time.time, session)
        else:
            yield reader_of(session())


def _connect(path: Path, stack: ExitStack) -> sqlite3.Connection | None:
    head = max(file.name.partition("_")[0] for file in _MIGRATIONS.glob("[0-9]*.py"))
    with suppress(OSError, sqlite3.Error), ExitStack() as opened:
        if path.stat().st_size and sqlite_file.copies_folder(path).exists():
            opened.enter_context(sqlite_file.hold(path))
            connection = opened.enter_context(sqlite_file.connect(path))
            connection.execute("BEGIN")
            if connection.execute("SELECT version_num FROM alembic_version").fetchone() == (head,):
                stack.push(opened.pop_all())
                return connection
    return None


def _asker(connection: sqlite3.Connection, path: Path) -> Callable[..., list[Any]]:
    def ask(query: str, **values: Any) -> list[Any]:
        try:
            return connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            if sqlite_file.means_damage(error):
                raise sqlite_file.StoreDamaged(path, f"damaged ({error})") from None
            raise WavebookError(f"the database is unavailable: {error}") from None

    return ask
