"""Replacements in SQL, and the revisions that they make."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from workers.store.chapters import COUNTS, Numbered
from workers.store.db import now, rows
from workers.store.moves import HELD
from workers.store.tables import PERSON, REPLACEMENT, Job, Replacement, Revision, Run

_STANDING = (
    select(Replacement.id, Replacement.find, Replacement.replacement, Replacement.whole_words)
    .filter_by(translation_id=bindparam("translation"), standing=True)
    .order_by(col(Replacement.id))
)
_HISTORIES = (
    select(Revision)
    .outerjoin(Job)
    .outerjoin(Run)
    .where(Revision.translation_id + 0 == bindparam("translation"), COUNTS)
    .where(col(Revision.segment_key).in_(HELD))
    .order_by(col(Revision.author) == PERSON, col(Revision.id))
)


def standing_rules(session: Session, translation_id: int) -> list[tuple[int, str, str, bool]]:
    """The id, what it finds, what it puts, and whether only for whole words; oldest first."""
    return rows(session, _STANDING, translation=translation_id)


def last_replacement(session: Session, translation_id: int) -> Replacement | None:
    """Of those that are not undone."""
    query = select(Replacement).filter_by(translation_id=translation_id, undone=False)
    return session.exec(query.order_by(col(Replacement.id).desc()).limit(1)).first()


def replaced_keys(session: Session, replacement: Replacement) -> Sequence[str]:
    query = select(Revision.segment_key).filter_by(translation_id=replacement.translation_id)
    return session.exec(query.filter_by(replacement_id=replacement.id)).all()


def histories(session: Session, run: Numbered, chapter_key: str) -> dict[str, list[Revision]]:
    """By segment key: the revisions that count for the run, with the one that stands last."""
    place = {"translation": run.translation_id, "number": run.number, "chapter": chapter_key}
    found = defaultdict(list)
    for revision in session.exec(_HISTORIES, params=place):
        found[revision.segment_key].append(revision)
    return found


def revise(session: Session, standing: Revision, text: str, replacement_id: int) -> Revision:
    """It belongs to whoever wrote the text that it changes: a person, or a job that may be
    dropped and whose text passes may still edit."""
    revision = Revision(
        **standing.model_dump(include={"translation_id", "chapter_key", "segment_key", "job_id"}),
        text=text,
        author=PERSON if standing.author == PERSON else REPLACEMENT,
        replacement_id=replacement_id,
        created_at=now(session),
    )
    session.add(revision)
    return revision
