"""A released store is packed when it is first opened, and loses nothing by it."""

import gc
import json
import sqlite3
import subprocess
import sys
import zlib
from contextlib import ExitStack, closing
from random import Random

import pytest
import sqlalchemy as sa
from sqlmodel import select, true

from config.errors import InputError
from tests.support.postgres import postgres
from tests.upgrade.released_store import move_to_postgres, unpack
from workers.store import sqlite_file, upgrading
from workers.store.backups import back_up
from workers.store.call_texts import read_requests, unpack_reply
from workers.store.db import Store
from workers.store.editions import edition_file
from workers.store.restoring import restore
from workers.store.tables import Call, CallState, Edition, Job, Reuse, Revision


@pytest.fixture
def path(tmp_path):
    return unpack(tmp_path, "http://127.0.0.1:9/v1") / "wavebook.db"


def ask(path, query, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, values).fetchall()


def as_released(path):
    bodies = ask(path, "SELECT id, body FROM call JOIN request ON digest = request_digest")
    jobs = ask(path, "SELECT id, segments, missing FROM job")
    return {
        "requests": {call: zlib.decompress(body) for call, body in bodies},
        "replies": dict(ask(path, "SELECT id, reply FROM call WHERE reply IS NOT NULL")),
        "costs": set(ask(path, "SELECT id, request_digest, job_id, state, cost FROM call")),
        "reuse": set(ask(path, "SELECT job_id, call_id FROM reuse")),
        "revisions": dict(ask(path, "SELECT id, text FROM revision")),
        "files": dict(ask(path, "SELECT id, data FROM edition")),
        "jobs": {job: tuple(map(json.loads, values)) for job, *values in jobs},
    }


def opened(address):
    return Store(address if isinstance(address, str) else f"sqlite:///{address}")


def as_upgraded(address):
    with opened(address).reading() as session:
        calls = session.exec(select(Call)).all()
        return {
            "requests": read_requests(session, true()),
            "replies": {call.id: unpack_reply(call.reply) for call in calls if call.reply},
            "costs": {(c.id, c.request_digest, c.job_id, c.state, c.cost) for c in calls},
            "reuse": {(each.job_id, each.call_id) for each in session.exec(select(Reuse))},
            "revisions": dict(session.exec(select(Revision.id, Revision.text)).all()),
            "files": {n: edition_file(session, n)[1] for n in session.exec(select(Edition.id))},
            "jobs": {job.id: (job.segments, job.missing) for job in session.exec(select(Job))},
        }


def converted_size(url):
    engine = sa.create_engine(url.replace(":", "+pg8000:", 1), poolclass=sa.NullPool)
    query = """SELECT sum(pg_total_relation_size(oid)) FROM pg_class
        WHERE relname IN ('call', 'request', 'prefix', 'old_call', 'edition', 'piece')"""
    with engine.connect() as connection:
        return connection.scalar(sa.text(query))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_it_comes_out_whole_and_smaller(path, database):
    ask(path, "INSERT INTO reuse SELECT (SELECT max(id) FROM job), min(id) FROM call")
    ask(path, "UPDATE call SET job_id = NULL, run_id = NULL WHERE rowid = 3")
    ask(path, "UPDATE edition SET data = ? WHERE id = 1", Random(0).randbytes(200_000) * 2)
    before = as_released(path)
    assert all(before.values())
    with ExitStack() as stack:
        if database == "sqlite":
            address, size = path, lambda: sum(f.stat().st_size for f in path.parent.glob("*.db*"))
        else:
            address, size = stack.enter_context(postgres()), lambda: converted_size(address)
            move_to_postgres(path.parent, address)
        earlier = size()
        assert as_upgraded(address) == before
        assert size() < earlier
        with opened(address).reading() as session:
            assert set(session.exec(select(Edition.whole))) == {b""}


def test_it_shrinks_though_another_program_has_it_open(path):
    before = as_released(path)
    with closing(sqlite3.connect(path)) as other:
        other.execute("SELECT 1 FROM call").fetchall()
        assert as_upgraded(path) == before
    assert ask(path, "PRAGMA freelist_count") == [(0,)]


def test_a_damaged_row_costs_only_itself(path):
    expected = as_released(path)
    answered = ask(path, "SELECT id, request_digest FROM call WHERE reply IS NOT NULL")
    (first, spoilt), (second, gone), (third, _), (fourth, _) = answered[:4]
    ask(path, "UPDATE request SET body = substr(body, 1, 99) WHERE digest = ?", spoilt)
    ask(path, "DELETE FROM request WHERE digest = ?", gone)
    ask(path, "UPDATE call SET reply = CAST(x'd0ff' AS text) WHERE id = ?", third)
    ask(path, "UPDATE call SET run_id = 'no run' WHERE id = ?", fourth)
    ask(path, "UPDATE revision SET text = CAST(x'41ff' AS text) WHERE id = 1")

    found = as_upgraded(path)

    for call in (first, second, fourth):
        del expected["requests"][call]
    for call in (third, fourth):
        del expected["replies"][call]
    expected["revisions"][1] = "A\ufffd"
    for part in ("requests", "replies", "revisions"):
        assert found[part] == expected[part]
    assert ask(path, "SELECT state FROM call WHERE id = ?", third) == [(CallState.LOST,)]


def test_a_kill_half_way_leaves_it_as_it_was(path):
    before = as_released(path)
    script = """if True:
        import os, sys
        from workers.store import db, upgrading
        upgrading.list_earlier_books = lambda session: os.kill(os.getpid(), 9)
        db.Store(sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", script, f"sqlite:///{path}"]).returncode == -9
    assert as_released(path) == before
    assert as_upgraded(path) == before


def test_a_full_disk_leaves_it_as_it_was(path):
    def fill_up(connection, _cursor, statement, *_):
        if "CREATE TABLE prefix" in statement:
            # As near to the file's present size as SQLite allows.
            connection.connection.driver_connection.execute("PRAGMA max_page_count = 1")

    before = as_released(path)
    sa.event.listen(sa.Engine, "after_cursor_execute", fill_up)
    try:
        with pytest.raises(InputError, match="full"):
            as_upgraded(path)
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", fill_up)
    assert as_released(path) == before
    assert as_upgraded(path) == before


def test_the_user_is_told_of_a_long_upgrade_and_of_a_file_that_stays_large(
    path, monkeypatch, caplog
):
    monkeypatch.setattr(upgrading, "_ANNOUNCED_BYTES", 0)
    monkeypatch.setattr(sqlite_file, "compact_to_new_pages", lambda path: False)
    as_upgraded(path)
    assert ["Upgrading" in caplog.messages[0], "shrink" in caplog.messages[1]] == [True, True]


@pytest.mark.parametrize("released", ["copy", "store"])
def test_restoring_carries_replies_between_the_two_forms(path, tmp_path, released):
    replies, copy = as_released(path)["replies"], back_up(path, tmp_path / "copy.db")
    as_upgraded(path if released == "copy" else copy)
    gc.collect()
    ask(copy, "DELETE FROM call WHERE rowid > 5")
    restore(path, copy, confirm=lambda copy: None)
    assert as_upgraded(path)["replies"] == replies
