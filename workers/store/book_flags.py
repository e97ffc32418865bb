"""The flags of a whole book: each chapter's are those of the last run that had it."""

from sqlmodel import Session, col, exists, func, select

from workers.store.book_contents import LISTED, Listed
from workers.store.tables import BookChapter, Chapter, Flag, Run

_OWN = (col(Flag.run_id) == BookChapter.run_id) & (col(Flag.position) == BookChapter.position)


def next_flagged(
    session: Session, translation_id: int, rank: int, name: str | None
) -> Listed | None:
    """The first chapter from this rank on that has a flag, or one of this name."""
    has_flag = exists().where(_OWN, *([col(Flag.name) == name] if name else []))
    query = LISTED.where(Chapter.rank >= rank, has_flag).limit(1)
    row = session.execute(query, {"translation": translation_id}).first()
    return Listed(*row) if row else None


def counts_by_name(session: Session, translation_id: int) -> dict[str, int]:
    runs = select(Run.id).filter_by(translation_id=translation_id)
    query = select(Flag.name, func.count()).where(col(Flag.run_id).in_(runs), exists().where(_OWN))
    return dict(session.exec(query.group_by(col(Flag.name))).all())
