"""Opens the database, and hands out transactions.

Writers take turns, so whatever a write transaction has read stays true until it commits. On SQLite
they all do. On PostgreSQL, those that name what they write wait only for others that name the same.
None may stay open across a model call.
"""

import hashlib
import logging
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    create_engine,
    event,
    inspect,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError
from sqlmodel import Session

from config.errors import InputError, WavebookError
from config.settings import Settings
from workers.store import sqlite_file
from workers.store.sqlite_file import StoreDamaged
from workers.store.statements import change, rows

__all__ = [
    "HEAD",
    "Session",
    "Store",
    "StoreUnavailable",
    "change",
    "lock",
    "now",
    "open_store",
    "rows",
    "sqlite_path",
]

# The newest migration. Knowing it here spares most starts the import of Alembic.
HEAD = "0019"
_LARGEST_CHECKED = 32 * 2**20
# SQLite counts its log in pages, and ours are small.
_LOG_PAGES = 4 * 2**20 // sqlite_file.PAGE_BYTES
_BUSY_SECONDS, _RETRY_MILLISECONDS = 30, 3
_WRITE_LOCK = int.from_bytes(b"wavebook")
_POSTGRES_WRITERS = 4
_POSTGRES_TIME = "extract(epoch FROM clock_timestamp())"
# PostgreSQL's codes for a lost connection, a transaction that it ended, a full disk, a shutdown
# and a failed write. Its driver gives them the same class as a mistake in a query.
_PASSING_CODES = ("08", "25", "40", "53", "57", "58")


class StoreUnavailable(WavebookError):
    """The database is away, locked or full. The same work may succeed later."""


class _Clock:
    """How far the database's clock is ahead of this machine's."""

    ahead = 0.0

    def set(self, moment: float) -> None:
        self.ahead = moment - time.time()


class Store:
    def __init__(self, address: str) -> None:
        url = _parse(address)
        self._turn = threading.Lock()
        # By the first name that they write to, so that one book cannot take every connection.
        self._turns: weakref.WeakValueDictionary[str, threading.Lock]
        self._turns = weakref.WeakValueDictionary()
        self._clock = clock = _Clock()
        self.path = path = sqlite_path(address)
        try:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._writer = _sqlite(url, _lock_sqlite, connections=1)
                self._reader = _sqlite(url, _snapshot_sqlite, connections=8)
            else:
                self._writer = _postgres(url, "READ COMMITTED", connections=_POSTGRES_WRITERS)
                self._reader = _postgres(url, "REPEATABLE READ", connections=8)
                event.listen(self._writer, "begin", lambda link: clock.set(_lock_postgres(link)))
                with self._reader.connect() as connection:
                    clock.set(float(connection.scalar(text(f"SELECT {_POSTGRES_TIME}"))))
            for engine in (self._reader, self._writer):
                weakref.finalize(self, engine.dispose)
            if path:
                self._open_file(path)
            else:
                self._migrate()
        except ModuleNotFoundError:
            raise InputError(
                "PostgreSQL needs its driver: in Wavebook's folder, install '.[postgres]'"
            ) from None
        except (DBAPIError, sqlite3.Error, OSError) as error:
            _raise_damage(path, error)
            cause = " ".join(str(getattr(error, "orig", error)).split())
            where = path or url.render_as_string()
            raise InputError(f"cannot open the database at {where}: {cause}") from None

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One snapshot of the database. Rows stay usable after it closes."""
        with (
            _boundary(self.path),
            self._reader.connect() as connection,
            connection.begin(),
            Session(connection, info={"clock": self._clock}) as session,
        ):
            yield session
            # Nothing that a reader has changed is kept.
            connection.rollback()

    def writing(self) -> AbstractContextManager[Session]:
        """Has the whole store to itself."""
        return self._writing(None, durable=True)

    def writing_to(self, *names: str, durable: bool = True) -> AbstractContextManager[Session]:
        """For a run's work. Names go from the narrowest: a run's id, a request's digest, the day.

        A write that is not `durable` may be lost with the machine, but only together with all that
        followed it. It spares the disk what can be done again for nothing.
        """
        return self._writing(names, durable)

    @contextmanager
    def _writing(self, names: Sequence[str] | None, durable: bool) -> Iterator[Session]:
        with self._turn_of(names), _boundary(self.path), self._writer.connect() as connection:
            connection.execution_options(names=names, durable=durable)
            info = {"clock": self._clock}
            with connection.begin(), Session(connection, info=info) as session:
                yield session
                session.flush()

    def _turn_of(self, names: Sequence[str] | None) -> AbstractContextManager[object]:
        if self.path:
            return self._turn
        if names == ():
            return nullcontext()
        with self._turn:
            return self._turns.setdefault(names[0] if names else "", threading.Lock())

    def check(self) -> None:
        """Raises StoreDamaged. It reads the whole file, so it is not done at every opening. A large
        store is left to the same check of each of its automatic copies."""
        if self.path:
            sqlite_file.check_present(self.path)
            if self.path.stat().st_size <= _LARGEST_CHECKED:
                sqlite_file.check(self.path)

    def _open_file(self, path: Path) -> None:
        # Switching a new SQLite file to WAL does not wait for a rival that is doing the same.
        with sqlite_file.opening(path):
            sqlite_file.check_present(path)
            self._migrate()
            weakref.finalize(self, sqlite_file.hold(path).close)

    def _migrate(self) -> None:
        version = None
        with self._reader.connect() as connection:
            if inspect(connection).has_table("alembic_version"):
                version = connection.scalar(text("SELECT version_num FROM alembic_version"))
                if version == HEAD:
                    return
                if version is not None and version > HEAD:
                    raise InputError("the database was written by a newer Wavebook: upgrade")
            elif self.path and sqlite_file.copies_folder(self.path).exists():
                raise StoreDamaged(self.path, "empty")
            empty = not inspect(connection).get_table_names()
        if self.path and empty:
            from workers.store.creating import create

            with self._writer.begin() as connection:
                create(connection, HEAD)
            return
        from workers.store import upgrading

        if version is None:
            upgrading.migrate(self._writer)
        else:
            upgrading.upgrade(self._reader, self._writer, self.path)


def open_store() -> Store:
    """The database that the environment names."""
    return Store(Settings().database)


def sqlite_path(address: str) -> Path | None:
    url = _parse(address)
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def now(session: Session) -> float:
    """The database's clock, since leases must not depend on workers agreeing about the time."""
    return time.time() + float(session.info["clock"].ahead)


