"""Requests move into their calls and refer to the text that they quote. Replies are packed, and in
SQLite so are revisions and the long values of jobs."""

import hashlib
import json
import logging
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from alembic import op

from workers.store.packing import pack_body, pack_json, pack_text

revision = "0018"
down_revision = "0017"

log = logging.getLogger(__name__)

_ROWS_AT_ONCE, _REPORT_SECONDS = 100, 10
_INDEXED = ("batch_id", "job_id", "request_digest", "run_id", "state")
_JOB_VALUES = ("task", "segments", "missing", "result")
_CALLS = """SELECT old_call.{key} AS key, old_call.state, request_digest, old_call.started_at,
        {reply} AS reply, request.body, translation_id, chapter_key,
        CAST(segments AS text) AS segments
    FROM old_call LEFT JOIN request ON digest = request_digest LEFT JOIN job ON job.id = job_id
    WHERE old_call.{key} > :after ORDER BY old_call.{key}"""
_HELD = """FROM segment WHERE chapter_key = :chapter
    AND book_id = (SELECT book_id FROM translation WHERE id = :translation)"""
_TEXTS = sa.text(f"""SELECT key, 0, text {_HELD} UNION ALL
    SELECT segment_key, created_at, text FROM revision
    WHERE translation_id + 0 = :translation AND segment_key IN (SELECT key {_HELD})""")
_KEEP_PREFIX = sa.text(
    "INSERT INTO prefix VALUES (:translation, :digest, :data) ON CONFLICT DO NOTHING"
)


def upgrade() -> None:
    sqlite = op.get_bind().dialect.name == "sqlite"
    # SQLite drops a foreign key only with its table. And new tables leave no dead rows behind.
    for name in _INDEXED:
        op.drop_index(f"ix_call_{name}", "call")
    for table in ("call", "reuse"):
        op.rename_table(table, f"old_{table}")
        if not sqlite:
            op.execute(f"ALTER INDEX pk_{table} RENAME TO pk_old_{table}")
    _copy_calls(_create_tables(), sqlite)
    op.execute(
        "INSERT INTO reuse SELECT job_id, call_id FROM old_reuse "
        "WHERE call_id IN (SELECT id FROM call) AND job_id IN (SELECT id FROM job)"
    )
    for table in ("old_reuse", "old_call", "request"):
        op.drop_table(table)
    for name in _INDEXED:
        op.create_index(f"ix_call_{name}", "call", [name])
    if sqlite:
        _pack_columns("revision", ("text",))
        _pack_columns("job", _JOB_VALUES)


def _create_tables() -> list[str]:
    """Returns the columns of a call that stay as they are."""

    def columns(names: str, kind: Any, nullable: bool) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=nullable) for name in names.split()]

    def reference(table: str, other: str) -> sa.ForeignKeyConstraint:
        name = f"fk_{table}_{other}_id"
        return sa.ForeignKeyConstraint([f"{other}_id"], [f"{other}.id"], name=name)

    unchanged = [
        *columns("id provider model request_digest account", sa.String, False),
        *columns("address run_id purse step finish error trouble", sa.String, True),
        *columns("sample", sa.Integer, False),
        *columns("job_id batch_id", sa.Integer, True),
        *columns("price", sa.JSON, False),
        *columns("usage", sa.JSON, True),
        *columns("reserved cost", sa.BigInteger, False),
        *columns("started_at lease_until", sa.Double, False),
        *columns("ended_at", sa.Double, True),
    ]
    op.create_table(
        "call",
        *unchanged,
        *columns("state", sa.String, False),
        *columns("reply request", sa.LargeBinary, True),
        *(reference("call", other) for other in ("batch", "job", "run")),
        sa.PrimaryKeyConstraint("id", name="pk_call"),
    )
    op.create_table(
        "reuse",
        *columns("job_id", sa.Integer, False),
        *columns("call_id", sa.String, False),
        *(reference("reuse", other) for other in ("call", "job")),
        sa.PrimaryKeyConstraint("job_id", "call_id", name="pk_reuse"),
    )
    op.create_table(
        "prefix",
        *columns("translation_id", sa.Integer, False),
        *columns("digest", sa.String, False),
        *columns("data", sa.LargeBinary, False),
        reference("prefix", "translation"),
        sa.PrimaryKeyConstraint("translation_id", "digest", name="pk_prefix"),
    )
    return [column.name for column in unchanged]


