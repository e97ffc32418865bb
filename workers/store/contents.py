"""A run's table of contents: finding, listing and counting its chapters."""

from collections.abc import Container, Sequence

from sqlmodel import Session, col, func, select

from workers.store.tables import Cut, Flag, Run, RunChapter, Segment, Translation


def entry_at(session: Session, run_id: str, position: int) -> RunChapter | None:
    return session.get(RunChapter, (run_id, position))


def entry_of_cut(session: Session, run_id: str, cut_id: int) -> RunChapter | None:
    return session.exec(select(RunChapter).filter_by(run_id=run_id, cut_id=cut_id)).first()


def position_of(session: Session, run_id: str, number: int) -> int | None:
    query = select(func.min(RunChapter.position)).filter_by(run_id=run_id, number=number)
    return session.exec(query).one()


def entries_with_segment(
    session: Session, translation: Translation, key: str, run_id: str
) -> Sequence[RunChapter]:
    """The chapters that have held it, in every run: this run first, and then the newest."""
    chapter = select(Segment.chapter_key).filter_by(book_id=translation.book_id, key=key)
    cuts = select(Cut.id).filter_by(translation_id=translation.id)
    cuts = cuts.where(col(Cut.chapter_key).in_(chapter))
    entries = select(RunChapter).join(Run).where(Run.translation_id == translation.id)
    entries = entries.where(col(RunChapter.cut_id).in_(cuts))
    return session.exec(entries.order_by(col(Run.id) != run_id, col(Run.number).desc())).all()


def list_chapters(
    session: Session, run_id: str, first: int, count: int
) -> Sequence[tuple[RunChapter, str, str, int]]:
    """From a position on: each with its title, its first segment's key and its count of flags."""
    here = (col(Flag.run_id) == run_id) & (col(Flag.position) == RunChapter.position)
    flags = select(func.count()).select_from(Flag).where(here).scalar_subquery()
    heading = col(Cut.chunks)[0, "segments", 0].as_string()
    query = select(RunChapter, Cut.title, heading, flags).join(Cut)
    query = query.where(RunChapter.run_id == run_id, RunChapter.position >= first)
    return session.exec(query.order_by(col(RunChapter.position)).limit(count)).all()


def count_chapters(session: Session, run_id: str, only_done: bool = False) -> int:
    query = select(func.count()).select_from(RunChapter).filter_by(run_id=run_id)
    return session.exec(query.filter_by(done=True) if only_done else query).one()


def last_runs_with(session: Session, translation_id: int, cuts: Container[int]) -> dict[int, Run]:
    query = select(RunChapter.cut_id, Run.id).join(Run).where(Run.translation_id == translation_id)
    query = query.where(col(RunChapter.redo).is_(None))
    last = dict(session.exec(query.order_by(col(Run.number))).all())
    return {cut: session.get_one(Run, run_id) for cut, run_id in last.items() if cut in cuts}


def own_chapter_keys(session: Session, run_id: str) -> set[str]:
    """Of those that are in the run's file."""
    query = select(Cut.chapter_key).join(RunChapter).filter_by(run_id=run_id, borrowed=False)
    return set(session.exec(query))