def lock(session: Session, name: str) -> None:
    """One more name for a transaction of `writing_to`."""
    if (connection := session.connection()).dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT {_lock_of(name)}")


def _raise_damage(path: Path | None, error: Exception) -> None:
    cause = getattr(error, "orig", error)
    if path and sqlite_file.means_damage(cause):
        raise StoreDamaged(path, f"damaged ({cause})") from None


@contextmanager
def _boundary(path: Path | None) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        _raise_damage(path, error)
        if isinstance(error, sqlite3.OperationalError | sqlite3.InterfaceError):
            raise StoreUnavailable(f"the database is unavailable: {error}") from error
        raise
    except DBAPIError as error:
        _raise_damage(path, error)
        said = error.orig.args[0] if error.orig and error.orig.args else error.orig
        fields = said if isinstance(said, dict) else {"M": said}
        passing = (
            isinstance(error, OperationalError | InterfaceError) or error.connection_invalidated
        )
        if passing or str(fields.get("C")).startswith(_PASSING_CODES):
            raise StoreUnavailable(f"the database is unavailable: {fields['M']}") from error
        raise


def _parse(address: str) -> URL:
    if address.startswith("sqlite:///") and (path := address.removeprefix("sqlite:///")):
        # Taken as it is: a folder's name may hold a ? or a %.
        return URL.create("sqlite", database=path)
    try:
        url = make_url(address)
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+pg8000")
    except (ArgumentError, ValueError):
        pass
    raise InputError("WAVEBOOK_DATABASE_URL is neither sqlite:///PATH nor postgresql://…")


def _sqlite(url: URL, begin: Callable[[Connection], object], connections: int) -> Engine:
    engine = create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"PRAGMA page_size = {sqlite_file.PAGE_BYTES}")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA foreign_keys = ON")
        if begin is _lock_sqlite:
            connection.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
            connection.execute(f"PRAGMA busy_timeout = {_RETRY_MILLISECONDS}")

    event.listen(engine, "begin", begin)
    return engine


def _snapshot_sqlite(connection: Connection) -> None:
    driver: Any = connection.connection.driver_connection
    driver.execute("BEGIN")


def _lock_sqlite(connection: Connection) -> None:
    """A deferred transaction that starts to write would fail at once instead of waiting its turn.

    SQLite's own pauses grow to 100 ms, so that a busy worker would starve its neighbour.
    """
    driver: Any = connection.connection.driver_connection
    durable = connection.get_execution_options().get("durable", True)
    if connection.info.get("durable") != durable:
        driver.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        connection.info["durable"] = durable
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        try:
            driver.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.Error as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                break
    # Fails in the same way, but with SQLAlchemy's kind of error.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _postgres(url: URL, isolation: str, connections: int) -> Engine:
    # After a restart of the server, the pool would print a traceback for each dead connection.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    engine = create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        pool_pre_ping=True,
        isolation_level=isolation,
        connect_args={"timeout": 4 * _BUSY_SECONDS},
    )

    # pg8000 would make three round trips for each row.
    engine.dialect.use_insertmanyvalues_wo_returning = True

    @event.listens_for(engine, "do_connect")
    def connect(dialect: Any, _: object, arguments: Any, options: Any) -> Any:
        """pg8000 wraps its socket's errors, except while it negotiates TLS."""
        try:
            return dialect.connect(*arguments, **options)
        except OSError as error:
            raise dialect.loaded_dbapi.InterfaceError(str(error)) from error

    return engine


def _lock_postgres(connection: Connection) -> float:
    """Returns the server's time, which so costs no query of its own."""
    options = connection.get_execution_options()
    names = options.get("names")
    steps = [
        # A frozen worker must not keep the others from writing for good.
        f"set_config('idle_in_transaction_session_timeout', '{_BUSY_SECONDS}s', true)",
        f"pg_advisory_xact_lock{'' if names is None else '_shared'}({_WRITE_LOCK})",
        *map(_lock_of, names or ()),
    ]
    if not options.get("durable", True):
        steps.append("set_config('synchronous_commit', 'off', true)")
    row = connection.exec_driver_sql(f"SELECT {', '.join(steps)}, {_POSTGRES_TIME}").one()
    return float(row[-1])


def _lock_of(name: str) -> str:
    number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
    return f"pg_advisory_xact_lock({number})"
