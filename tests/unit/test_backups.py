"""Copies of a store, damage to it, and the way back."""

import gc
import os
import shutil
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest
from sqlmodel import select

from config.errors import InputError
from config.models import Model
from config.money import Price, Usage
from prompts.prompt import Prompt
from workers.llm.dialect import Body
from workers.llm.reply import Reply
from workers.store import backups, ledger
from workers.store.backups import back_up, keep_copies
from workers.store.call_texts import pack_reply, pack_request
from workers.store.db import Store
from workers.store.editions import save_edition
from workers.store.restoring import restore
from workers.store.sqlite_file import StoreDamaged, check, copies, copies_folder
from workers.store.tables import Book, Call, CallState

PAGE, COST, DAY = 4096, 1000, "2030-01-01"


def opened(path):
    return Store(f"sqlite:///{path}")


def body(number):
    text = Random(number).randbytes(5000).hex()
    return Body.build(Model(provider="custom", name="a"), Prompt("", text, 10))


def entry(number):
    return ledger.Entry(str(number), CallState.SENT, None, "purse a", DAY, 5 * COST)


def answer(session, number):
    reply = Reply(Random(-number).randbytes(9000).hex(), "stop", Usage(charged=COST))
    ledger.close_call(session, entry(number), reply, pack_reply(reply), Price())


def buy(store, numbers, answered=True):
    with store.writing() as session:
        for number in numbers:
            times = {"started_at": number, "lease_until": 0}
            ledger.open_call(
                session, entry(number), pack_request(body(number)), Price(), sample=0, **times
            )
            if answered:
                answer(session, number)


def add_file(store, data):
    with store.writing() as session:
        session.add(book := Book(name=str(time.time())))
        session.flush()
        save_edition(session, book, "book.txt", data)


def contents(path):
    """The day's spending in calls, and the calls whose replies are there."""
    store = opened(path)
    store.check()
    with store.reading() as session:
        answered = session.exec(select(Call.id).where(Call.state == CallState.ANSWERED))
        return ledger.spent(session, DAY) / COST, sorted(map(int, answered))


def go_back(path, file=None):
    gc.collect()
    return restore(path, file, confirm=lambda copy: None)


