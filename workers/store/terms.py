"""The bank in SQL."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, cast, insert
from sqlmodel import Session, col, delete, func, select, update

from waves.glossary import bank
from waves.passes.common.whole_book import Evidence
from waves.passes.order import DRAFTING
from waves.sheet.facts import Sheet
from workers.store import facts
from workers.store.db import rows
from workers.store.tables import Job, JobState, Sighting, Term, Translation

_FIELDS = [each.name for each in fields(bank.Term)]
_TERMS = select(
    *(getattr(Term, name) for name in _FIELDS[:-2]),
    *(cast(getattr(Term, name), Text) for name in _FIELDS[-2:]),
).where(Term.translation_id == bindparam("translation"), ~col(Term.ignored))
# Far more than any term has mentions, so that every disputed one ranks before the rest.
_DISPUTE_RANK = 10**9
# SQLite takes about 32,000 values in a statement.
_MOST_VALUES = 10_000


def entry(row: Any) -> bank.Term:
    return _entry([getattr(row, name) for name in _FIELDS])


def _entry(values: Sequence[Any]) -> bank.Term:
    *plain, votes, former = values
    return bank.Term(*plain, tuple(map(tuple, votes)), tuple(former))  # type: ignore[call-arg]


def load_terms(session: Session, translation_id: int, **equal: str) -> list[bank.Term]:
    """Those whose columns have any given values, by source form whatever the collation."""
    only = (getattr(Term, name) == value for name, value in equal.items())
    query = _TERMS.where(*only) if equal else _TERMS
    found = rows(session, query, translation=translation_id)
    return sorted((_parsed(*row) for row in found), key=lambda term: term.source)


# A run loads the bank again after each step that changes it, and few of its rows are then new.
@lru_cache(maxsize=2**15)
def _parsed(*row: Any) -> bank.Term:
    *plain, votes, former = row
    return _entry([*plain, json.loads(votes), json.loads(former)])


def ranked_terms(session: Session, translation_id: int, disputed: bool = False) -> Sequence[Term]:
    """In the order for reviewing."""
    query = select(Term).filter_by(translation_id=translation_id, ignored=False)
    query = query.filter_by(status=bank.DISPUTED) if disputed else query
    return session.exec(query.order_by(col(Term.rank), col(Term.id))).all()


def term_row(session: Session, translation_id: int, source: str) -> Term:
    """Even of one that has been removed."""
    return session.exec(select(Term).filter_by(translation_id=translation_id, source=source)).one()


def rows_of_entities(
    session: Session, translation_id: int, entities: Collection[str]
) -> Sequence[Term]:
    query = select(Term).filter_by(translation_id=translation_id, ignored=False)
    return session.exec(query.where(col(Term.entity).in_(entities))).all()


def count_disputed(session: Session, translation_id: int) -> int:
    query = select(func.count()).select_from(Term).filter_by(translation_id=translation_id)
    return session.exec(query.filter_by(status=bank.DISPUTED)).one()


def withhold_gender(session: Session, translation_id: int, sources: Collection[str]) -> None:
    """A person has said that it is to stay unknown."""
    own = update(Term).filter_by(translation_id=translation_id)
    session.exec(own.where(col(Term.source).in_(sources)).values(withheld=True))


def ignored_sources(session: Session, translation_id: int) -> set[str]:
    return {
        row.source
        for row in _rows(session, translation_id, ["source"], col(Term.ignored).is_(True))
    }


def load_sightings(session: Session, translation_id: int) -> list[bank.Term]:
    query = (
        select(Sighting.source, Sighting.target, Sighting.kind, Sighting.gender)
        .join(Job)
        .where(Sighting.translation_id == translation_id, Job.state != JobState.DROPPED)
        # Drafting jobs are made in reading order, whatever order they finish in.
        .order_by(col(Job.id), col(Sighting.id))
    )
    return [bank.Term(*row) for row in session.exec(query)]


def save_terms(
    session: Session,
    translation_id: int,
    terms: Sequence[bank.Term],
    evidence: Evidence | None = None,
    **more: object,
) -> None:
    """Add or replace rows, setting any `more` columns on each."""
    few = [col(Term.source).in_([term.source for term in terms])] * (len(terms) <= _MOST_VALUES)
    columns = ["id", "source", "mentions", "evidence", "withheld"]
    stored = {row.source: row for row in _rows(session, translation_id, columns, *few)}
    added, changed = [], []
    for term in terms:
        row = stored.get(term.source)
        mentions, keys = (evidence or {}).get(term.source, (0, []))
        if row:
            # A run over a serial's newest chapters sees only part of the book.
            mentions, keys = max(mentions, row.mentions), row.evidence or keys
        values = {
            **{name: getattr(term, name) for name in _FIELDS},
            "mentions": mentions,
            "evidence": keys,
            "rank": -mentions - _DISPUTE_RANK * (term.status == bank.DISPUTED),
            "ignored": False,
            **more,
        }
        if row and row.withheld and "withheld" not in more:
            values["gender"] = None
        if row:
            changed.append({"id": row.id, **values})
        else:
            added.append({"translation_id": translation_id, **values})
    if added:
        session.execute(insert(Term), added)
    if changed:
        session.execute(update(Term), changed)
    session.get_one(Translation, translation_id).bank_version += 1


def load_sheet(session: Session, translation_id: int) -> Sheet:
    """With the bank."""
    return Sheet(
        facts.load_facts(session, translation_id),
        facts.chapter_ranks(session, translation_id),
        bank.Bank(load_terms(session, translation_id)),
    )


def forget_unsighted(session: Session, translation_id: int) -> None:
    """After drafts were dropped: their spellings must not bind the drafts that replace them."""
    sighted = {term.source for term in load_sightings(session, translation_id)}
    ever = set(session.exec(select(Sighting.source).filter_by(translation_id=translation_id)))
    drafts = select(Job.id).filter_by(translation_id=translation_id, pass_name=DRAFTING)
    standing = session.exec(drafts.where(Job.state != JobState.DROPPED).limit(1)).first()
    if not standing:
        facts.unsettle(session, translation_id)
    sighted |= facts.subjects(session, translation_id)
    unsigned = (col(Term.status) != bank.APPROVED) & ~col(Term.ignored)
    for row in _rows(session, translation_id, ["id", "source"], unsigned):
        # Nothing says which drafts a mined term came from, so it stays while any does.
        if row.source not in sighted and (row.source in ever or not standing):
            session.exec(delete(Term).where(col(Term.id) == row.id))
    session.get_one(Translation, translation_id).bank_version += 1


def _rows(
    session: Session, translation_id: int, columns: Iterable[str], *only: ColumnElement[bool]
) -> Sequence[Any]:
    query = select(*(getattr(Term, name) for name in columns))
    return session.execute(query.where(Term.translation_id == translation_id, *only)).all()


def change_versions(session: Session, translation_id: int) -> dict[str, tuple[int, int]]:
    """By source form: the bank's version when a person last changed it, and its gender."""
    columns = ["source", "changed_in", "regendered_in"]
    changed = _rows(session, translation_id, columns, col(Term.changed_in) > 0)
    return {source: (spelling, gender) for source, spelling, gender in changed}
