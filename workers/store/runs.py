"""Stopping a run, which workers and commands both do."""

from sqlmodel import Session

from config.errors import WavebookError
from workers.store.tables import Run, RunState


class Interrupted(WavebookError):
    """The job must go no further: its run has stopped, or its lease has passed to another."""


def stop_run(session: Session, run_id: str, state: RunState, reason: str) -> bool:
    """The first cause to stop a run is the one reported."""
    run = session.get_one(Run, run_id)
    if run.state != RunState.RUNNING:
        return False
    run.state, run.reason = state, reason
    return True
