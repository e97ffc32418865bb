"""The record of a person's changes, and the rows of the bank and the sheet exactly as stored."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import insert
from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, func, select, update

from waves.sheet.facts import About
from workers.store.tables import Amendment, Fact, Run, RunState, Term, Translation

Row = dict[str, Any]
# SQLite takes about 32,000 values in a statement.
_MOST_VALUES = 10_000


def term_rows(session: Session, translation_id: int, sources: Collection[str]) -> dict[str, Row]:
    few = [col(Term.source).in_(sources)] * (len(sources) <= _MOST_VALUES)
    return {row["source"]: row for row in _rows(session, Term, translation_id, few).values()}


def fact_rows(session: Session, translation_id: int, subjects: Collection[str]) -> dict[int, Row]:
    # With the kinds named, the index leads straight to the subjects.
    few = [col(Fact.about).in_(map(str, About)), col(Fact.subject).in_(subjects)]
    return _rows(session, Fact, translation_id, few * (len(subjects) <= _MOST_VALUES))


def _rows(session: Session, table: Any, translation_id: int, only: Iterable[Any]) -> dict[int, Row]:
    query = table.__table__.select().where(table.translation_id == translation_id, *only)
    found = (dict(row) for row in session.execute(query).mappings())
    return {row.pop("id"): row for row in found}


def put_back(
    session: Session,
    translation_id: int,
    terms: Mapping[str, Row | None],
    facts: Sequence[Row],
    without: Iterable[int],
) -> None:
    """`terms` has the columns to set, or None for a row to delete. `without` are ids of facts."""
    for source, values in terms.items():
        change = delete(Term) if values is None else update(Term).values(values)
        session.exec(change.filter_by(translation_id=translation_id, source=source))
    for key in without:
        session.exec(delete(Fact).filter_by(id=key))
    if facts:
        session.execute(insert(Fact), facts)
    session.get_one(Translation, translation_id).bank_version += 1


def last_amendment(session: Session, translation_id: int) -> Amendment | None:
    """The rows that it has kept, which may be many, are read only if they are asked for."""
    kept: list[Any] = [
        Amendment.terms,
        Amendment.old_facts,
        Amendment.new_facts,
        Amendment.chapters,
    ]
    query = select(Amendment).filter_by(translation_id=translation_id).options(*map(defer, kept))
    return session.exec(query.order_by(col(Amendment.id).desc()).limit(1)).first()


def amendments(session: Session, translation_id: int, **equal: object) -> Sequence[Amendment]:
    """Oldest first."""
    query = select(Amendment).filter_by(translation_id=translation_id, **equal)
    return session.exec(query.order_by(col(Amendment.id))).all()


def is_pending(amendment: Amendment, last: Run) -> bool:
    return last.state != RunState.RUNNING and amendment.idle_since == last.resumed_at


def pending(session: Session, last: Run) -> list[Amendment]:
    """The changes that text has to agree with, and that no run has begun on. Oldest first."""
    found = amendments(session, last.translation_id, binds_text=True, idle_since=last.resumed_at)
    return [each for each in found if is_pending(each, last)]


def followed_by(session: Session, run: Run) -> Sequence[Amendment]:
    """Those made in its time, or in that of the runs whose work it took over."""
    ended = select(func.coalesce(func.max(Run.number), 0)).where(
        Run.translation_id == run.translation_id,
        Run.number < run.number,
        Run.state != RunState.REPLACED,
    )
    query = select(Amendment).filter_by(translation_id=run.translation_id, binds_text=True)
    number = col(Amendment.run_number)
    return session.exec(query.where(number > ended.scalar_subquery(), number <= run.number)).all()
