"""Brings a copy's ledger up to date from a later SQLite store, as far as that can be read.

The copy's books stay as they were. It gains the money spent since, and the replies that were
bought with it, so that the same requests are free. Either may be from before replies were packed.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from workers.store.ledger import OUT, purse
from workers.store.packing import Unreadable, pack_text, unpack_text
from workers.store.tables import CallState

Row = dict[str, Any]

# A table is taken to end after so many unreadable rows in a row.
_MOST_MISSES = 10_000
# The payer of calls whose run is not in the copy.
_LOST_RUNS = purse("lost runs")
_OUTCOME = ("state", "cost", "price", "usage", "reply", "finish", "error", "trouble", "ended_at")


def merge_ledger(source: sqlite3.Connection, copy: sqlite3.Connection, recent: bool) -> None:
    """With `recent`, the source is the copy's own original, and only its newest calls are read."""
    source.row_factory = copy.row_factory = sqlite3.Row
    source.execute("BEGIN")
    copy.execute("BEGIN IMMEDIATE")
    columns = [name for (name,) in copy.execute("SELECT name FROM pragma_table_info('call')")]
    for call in _readable(source, "call", after=_last_merged(source, copy) if recent else 0):
        # A row that is zeroed in part may lack what every call has.
        with suppress(sqlite3.IntegrityError, TypeError, Unreadable):
            _merge_call(copy, columns, call)
    # The totals may be readable where the calls are not.
    for total in _readable(source, "spending"):
        copy.execute(
            "INSERT INTO spending (account, spent) VALUES (:account, :spent) "
            "ON CONFLICT (account) DO UPDATE SET spent = :spent WHERE spent < :spent",
            total,
        )
    if not recent:
        for run in _readable(source, "run"):
            copy.execute("UPDATE run SET spent = :spent WHERE id = :id AND spent < :spent", run)
    copy.execute("COMMIT")


def _last_merged(source: sqlite3.Connection, copy: sqlite3.Connection) -> int:
    """The source's row up to which the copy has every call, with its end."""
    (since,) = copy.execute(
        "SELECT coalesce((SELECT min(started_at) FROM call WHERE state IN (?, ?)), "
        "(SELECT started_at FROM call ORDER BY rowid DESC LIMIT 1), 0)",
        OUT,
    ).fetchone()
    query = "SELECT rowid FROM call WHERE started_at < ? ORDER BY rowid DESC LIMIT 1"
    row = source.execute(query, [since]).fetchone()
    return int(row[0]) if row else 0


def _readable(source: sqlite3.Connection, table: str, after: int = 0) -> Iterator[Row]:
    """One query for each row, so that a bad page costs only its own rows."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    misses = 0
    while misses < _MOST_MISSES:
        try:
            found = source.execute(query, [after]).fetchone()
        except sqlite3.DatabaseError:
            after, misses = after + 1, misses + 1
            continue
        if found is None:
            return
        row = dict(found)
        after, misses = max(row.pop("rowid"), after + 1), 0
        yield row


def _merge_call(copy: sqlite3.Connection, columns: list[str], call: Row) -> None:
    known = copy.execute("SELECT * FROM call WHERE id = :id", call).fetchone()
    if known and (call["state"] in OUT or known["state"] == CallState.ANSWERED):
        return
    if not (known or copy.execute("SELECT 1 FROM run WHERE id = :run_id", call).fetchone()):
        call |= {"run_id": None, "purse": call["purse"] or _LOST_RUNS}
    extra = max(call["cost"] - (known["cost"] if known else 0), 0)
    _charge(copy, call | {"extra": extra})
    if isinstance(call["reply"], bytes):
        call["reply"] = unpack_text(call["reply"])
    if any("\0" in value for value in call.values() if isinstance(value, str)):
        return
    if call["reply"] is not None and "request" in columns:
        call["reply"] = pack_text(call["reply"])
    if known:
        changes = ", ".join(f"{name} = :{name}" for name in _OUTCOME)
        copy.execute(f"UPDATE call SET {changes} WHERE id = :id", call)
    else:
        # Its job, its batch and the text that its request quotes may not be in the copy. If it is
        # still out, it will count as lost.
        state = CallState.SENT if call["state"] in OUT else call["state"]
        call |= {"job_id": None, "batch_id": None, "request": None, "state": state}
        names = [name for name in columns if name in call]
        copy.execute(f"INSERT INTO call ({', '.join(names)}) VALUES (:{', :'.join(names)})", call)


def _charge(copy: sqlite3.Connection, call: Row) -> None:
    copy.execute("UPDATE run SET spent = spent + :extra WHERE id = :run_id", call)
    for account in filter(None, (call["account"], call["purse"])):
        copy.execute(
            "INSERT INTO spending (account, spent) VALUES (?, ?) "
            "ON CONFLICT (account) DO UPDATE SET spent = spent + excluded.spent",
            [account, call["extra"]],
        )