def _copy_calls(unchanged: list[str], sqlite: bool) -> None:
    connection, requests = op.get_bind(), _Requests()
    # Copies of an SQLite store go by the order of its calls.
    key, first = ("rowid", 0) if sqlite else ("id", "")
    reply = "CAST(reply AS blob)" if sqlite else "convert_to(reply, 'UTF8')"
    names = ", ".join(unchanged)
    copy = sa.text(
        f"INSERT INTO call ({names}, state, reply, request) "
        f"SELECT {names}, :state, :reply, :request FROM old_call WHERE {key} = :key"
    ).bindparams(*(sa.bindparam(name, type_=sa.LargeBinary) for name in ("reply", "request")))
    for calls in _pages("old_call", "calls", _CALLS.format(key=key, reply=reply), first):
        for call in calls:
            values = {"key": call.key, "state": call.state, "request": requests.pack(call)}
            try:
                values["reply"] = None if call.reply is None else pack_text(call.reply.decode())
            except UnicodeError:
                values |= {"reply": None, "state": "lost"}
            # Only damage makes a row break a constraint. What it cost stays in the totals.
            with suppress(sa.exc.IntegrityError):
                connection.execute(copy, values)


class _Requests:
    def __init__(self) -> None:
        self._chapter = lru_cache(maxsize=256)(self._load_chapter)
        self._keep_prefix = lru_cache(maxsize=64)(self._insert_prefix)

    def pack(self, call: sa.Row[Any]) -> bytes | None:
        """None if it is damaged. Its reply is still found by the digest."""
        try:
            body = zlib.decompress(call.body)
        except (zlib.error, TypeError):
            return None
        if call.translation_id is not None:
            with suppress(ValueError, LookupError, TypeError):
                return pack_body(body, call.chapter_key, self._quoted(call, body))
        return pack_body(body)

    def _quoted(self, call: sa.Row[Any], body: bytes) -> list[str]:
        if system := _system_prompt(json.loads(body)):
            self._keep_prefix(call.translation_id, system)
        chapter = self._chapter(call.translation_id, call.chapter_key)
        texts = (each for key in json.loads(call.segments) for each in chapter.get(key, ()))
        return [system, *(text for made_at, text in sorted(texts) if made_at <= call.started_at)]

    def _load_chapter(self, translation: int, chapter: str) -> dict[str, list[tuple[float, str]]]:
        texts, place = defaultdict(list), {"translation": translation, "chapter": chapter}
        for key, made_at, text in op.get_bind().execute(_TEXTS, place):
            if isinstance(text, str):
                texts[key].append((made_at, text))
        return texts

    def _insert_prefix(self, translation: int, system: str) -> None:
        digest, data = hashlib.sha256(system.encode()).hexdigest(), pack_text(system)
        values = {"translation": translation, "digest": digest, "data": data}
        op.get_bind().execute(_KEEP_PREFIX, values)


def _system_prompt(fields: dict[str, Any]) -> str:
    first = fields["messages"][0]
    system = first["content"] if first["role"] == "system" else fields.get("system", "")
    return system if isinstance(system, str) else "".join(part["text"] for part in system)


def _pack_columns(table: str, names: tuple[str, ...]) -> None:
    query = f"SELECT id, {', '.join(names)} FROM {table} WHERE id > :after ORDER BY id"
    change = f"UPDATE {table} SET {', '.join(f'{name} = ?' for name in names)} WHERE id = ?"
    pack = _packed_json if table == "job" else pack_text
    for rows in _pages(table, f"{table}s", query, 0):
        changed = [
            (*(pack(value) if isinstance(value, str) else value for value in row[1:]), row.id)
            for row in rows
        ]
        op.get_bind().exec_driver_sql(change, changed)


def _packed_json(text: str) -> bytes | str:
    try:
        return pack_json(json.loads(text))
    except ValueError:
        return text


def _pages(table: str, what: str, query: str, after: object) -> Iterator[list[Any]]:
    """A few rows at a time, by the query's first column. Says how far it is, if it takes long."""
    connection, page = op.get_bind(), sa.text(f"{query} LIMIT {_ROWS_AT_ONCE}")
    total, done = connection.scalar(sa.text(f"SELECT count(*) FROM {table}")), 0
    reported = time.monotonic()
    while rows := list(connection.execute(page, {"after": after})):
        yield rows
        after, done = rows[-1][0], done + len(rows)
        if time.monotonic() - reported > _REPORT_SECONDS:
            log.warning("Upgrading the database: %s of %s %s", done, total, what)
            reported = time.monotonic()
