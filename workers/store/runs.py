"""Stopping a run, and the ways in which its jobs are broken off."""

from sqlalchemy import ColumnElement
from sqlmodel import Session, col

from config.errors import WavebookError
from workers.store.tables import Run, RunState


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
