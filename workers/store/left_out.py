"""The lines that runs left out of their chapters."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from workers.store.tables import RunChapter


def left_out_of_run(session: Session, run_id: str) -> Sequence[tuple[int, Sequence[str]]] | None:
    """Each chapter's number and lines. None if the run was made by a release that kept no list."""
    query = select(RunChapter.number, RunChapter.left_out).filter_by(run_id=run_id)
    found = session.exec(query.order_by(col(RunChapter.position)))
    return [(number, lines) for number, lines in found if lines is not None] or None
