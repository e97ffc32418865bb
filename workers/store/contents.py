"""A run's table of contents: finding and counting its chapters."""

from collections.abc import Container, Sequence

from sqlmodel import Session, col, func, select

from workers.store.tables import Run, RunChapter, Segment


def entry_at(session: Session, run_id: str, position: int) -> RunChapter | None:
    return session.get(RunChapter, (run_id, position))


def entry_of_cut(session: Session, run_id: str, cut_id: int) -> RunChapter | None:
    return session.exec(select(RunChapter).filter_by(run_id=run_id, cut_id=cut_id)).first()


def position_of(session: Session, run_id: str, number: int) -> int | None:
    query = select(func.min(RunChapter.position)).filter_by(run_id=run_id, number=number)
    return session.exec(query).one()


def chapters_with_segment(session: Session, book_id: int, key: str) -> Sequence[str]:
    """The keys of the chapters that have it, or once had."""
    return session.exec(select(Segment.chapter_key).filter_by(book_id=book_id, key=key)).all()


def count_chapters(session: Session, run_id: str, only_done: bool = False) -> int:
    query = select(func.count()).select_from(RunChapter).filter_by(run_id=run_id)
    return session.exec(query.filter_by(done=True) if only_done else query).one()


def last_runs_with(session: Session, translation_id: int, cuts: Container[int]) -> dict[int, Run]:
    query = select(RunChapter.cut_id, Run.id).join(Run).where(Run.translation_id == translation_id)
    query = query.where(col(RunChapter.redo).is_(None))
    last = dict(session.exec(query.order_by(col(Run.number))).all())
    return {cut: session.get_one(Run, run_id) for cut, run_id in last.items() if cut in cuts}
