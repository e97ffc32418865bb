"""Removes a book from SQL: every row that leads to it by foreign keys, in whichever table.

The days' totals in `spending` lead to no book, so they stay.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Table, or_
from sqlmodel import Session, col, delete, exists, select, update

from workers.store import ledger, tables
from workers.store.db import now
from workers.store.tables import (
    Batch,
    Book,
    Call,
    Edition,
    Job,
    JobState,
    Output,
    Reuse,
    Run,
    RunState,
    Translation,
)

_TABLES = tables.Table.metadata
# The payer of the calls that outlive their book, because another book was spared them.
_DELETED = ledger.purse("deleted books")


def rows_of(book_id: int, table: Table) -> ColumnElement[bool] | None:
    """The condition for a row to be the book's. None for a table that leads to no book."""
    if table.name == "book":
        return table.c.id == book_id
    ways = [
        key.parent.in_(select(key.column).where(owned))
        for key in sorted(table.foreign_keys, key=lambda key: key.parent.name)
        if key.column.table is not table
        and (owned := rows_of(book_id, key.column.table)) is not None
    ]
    return or_(*ways) if ways else None


def run_at_work(session: Session, book: Book) -> Run | None:
    """A run that has stopped may still wait for a call or a batch."""
    moment = now(session)
    busy = or_(
        col(Run.state) == RunState.RUNNING,
        exists().where(col(Call.run_id) == Run.id, col(Call.state).in_(ledger.OUT)),
        exists().where(col(Batch.run_id) == Run.id, col(Batch.due_at).is_not(None)),
        exists().where(
            col(Job.run_id) == Run.id,
            col(Job.state) == JobState.RUNNING,
            col(Job.lease_until) > moment,
        ),
    )
    query = select(Run).join(Translation).where(Translation.book_id == book.id, busy)
    return session.exec(query.limit(1)).first()


def file_digests(session: Session, book: Book) -> set[str]:
    return set(session.exec(select(Edition.digest).filter_by(book_id=book.id)))


def remove_book(session: Session, book: Book) -> None:
    _forget_outputs(session, book)
    _part_calls(session, book)
    with _indexed_foreign_keys(session):
        for table in reversed(_TABLES.sorted_tables):
            if (owned := rows_of(book.id, table)) is not None:
                session.exec(delete(table).where(owned))


def _part_calls(session: Session, book: Book) -> None:
    """Sets free the book's calls that another has reused, and takes in the free ones that only it
    has. A free call keeps its reply and its request's digest, which is all that reuse needs."""
    runs = select(Run.id).join(Translation).where(Translation.book_id == book.id)
    reused = select(Reuse.call_id).join(Job)
    by_others = col(Call.id).in_(reused.where(col(Job.run_id).not_in(runs)))
    by_book = col(Call.id).in_(reused.where(col(Job.run_id).in_(runs)))
    own = col(Call.run_id).in_(runs)
    free = {"run_id": None, "job_id": None, "batch_id": None, "request": None, "purse": _DELETED}
    change = update(Call).execution_options(synchronize_session=False)
    session.exec(change.where(own, by_others).values(free))
    session.exec(
        change.where(col(Call.run_id).is_(None), by_book, ~by_others).values(
            run_id=runs.limit(1).scalar_subquery()
        )
    )


def _forget_outputs(session: Session, book: Book) -> None:
    """With no record of them, the user's files are set aside before anything overwrites them."""
    own = set(map(str, session.exec(select(Translation.id).filter_by(book_id=book.id))))
    for output in session.exec(select(Output)).all():
        if any(key.partition(" ")[0] in own for key in output.contents or ()):
            session.delete(output)


@contextmanager
def _indexed_foreign_keys(session: Session) -> Iterator[None]:
    """Without an index, each deleted job would cost a search of all the other books' revisions.
    Kept for good, these would slow every write."""
    run = session.connection().exec_driver_sql
    unindexed = [
        (table.name, key.parent.name)
        for table in _TABLES.sorted_tables
        for key in table.foreign_keys
        if not key.parent.index and key.column.table.name in ("job", "cut", "call")
    ]
    for table, column in unindexed:
        run(f'CREATE INDEX deleting_{table}_{column} ON "{table}" ("{column}")')
    yield
    for table, column in unindexed:
        run(f"DROP INDEX deleting_{table}_{column}")
