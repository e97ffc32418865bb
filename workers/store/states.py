"""The states of runs and jobs. They stand apart from the tables, which are slow to load."""

from enum import StrEnum


class RunState(StrEnum):
    RUNNING = "running"
    # Stopped, and resumable.
    PAUSED = "paused"
    CAPPED = "capped"
    HALTED = "halted"
    SIGNOFF = "signoff"
    # Ended.
    DONE = "done"
    GAPS = "gaps"
    CANCELLED = "cancelled"
    REPLACED = "replaced"


STOPPED = (RunState.PAUSED, RunState.CAPPED, RunState.HALTED, RunState.SIGNOFF)
FINISHED = (RunState.DONE, RunState.GAPS)
ABANDONED = "its command was interrupted"
# The last stage of a run, in which each chapter goes its own way.
CHAPTERS = "chapters"


class JobState(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    # Its revisions and sightings count no longer.
    DROPPED = "dropped"


OPEN = (JobState.PENDING, JobState.RUNNING)
