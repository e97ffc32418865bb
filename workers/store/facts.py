"""The story sheet in SQL."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Executable, bindparam, insert
from sqlmodel import Session, col, delete, func, select

from waves.glossary.bank import APPROVED
from waves.sheet import facts
from waves.sheet.facts import About, Spot
from workers.store.db import rows
from workers.store.tables import Chapter, Fact, Translation

_SAME = ("subject", "other", "value", "quote", "weight", "status", "changed_in")
# SQLite takes about 32,000 values in a statement.
_MOST_VALUES = 10_000
_FACTS = select(
    *(getattr(Fact, name) for name in ("id", "about", "chapter_key", "segment", *_SAME))
).filter_by(translation_id=bindparam("translation"))
_FOOTNOTES = _FACTS.filter_by(about=str(About.NOTE), chapter_key=bindparam("chapter"))


def load_facts(session: Session, translation_id: int) -> list[facts.Fact]:
    return list(_stored(session, translation_id).values())


def chapter_footnotes(session: Session, translation_id: int, chapter_key: str) -> list[facts.Fact]:
    notes = _stored(session, translation_id, _FOOTNOTES, chapter=chapter_key)
    return sorted(notes.values(), key=lambda note: (note.since, note.subject))


def has_proposals(session: Session, translation_id: int) -> bool:
    query = select(Fact.id).filter_by(translation_id=translation_id, status=facts.PROPOSED)
    return session.exec(query.limit(1)).first() is not None


def last_change(session: Session, translation_id: int) -> int:
    """The bank's version when a person last changed a fact."""
    query = select(func.max(Fact.changed_in)).filter_by(translation_id=translation_id)
    return session.exec(query).one() or 0


def forget_genders(session: Session, translation_id: int, sources: Sequence[str]) -> None:
    own = delete(Fact).filter_by(translation_id=translation_id, about=str(About.GENDER))
    for start in range(0, len(sources), _MOST_VALUES):
        session.exec(own.where(col(Fact.subject).in_(sources[start : start + _MOST_VALUES])))


def chapter_ranks(session: Session, translation_id: int) -> dict[str, int]:
    query = select(Chapter.key, Chapter.rank).where(Chapter.book_id == Translation.book_id)
    return dict(session.exec(query.where(Translation.id == translation_id)).all())


def save_facts(
    session: Session,
    translation_id: int,
    new: Iterable[facts.Fact],
    without: Iterable[facts.Fact] = (),
) -> None:
    """Each takes the place of a stored fact with the same identity."""
    wanted = {fact.identity: fact for fact in new}
    gone = {*wanted, *(fact.identity for fact in without)}
    old = [key for key, fact in _stored(session, translation_id).items() if fact.identity in gone]
    for start in range(0, len(old), _MOST_VALUES):
        session.exec(delete(Fact).where(col(Fact.id).in_(old[start : start + _MOST_VALUES])))
    added = [
        {
            **{name: getattr(fact, name) for name in _SAME},
            "translation_id": translation_id,
            "about": str(fact.about),
            "chapter_key": fact.since.chapter,
            "segment": fact.since.segment,
        }
        for fact in wanted.values()
    ]
    if added:
        session.execute(insert(Fact), added)
    session.get_one(Translation, translation_id).bank_version += 1


def subjects(session: Session, translation_id: int) -> set[str]:
    return set(session.exec(select(Fact.subject).filter_by(translation_id=translation_id)))


def unsettle(session: Session, translation_id: int) -> None:
    """Forget all that a person has not approved. The readings stay, and will be settled again."""
    own = delete(Fact).filter_by(translation_id=translation_id)
    session.exec(own.where(col(Fact.status) != APPROVED))
    session.get_one(Translation, translation_id).used_up = {}


def _stored(
    session: Session, translation_id: int, query: Executable = _FACTS, **values: str
) -> dict[int, facts.Fact]:
    found = rows(session, query, translation=translation_id, **values)
    return {key: _parsed(*row) for key, *row in found}


# A run loads the sheet again after each step that changes it, and few of its rows are then new.
@lru_cache(maxsize=2**16)
def _parsed(*row: Any) -> facts.Fact:
    about, chapter, segment, subject, other, value, *rest = row
    return facts.Fact(About(about), subject, value, other, Spot(chapter, segment), *rest)
