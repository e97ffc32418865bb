"""A deleted book leaves nothing but what it cost, and takes nothing of another's."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import JSON, Boolean, Float, Integer, LargeBinary, insert, select, update

from config.errors import InputError
from orchestrator.books.deleting import delete_book
from tests.support.books import chinese_book
from tests.support.planned_book import store_text
from tests.support.postgres import postgres
from workers.store import spending
from workers.store.books import find_book
from workers.store.db import Store, open_store
from workers.store.deleting import remove_book, rows_of
from workers.store.tables import Call, Reuse, Run, RunState, Spending, Table

TABLES = Table.metadata
# Outputs are seen to by name. The other two have nothing of a book.
LEAD_TO_NO_BOOK = {"output", "spending", "model_traits"}


def test_every_table_leads_to_its_book_or_is_known_to_have_none():
    """A new table needs a foreign key to its book, or its rows would outlive the book."""
    loose = {name for name, table in TABLES.tables.items() if rows_of(1, table) is None}
    assert loose == LEAD_TO_NO_BOOK


def fill(session, number):
    """A row in every table, whatever tables there are. All of its keys are `number`."""
    values = {JSON: {f"{number} key": 1}, Boolean: False, Integer: number, Float: 0}
    values[LargeBinary] = b"text"
    for table in TABLES.sorted_tables:
        row = {
            column.name: next(
                (value for kind, value in values.items() if isinstance(column.type, kind)),
                str(number),
            )
            for column in table.columns
        }
        session.execute(insert(table), [row])


def everything(session):
    return {name: session.execute(select(table)).all() for name, table in TABLES.tables.items()}


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    if request.param == "sqlite":
        yield Store(f"sqlite:///{tmp_path}/store.db")
    else:
        with postgres() as url:
            yield Store(url)


def test_all_of_its_rows_go_but_for_replies_that_another_book_has_used(store):
    with store.writing() as session:
        fill(session, 1)
        alone = everything(session)
        fill(session, 2)
        remove_book(session, find_book(session, "2"))
        left = everything(session)
        assert [name for name in left if left[name] != alone[name]] == sorted(
            ["spending", "model_traits"], key=list(left).index
        )

        fill(session, 3)
        session.execute(insert(Reuse), [{"job_id": 3, "call_id": "1"}])
        remove_book(session, find_book(session, "1"))
        kept = session.execute(select(Call.id, Call.run_id, Call.reply, Call.request)).all()
        assert sorted(kept) == [("1", None, b"text", None), ("3", "3", b"text", b"text")]
        assert len(everything(session)["prefix"]) == 1

        remove_book(session, find_book(session, "3"))
        left = everything(session)
        assert {name for name in left if left[name]} == {"spending", "model_traits"}

        days = {"2026-01-30": 5, "2026-01-31": 6, "2026-02-01": 7, "rehearsal 2026-02-01": 9}
        session.add_all(Spending(account=day, spent=spent) for day, spent in days.items())
        assert spending.by_month(session) == {"2026-01": 11, "2026-02": 7}


def test_it_needs_a_yes_and_an_idle_book_and_leaves_no_text_in_the_file(offline, tmp_path):
    store, text = open_store(), chinese_book("deleted")
    run = store_text(store, "blade", text, RunState.RUNNING)
    store_text(store, "other", "第1章 雪\n窗外的雪下了一整夜，没有人出门。")
    upload = tmp_path / "home" / "uploads" / "abc" / "path"
    upload.mkdir(parents=True)
    (upload / "blade.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="at work"):
        delete_book(store, "blade", tmp_path)
    with store.writing() as session:
        # Its command was killed.
        session.execute(update(Run).where(Run.id == run.id).values(watched_until=1))
    refused = offline("book", "delete", "blade")
    assert (refused.status, "--yes" in refused.err) == (2, True)

    done = offline("book", "delete", "blade", "--yes")
    assert (done.status, "Backups" in done.out) == (0, True)
    assert [each["book"] for each in offline("book", "list", "--json").json] == ["other"]
    files = [each for each in (tmp_path / "home").rglob("*") if each.is_file()]
    assert not [each for each in files if "林远舟".encode() in each.read_bytes()]
    assert offline("book", "delete", "blade", "--yes").status == 2


def test_its_spending_counts_on_and_a_worker_forgets_its_text(
    wavebook, translate, provider, unread, book, out
):
    """On SQLite the next book gets the deleted one's ids."""
    month = datetime.now(UTC).strftime("%Y-%m")
    book.write_text(chinese_book("first to go", 1, 2), encoding="utf-8")
    spent = translate().json["spent_usd"]
    assert wavebook("book", "list", book.stem, "--json").json["spent_by_month"] == {month: spent}
    totals = wavebook("book", "list").out.partition("Spent in all")[2]
    assert wavebook("book", "delete", book.stem, "--yes").status == 0
    assert month in totals
    assert wavebook("book", "list").out.endswith(totals)

    calls = len(provider.seen)
    book.write_text("第1章 雪\n窗外的雪下了一整夜，没有人出门。", encoding="utf-8")
    assert translate().status == 0
    assert provider.seen[calls:]
    assert not [seen for seen in provider.seen[calls:] if "远行" in seen.prompt]
