"""Opens the database, and hands out transactions.

Writers take turns, on PostgreSQL as on SQLite, so whatever a write transaction has read stays
true until it commits. None may stay open across a model call.
"""

import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlmodel import Session

from config.errors import InputError
from config.settings import Settings

# The newest migration. Knowing it here spares most starts the import of Alembic.
HEAD = "0001"
_BUSY_SECONDS = 30
_WRITE_LOCK = int.from_bytes(b"wavebook")


class Store:
    def __init__(self, address: str) -> None:
        url = _parse(address)
        self._turn = threading.Lock()
        try:
            if url.drivername == "sqlite":
                path = Path(str(url.database))
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._writer = _sqlite(url, "BEGIN IMMEDIATE", connections=1)
                self._reader = _sqlite(url, "BEGIN", connections=8)
            else:
                self._writer = _postgres(url, "READ COMMITTED", connections=1)
                self._reader = _postgres(url, "REPEATABLE READ", connections=8)
                event.listen(self._writer, "begin", _lock_postgres)
            for engine in (self._reader, self._writer):
                weakref.finalize(self, engine.dispose)
            # Switching a new SQLite file to WAL does not wait for a rival that is doing the same.
            with FileLock(f"{path}.lock") if url.drivername == "sqlite" else nullcontext():
                self._migrate()
        except ModuleNotFoundError:
            raise InputError("PostgreSQL needs the extra: install wavebook[postgres]") from None
        except (DBAPIError, OSError) as error:
            cause = " ".join(str(getattr(error, "orig", error)).split())
            where = url.database if url.drivername == "sqlite" else url.render_as_string()
            raise InputError(f"cannot open the database at {where}: {cause}") from None

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One snapshot of the database. Rows stay usable after it closes."""
        with Session(self._reader) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with self._turn, Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def _migrate(self) -> None:
        with self._reader.connect() as connection:
            if inspect(connection).has_table("alembic_version"):
                version = connection.scalar(text("SELECT version_num FROM alembic_version"))
                if version == HEAD:
                    return
                if version is not None and version > HEAD:
                    raise InputError("the database was written by a newer Wavebook: upgrade")
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "workers.store:migrations")
        with self._writer.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def open_store() -> Store:
    """The database that the environment names."""
    return Store(Settings().database)


def now(session: Session) -> float:
    """The database's clock, since leases must not depend on workers agreeing about the time."""
    if session.get_bind().dialect.name == "sqlite":
        return time.time()
    return float(session.scalar(text("SELECT extract(epoch FROM clock_timestamp())")))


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


def _sqlite(url: URL, begin: str, connections: int) -> Engine:
    engine = create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA foreign_keys = ON")

    # A deferred transaction that starts to write fails at once instead of waiting its turn.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _postgres(url: URL, isolation: str, connections: int) -> Engine:
    return create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        pool_pre_ping=True,
        isolation_level=isolation,
        connect_args={"timeout": 4 * _BUSY_SECONDS},
    )


def _lock_postgres(connection: Connection) -> None:
    # A frozen worker must not keep the others from writing for good.
    connection.exec_driver_sql(
        f"SELECT set_config('idle_in_transaction_session_timeout', '{_BUSY_SECONDS}s', true), "
        f"pg_advisory_xact_lock({_WRITE_LOCK})"
    )
