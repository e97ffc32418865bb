"""The bank in SQL."""

from sqlmodel import Session, col, select

from waves.glossary import bank
from waves.glossary.vote import settle
from workers.store.tables import Job, JobState, Sighting, Term, Translation


def _rows(session: Session, translation_id: int) -> dict[str, Term]:
    query = select(Term).where(Term.translation_id == translation_id)
    return {row.source: row for row in session.exec(query)}


def _entry(row: Term) -> bank.Term:
    return bank.Term(row.source, row.target, row.kind, row.gender)


def load_terms(session: Session, translation_id: int) -> list[bank.Term]:
    return [_entry(row) for row in _rows(session, translation_id).values()]


def load_sightings(session: Session, translation_id: int) -> list[bank.Term]:
    query = (
        select(Sighting.source, Sighting.target, Sighting.kind, Sighting.gender)
        .join(Job)
        .where(Sighting.translation_id == translation_id, Job.state != JobState.DROPPED)
        # Drafting jobs are made in reading order, whatever order they finish in.
        .order_by(col(Job.id), col(Sighting.id))
    )
    return [bank.Term(*row) for row in session.exec(query)]


def settle_bank(session: Session, translation_id: int) -> int:
    """Add what the drafts reported. Returns the size of the bank."""
    rows = _rows(session, translation_id)
    settled = {source: _entry(row) for source, row in rows.items()}
    for entry in settle(load_sightings(session, translation_id), settled):
        if entry.source in rows:
            rows[entry.source].gender = entry.gender
        else:
            rows[entry.source] = Term(translation_id=translation_id, **vars(entry))
            session.add(rows[entry.source])
    session.get_one(Translation, translation_id).bank_version += 1
    return len(rows)


def forget_unsighted(session: Session, translation_id: int) -> None:
    """After drafts were dropped: their spellings must not bind the drafts that replace them."""
    sighted = {term.source for term in load_sightings(session, translation_id)}
    for source, row in _rows(session, translation_id).items():
        if source not in sighted:
            session.delete(row)
    session.get_one(Translation, translation_id).bank_version += 1
