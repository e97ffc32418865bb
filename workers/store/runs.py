"""Finding and stopping a run, and the ways in which its jobs are broken off."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, func, select, update

from config.errors import InputError, WavebookError
from config.recipe import Recipe, Redo
from workers.store.db import now
from workers.store.states import ABANDONED
from workers.store.tables import Book, Run, RunState, Submission, Translation

_WITH_BOOK = select(Run, Book.name, Translation).select_from(Run).join(Translation).join(Book)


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


def working_recipe(run: Run) -> Recipe:
    """With a redo's models and note in place of the book's."""
    recipe = Recipe.model_validate(run.recipe)
    return Redo.model_validate(run.redo).applied(recipe) if run.redo else recipe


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


def spent_on(session: Session, translation_id: int) -> int:
    query = select(func.sum(Run.spent)).filter_by(translation_id=translation_id)
    return int(session.exec(query).one() or 0)


def newest_run(session: Session) -> Run | None:
    """Of any book."""
    return session.exec(select(Run).order_by(col(Run.created_at).desc()).limit(1)).first()


def run_with_book(session: Session, run_id: str) -> tuple[Run, str, Translation] | None:
    """The run, its book's name and its translation."""
    return session.exec(_WITH_BOOK.where(Run.id == run_id)).first()


def last_runs(session: Session) -> list[tuple[Run, str, Translation]]:
    """The last run of every translation, as `run_with_book` gives it, newest first."""
    other = aliased(Run)
    newest = select(func.max(other.number)).where(other.translation_id == Translation.id)
    query = _WITH_BOOK.where(Run.number == newest.scalar_subquery())
    return list(session.exec(query.order_by(col(Run.created_at).desc(), col(Translation.id))))


def running(session: Session, only_run: str | None) -> Sequence[Run]:
    return session.exec(select(Run).where(Run.state == RunState.RUNNING, served(only_run))).all()


def running_ids(session: Session) -> set[str]:
    """Of the runs that shared workers serve."""
    return set(session.exec(select(Run.id).where(Run.state == RunState.RUNNING, served(None))))


def run_states(session: Session, run_ids: Collection[str]) -> dict[str, str]:
    return dict(session.exec(select(Run.id, Run.state).where(col(Run.id).in_(run_ids))).all())


def keep_watching(session: Session, run_id: str, until: float) -> None:
    """Unless the run has passed to workers that need no watcher."""
    watched = (col(Run.id) == run_id) & col(Run.watched_until).is_not(None)
    session.exec(update(Run).where(watched).values(watched_until=until))


def open_submission(session: Session, task_id: str) -> bool:
    """False if its fate is known already."""
    if known := session.get(Submission, task_id):
        return not (known.run_id or known.rejection)
    session.add(Submission(id=task_id, created_at=now(session)))
    return True


def reject_unread(session: Session, before: float) -> None:
    """The submissions made before this time that have come to nothing."""
    unread = select(Submission).filter_by(run_id=None, rejection=None)
    for task in session.exec(unread.where(Submission.created_at < before)):
        task.rejection = "its worker died while reading the book: submit it again"
