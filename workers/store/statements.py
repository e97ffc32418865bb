"""Runs the statements that are built once and run for every call.

SQLAlchemy's way to the driver costs ten times as much as SQLite's own work on them. So on SQLite
each is compiled once, and then goes to the driver directly.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import Connection, Dialect, Executable
from sqlmodel import Session

Values = Mapping[str, Any]
Convert = Callable[[Any], Any] | None


def rows(session: Session, query: Executable, **values: Any) -> list[Any]:
    """What it selects or returns, as named tuples."""
    connection, direct = _route(session, query, values)
    if direct is None:
        return list(session.connection().execute(query, values).all())
    return direct.read(_driver(connection).execute(direct.sql, direct.bind(values)))


def change(session: Session, statement: Executable, *values: Values) -> int:
    """Runs it for each set of values, which all have the same names. Returns the rows changed."""
    if not values:
        return 0
    connection, direct = _route(session, statement, values[0])
    if direct is None:
        return session.connection().execute(statement, values).rowcount
    return _driver(connection).executemany(direct.sql, map(direct.bind, values)).rowcount


def _route(
    session: Session, statement: Executable, names: Iterable[str]
) -> "tuple[Connection, _Direct | None]":
    if session.in_transaction():
        session.flush()
    connection = session.bind
    assert isinstance(connection, Connection), "the store's sessions are inside a transaction"
    if connection.dialect.name != "sqlite":
        return connection, None
    return connection, _direct(statement, tuple(names), connection.dialect)


def _driver(connection: Connection) -> sqlite3.Connection:
    driver: Any = connection.connection.driver_connection
    return driver  # type: ignore[no-any-return]


@lru_cache(maxsize=256)
def _direct(statement: Any, names: Sequence[str], dialect: Dialect) -> "_Direct | None":
    """None if its text depends on its values, as that of an IN does."""
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    varies = compiled.post_compile_params or compiled.literal_execute_params
    return None if varies else _Direct(compiled, names)


class _Direct:
    def __init__(self, compiled: Any, names: Sequence[str]) -> None:
        dialect, self.sql = compiled.dialect, str(compiled)
        defaults = {column.key: column.default for column in compiled.insert_prefetch}
        self._parameters: list[tuple[str, Any, Convert]] = []
        for name in compiled.positiontup:
            parameter = compiled.binds[name]
            if default := defaults.get(name):
                value = default.arg(None) if default.is_callable else default.arg
            elif parameter.required and name not in names:
                raise TypeError(f"no value for {name}")
            else:
                value = parameter.effective_value
            convert = parameter.type.dialect_impl(dialect).bind_processor(dialect)
            self._parameters.append((name, value, convert))
        self._converts: list[Convert] = [
            column.type.dialect_impl(dialect).result_processor(dialect, None)
            for column in getattr(compiled.statement, "exported_columns", ())
        ]
        self._row: Any = None

    def bind(self, values: Values) -> list[Any]:
        return [
            convert(values.get(name, default)) if convert else values.get(name, default)
            for name, default, convert in self._parameters
        ]

    def read(self, cursor: sqlite3.Cursor) -> list[Any]:
        if self._row is None:
            self._row = namedtuple("Row", [each[0] for each in cursor.description], rename=True)  # type: ignore[misc]
        found: Iterable[Iterable[Any]] = cursor.fetchall()
        if any(self._converts):
            found = (
                [f(value) if f else value for f, value in zip(self._converts, row, strict=True)]
                for row in found
            )
        return list(map(partial(tuple.__new__, self._row), found))