def zero(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def zero_the_end_of_a_reply(path):
    """From the start of the last page that it is on."""
    with closing(sqlite3.connect(path)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        (end,) = connection.execute("SELECT substr(reply, -8) FROM call WHERE id = 7").fetchone()
    with path.open("r+b") as file:
        file.seek(path.read_bytes().index(end) // size * size + 4)
        file.write(bytes(size - 4))


@pytest.fixture(scope="module")
def _original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / "store.db"
    store = opened(path)
    buy(store, range(5))
    back_up(path)
    buy(store, range(5, 20))
    del store
    gc.collect()
    return path.parent


@pytest.fixture
def path(_original, tmp_path):
    """A closed store of twenty calls, whose copy has five."""
    return shutil.copytree(_original, tmp_path / "100% odd?") / "store.db"


HARM = {
    "deleted": (lambda path: path.unlink(), 5, 5),
    "emptied": (lambda path: path.write_bytes(b""), 5, 5),
    "overwritten": (lambda path: path.write_bytes(b"not a database" * 999), 5, 5),
    "all zeroed": (lambda path: path.write_bytes(bytes(path.stat().st_size)), 5, 5),
    "cut short": (lambda path: os.truncate(path, path.stat().st_size - 20 * PAGE), 20, 10),
    "cut in a page": (lambda path: os.truncate(path, path.stat().st_size - 2000), 20, 19),
    "first page zeroed": (lambda path: zero(path, 0), 20, 20),
    "a late page zeroed": (lambda path: zero(path, path.stat().st_size // PAGE - 9), 20, 18),
    "a reply's end zeroed": (zero_the_end_of_a_reply, 20, 19),
}


@pytest.mark.parametrize("harm", HARM)
def test_damage_is_noticed_and_restoring_keeps_the_file_and_what_it_can_read(path, harm):
    spoil, spent, replies = HARM[harm]
    spoil(path)
    remains = path.read_bytes() if path.exists() else None
    with pytest.raises(StoreDamaged, match="`wavebook restore` brings"):
        opened(path).check()
    if remains is not None:
        with pytest.raises(InputError):
            back_up(path)

    aside = go_back(path).set_aside

    assert (aside and aside.read_bytes()) == remains
    assert contents(path)[0] == spent
    assert len(contents(path)[1]) >= replies
    assert len(copies(path)) == 1


def test_a_database_without_tables_is_not_a_first_use_until_its_copies_are_moved_away(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    with pytest.raises(StoreDamaged, match="empty"):
        opened(path)
    shutil.rmtree(copies_folder(path))
    assert contents(path) == (0, [])


def test_an_empty_file_is_a_first_use_unless_it_has_a_log(tmp_path):
    path, log = tmp_path / "store.db", tmp_path / "store.db-wal"
    path.touch()
    log.write_bytes(b"frames")
    with pytest.raises(StoreDamaged, match="empty"):
        opened(path)
    log.unlink()
    assert contents(path) == (0, [])


def test_a_file_that_cannot_be_read_is_named_but_not_called_damaged(tmp_path):
    (tmp_path / "entry").touch()
    with pytest.raises(InputError, match="cannot read the database"):
        check(tmp_path)


def test_a_book_that_ends_in_zeros_is_not_damage(path):
    add_file(opened(path), b"text" + bytes(3 * PAGE))
    assert contents(path)[0] == 20


def test_the_log_of_a_killed_process_is_read_though_the_file_is_emptied(path, tmp_path):
    store = opened(path)
    buy(store, [20])
    killed = shutil.copytree(path.parent, tmp_path / "killed") / path.name
    killed.write_bytes(b"")
    with pytest.raises(StoreDamaged):
        opened(killed)
    go_back(killed)
    assert contents(killed)[0] == 21


def test_a_copy_has_what_is_only_in_the_log_and_adds_to_another_homes_spending(path, tmp_path):
    store, other = opened(path), tmp_path / "other" / "store.db"
    buy(store, [20])
    buy(opened(other), [30, 31])
    file = back_up(path, tmp_path)
    assert file.stat().st_mode & 0o077 == 0
    for _ in range(2):
        go_back(other, file)
        assert contents(other) == (23, [*range(21), 30, 31])
    assert len(list(other.parent.glob("*.replaced-*[0-9+]"))) == 2


def test_a_call_that_was_out_still_counts(path):
    buy(opened(path), [20], answered=False)
    go_back(path)
    with opened(path).writing() as session:
        ledger.expire_calls(session, time.time())
    assert contents(path)[0] == 25


def test_a_large_store_is_not_copied_for_each_chapter_yet_no_reply_is_lost(path, monkeypatch):
    monkeypatch.setattr(backups, "_BYTES_AT_ANY_TIME", 0)
    store = opened(path)
    add_file(store, os.urandom(2**20))
    buy(store, [20], answered=False)
    keep_copies(store, pytest.fail)
    before = copies(path)
    for number in range(21, 26):
        buy(store, [number])
        keep_copies(store, pytest.fail)
    with store.writing() as session:
        answer(session, 20)
    keep_copies(store, pytest.fail)
    assert copies(path) == before

    del store
    gc.collect()
    path.write_bytes(b"")
    go_back(path)
    assert contents(path) == (26, list(range(26)))


def test_three_copies_are_kept_and_an_unchanged_store_displaces_none(path):
    store = opened(path)
    for number in range(20, 25):
        buy(store, [number])
        keep_copies(store, pytest.fail)
        time.sleep(0.02)
    kept = copies(path)
    keep_copies(store, pytest.fail)
    assert len(kept) == 3
    assert copies(path) == kept


def test_a_full_disk_is_only_a_warning(path, monkeypatch):
    usage = shutil.disk_usage(path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    store, warnings = opened(path), []
    buy(store, [20])
    keep_copies(store, warnings.append)
    assert "nearly full" in warnings[0]


def test_a_damaged_copy_gives_way_to_an_older_one(path):
    (older,) = copies(path)
    os.truncate(back_up(path), 10 * PAGE)
    path.unlink()
    assert go_back(path).copy == older


def test_nothing_is_replaced_by_a_bad_file_without_consent_or_while_in_use(path, tmp_path):
    def refuse(copy):
        raise InputError("no")

    text, empty, future = tmp_path / "novel.txt", tmp_path / "empty", back_up(path, tmp_path)
    text.write_text("A novel. " * 99)
    empty.touch()
    with closing(sqlite3.connect(future)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    bad = {text: "not a database", empty: "not a Wavebook", future: "newer", path: "itself"}
    for file, problem in (bad | {tmp_path / "gone": "not a file"}).items():
        with pytest.raises(InputError, match=problem):
            go_back(path, file)
    with pytest.raises(InputError, match="no"):
        restore(path, None, refuse)
    with opened(path).reading(), pytest.raises(InputError, match="in use"):
        go_back(path)
    for target in (text, path, path.with_name("store.db-wal"), tmp_path / "no" / "folder"):
        with pytest.raises(InputError):
            back_up(path, target)
    assert text.read_text().startswith("A novel")
    assert contents(path)[0] == 20
    assert not list(path.parent.glob("*.re*"))
