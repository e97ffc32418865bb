"""Makes a new SQLite store from the declared tables. Loading Alembic and running every migration
would take several times as long, and a test holds the two ways to the same result."""

from sqlalchemy import Connection

from workers.store.tables import Table

# What the tables do not declare.
_THE_REST = (
    "CREATE VIRTUAL TABLE search_index USING fts5"
    "(grams, content='', detail=none, columnsize=0, tokenize=ascii)",
    "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)",
)


def create(connection: Connection, version: str) -> None:
    Table.metadata.create_all(connection, checkfirst=False)
    for statement in _THE_REST:
        connection.exec_driver_sql(statement)
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (version,))
