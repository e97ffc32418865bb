"""Finding and stopping a run, and the ways in which its jobs are broken off."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from config.errors import InputError, WavebookError
from workers.store.tables import Book, Flag, Run, RunState, Submission, Translation

ABANDONED = "its command was interrupted"


class Interrupted(WavebookError):
    """The job must go no further: its run has stopped, or its lease has passed to another."""


class Postponed(Interrupted):
    """The job must wait, and is put back so that it holds no thread meanwhile."""

    def __init__(self, reason: str, until: float | None, *, whole_pass: bool = False) -> None:
        super().__init__(reason)
        self.until = until
        # The other jobs of its pass would meet the same wait.
        self.whole_pass = whole_pass


class Unavailable(Postponed):
    """The model's breaker is open, or its server has asked for a long pause."""


def served(only_run: str | None) -> ColumnElement[bool]:
    """A command's private worker serves its run; shared workers serve all the others."""
    return col(Run.id).in_(only_run.split()) if only_run else ~col(Run.private)


def stop_run(session: Session, run_id: str, state: RunState, reason: str) -> bool:
    """The first cause to stop a run is the one reported."""
    run = session.get_one(Run, run_id)
    if run.state != RunState.RUNNING:
        return False
    run.state, run.reason = state, reason
    return True


def pause_abandoned(session: Session, before: float) -> None:
    """A command that was killed must not leave its run spending."""
    lapsed = col(Run.watched_until) < before
    for run in session.exec(select(Run).where(Run.state == RunState.RUNNING, lapsed)).all():
        stop_run(session, run.id, RunState.PAUSED, ABANDONED)


def find_run(session: Session, reference: str) -> Run:
    """By its id or the start of that, the id of the task that submitted it, or its book's name."""
    of_book = select(Run).join(Translation).join(Book).where(Book.name == reference)
    if newest := session.exec(of_book.order_by(col(Run.created_at).desc()).limit(1)).first():
        return newest
    if submission := session.get(Submission, reference):
        if submission.run_id is None:
            fate = (
                f"was rejected: {submission.rejection}" if submission.rejection else "is being read"
            )
            raise InputError(f"submission {reference} {fate}")
        reference = submission.run_id
    query = select(Run).where(col(Run.id).startswith(reference, autoescape=True))
    runs = session.exec(query.limit(2)).all()
    if len(runs) != 1 or not reference:
        problem = "names several runs" if runs and reference else "names no run"
        raise InputError(f"{reference!r} {problem}: see `wavebook runs`")
    return runs[0]


def last_run(session: Session, translation_id: int) -> Run | None:
    query = select(Run).where(Run.translation_id == translation_id)
    return session.exec(query.order_by(col(Run.number).desc()).limit(1)).first()


def all_runs(session: Session) -> Sequence[Run]:
    """Newest first."""
    return session.exec(select(Run).order_by(col(Run.created_at).desc())).all()


def running(session: Session, only_run: str | None) -> Sequence[Run]:
    return session.exec(select(Run).where(Run.state == RunState.RUNNING, served(only_run))).all()


def count_flags(session: Session, run_id: str) -> int:
    return session.exec(select(func.count()).select_from(Flag).filter_by(run_id=run_id)).one()


def reject_unread(session: Session, before: float) -> None:
    """The submissions made before this time that have come to nothing."""
    unread = select(Submission).filter_by(run_id=None, rejection=None)
    for task in session.exec(unread.where(Submission.created_at < before)):
        task.rejection = "its worker died while reading the book: submit it again"
