"""Brings a database to the newest schema, in one transaction: a kill or a full disk leaves it as
it was."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from workers.store import sqlite_file
from workers.store.book_contents import list_earlier_books
from workers.store.editions import cut_whole_editions

log = logging.getLogger(__name__)

# A smaller database takes only seconds.
_ANNOUNCED_BYTES = 20 * 2**20


def upgrade(reader: Engine, writer: Engine, path: Path | None) -> None:
    """Of a database that an earlier Wavebook has used. `path` is its file, if it has one."""
    with reader.connect() as connection:
        query = text("SELECT pg_database_size(current_database())")
        size = path.stat().st_size if path else connection.scalar(query)
    if size > _ANNOUNCED_BYTES:
        log.warning(
            "Upgrading the database (%s MiB). This happens once, may take minutes, and needs up to "
            "twice as much free disk. It is safe to interrupt. Other commands wait for it.",
            size // 2**20,
        )
    migrate(writer)
    # Compacting needs a connection that has begun no transaction, and in SQLite no others.
    reader.dispose()
    writer.dispose()
    if not path:
        _compact_postgres(reader)
    elif not sqlite_file.compact_to_new_pages(path):
        log.warning(
            "The database is upgraded, but is too busy, or its disk too full, for the file to "
            "shrink. New chapters will use the free room in it."
        )


def migrate(writer: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "workers.store:migrations")
    with writer.begin() as connection, _migrating(connection):
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        # These read text by today's rules, which a migration that never changes cannot.
        with Session(connection) as session:
            cut_whole_editions(session)
            list_earlier_books(session)
            session.flush()


def _compact_postgres(engine: Engine) -> None:
    """The tables whose rows were replaced. If it fails, new rows take the room instead."""
    with suppress(DBAPIError), engine.connect() as connection:
        alone = connection.execution_options(isolation_level="AUTOCOMMIT")
        alone.exec_driver_sql("VACUUM (FULL, SKIP_LOCKED) edition, job")


@contextmanager
def _migrating(connection: Connection) -> Iterator[None]:
    driver = connection.connection.driver_connection
    if not isinstance(driver, sqlite3.Connection):
        yield
        return
    # One spoilt text must not keep all the books from being opened.
    driver.text_factory = lambda data: data.decode(errors="replace")
    # Zeros over the dropped tables would need as much room again in the log.
    (erasing,) = driver.execute("PRAGMA secure_delete").fetchone()
    driver.execute("PRAGMA secure_delete = OFF")
    try:
        yield
    finally:
        driver.text_factory = str
        driver.execute(f"PRAGMA secure_delete = {erasing}")
