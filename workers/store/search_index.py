"""The database's own text index: FTS5 in SQLite, and GIN in PostgreSQL.

It has the grams of each source segment, revision and term, and so names those that may have a
phrase. Nothing in it is ever changed, since the text is checked afterwards. A run does not write
to it: what is new is taken in before a search.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from sqlalchemy import BigInteger, Select, TableClause, column, insert, table
from sqlmodel import Session, col, delete, func, select

from waves.language.searching import Phrase, grams, searchable
from workers.store.tables import (
    Cut,
    Revision,
    SearchEntry,
    SearchProgress,
    Segment,
    Term,
    Translation,
)

_INDEX = table(
    "search_index",
    column("rowid", BigInteger),
    *map(column, ("grams", "letters", "search_index")),
)
_IDS_OF_A_KIND = 2**32
# In one transaction, during which the workers wait.
_MOST_CUTS, _MOST_REVISIONS = 25, 2000


class Kind(IntEnum):
    SOURCE = 0
    REVISION = 1
    TERM = 2


def ids(translation_id: int, kind: Kind) -> range:
    """Each has a stretch of ids to itself, so that a search never meets another book."""
    first = (translation_id * len(Kind) + kind) * _IDS_OF_A_KIND
    return range(first, first + _IDS_OF_A_KIND)


def matching(session: Session, among: range, phrase: Phrase) -> Select[Any]:
    """The ids of those that have all its grams."""
    if _is_sqlite(session):
        query = " ".join(f'"{gram}"' + "*" * phrase.is_prefix for gram in phrase.grams)
        found = _INDEX.c.search_index.bool_op("MATCH")(query)
    else:
        query = " & ".join(f"'{gram}'" + ":*" * phrase.is_prefix for gram in phrase.grams)
        found = func.search_grams(_INDEX.c.letters).bool_op("@@")(func.tsquery(query))
    return select(_INDEX.c.rowid).where(found, _INDEX.c.rowid.between(among[0], among[-1]))


def translation_ids(session: Session) -> Sequence[int]:
    return session.exec(select(Translation.id)).all()


def index_all(session: Session) -> None:
    for translation_id in translation_ids(session):
        while not take_in(session, translation_id, text=True):
            session.flush()


def forget_book(session: Session, book_id: int) -> None:
    """FTS5 can only drop a text that it is shown again, and keeps traces of it even then. So it
    is emptied, and the other books are taken in afresh when they are next searched."""
    indexed = select(Translation.id).join(SearchProgress).where(Translation.book_id == book_id)
    for translation_id in session.exec(indexed).all():
        if _is_sqlite(session):
            session.execute(insert(_INDEX).values(search_index="delete-all"))
            session.exec(delete(SearchEntry))
            session.exec(delete(SearchProgress))
        else:
            first, last = ids(translation_id, min(Kind))[0], ids(translation_id, max(Kind))[-1]
            session.exec(delete(_INDEX).where(_INDEX.c.rowid.between(first, last)))


def is_current(session: Session, translation_id: int, text: bool) -> bool:
    """Without `text`, only the terms count."""
    if (translation := session.get(Translation, translation_id)) is None:
        return True
    done = session.get(SearchProgress, translation_id)
    if not done or done.bank_version != translation.bank_version:
        return False
    return not text or (done.last_cut, done.last_revision) == _newest(session)


def _newest(session: Session) -> tuple[int, int]:
    """Of any book. Writers take turns, so no lower id can appear later."""
    last = (select(func.max(each.id)).scalar_subquery() for each in (Cut, Revision))
    cut, revision = session.execute(select(*last)).one()
    return cut or 0, revision or 0


def take_in(session: Session, translation_id: int, text: bool) -> bool:
    """A part of what is new. Returns whether that was all."""
    if (translation := session.get(Translation, translation_id)) is None:
        return True
    done = session.get(SearchProgress, translation_id) or SearchProgress(
        translation_id=translation_id
    )
    session.add(done)
    if done.bank_version != translation.bank_version:
        _take_in_terms(session, translation_id)
        done.bank_version = translation.bank_version
    if not text:
        return True
    newest = _newest(session)
    done.last_cut = _take_in_sources(session, translation, done.last_cut) or newest[0]
    last_revision = _take_in_revisions(session, translation_id, done.last_revision)
    done.last_revision = last_revision or newest[1]
    return (done.last_cut, done.last_revision) == newest


def _take_in_sources(session: Session, translation: Translation, after: int) -> int | None:
    """Returns the last id that it took, if there may be more."""
    # The sum keeps SQLite from going through all the translation's rows by their index.
    query = select(Cut.id, Cut.chapter_key).where(Cut.translation_id + 0 == translation.id)
    cuts = session.exec(query.where(Cut.id > after).order_by(col(Cut.id)).limit(_MOST_CUTS)).all()
    texts = select(Segment.key, Segment.text).filter_by(book_id=translation.book_id)
    found = session.exec(texts.where(col(Segment.chapter_key).in_({key for _, key in cuts})))
    _enter(session, translation.id, Kind.SOURCE, [(key, None, text) for key, text in found])
    return cuts[-1][0] if len(cuts) == _MOST_CUTS else None


def _take_in_revisions(session: Session, translation_id: int, after: int) -> int | None:
    query = select(Revision.id, Revision.text).where(Revision.translation_id + 0 == translation_id)
    query = query.where(Revision.id > after).order_by(col(Revision.id))
    found = session.exec(query.limit(_MOST_REVISIONS)).all()
    own = ids(translation_id, Kind.REVISION)
    _add(session, ((own[number], text) for number, text in found))
    return found[-1][0] if len(found) == _MOST_REVISIONS else None


def _take_in_terms(session: Session, translation_id: int) -> None:
    own = ids(translation_id, Kind.TERM)
    known = select(SearchEntry.key, SearchEntry.target)
    known = known.where(col(SearchEntry.id).between(own[0], own[-1]))
    terms = select(Term.source, Term.target).filter_by(translation_id=translation_id)
    new = session.execute(terms.except_(known))
    _enter(session, translation_id, Kind.TERM, [(s, t, f"{s} {t}") for s, t in new])


def _enter(
    session: Session, translation_id: int, kind: Kind, new: Sequence[tuple[str, str | None, str]]
) -> None:
    """Each has a key, a target and a text."""
    if not new:
        return
    own = ids(translation_id, kind)
    last = select(func.max(SearchEntry.id)).where(col(SearchEntry.id).between(own[0], own[-1]))
    numbered = list(enumerate(new, (session.exec(last).one() or own[0]) + 1))
    entries = [
        {"id": number, "translation_id": translation_id, "key": key, "target": target}
        for number, (key, target, _) in numbered
    ]
    _insert(session, SearchEntry.metadata.tables["search_entry"], entries)
    _add(session, ((number, text) for number, (_, _, text) in numbered))


def _add(session: Session, texts: Iterable[tuple[int, str]]) -> None:
    """PostgreSQL must keep what it indexes, so it is given the letters and makes the grams."""
    if _is_sqlite(session):
        rows = [{"rowid": number, "grams": " ".join(grams(text))} for number, text in texts]
    else:
        rows = [{"rowid": number, "letters": searchable(text)} for number, text in texts]
    if rows:
        _insert(session, _INDEX, rows)


def _insert(session: Session, into: TableClause, rows: Sequence[Mapping[str, Any]]) -> None:
    if _is_sqlite(session):
        session.connection().execute(insert(into), rows)
    else:
        # Its driver would send each row by itself.
        records = f"json_populate_recordset(NULL::{into.name}, %s)"
        statement = f"INSERT INTO {into.name} SELECT * FROM {records}"
        session.connection().exec_driver_sql(statement, (json.dumps(rows, ensure_ascii=False),))


def _is_sqlite(session: Session) -> bool:
    return session.get_bind().dialect.name == "sqlite"
