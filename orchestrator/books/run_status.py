"""How a run stands."""

import math
import re
import time
from collections import Counter
from dataclasses import asdict, dataclass
from itertools import takewhile
from typing import Any

from config.money import usd
from config.recipe import Recipe
from orchestrator.books.left_out import LeftOutLine, of_run
from orchestrator.books.run_waits import waiting_for
from waves.passes.order import DRAFTING, PASSES, book_wide
from workers.store import ledger, run_jobs
from workers.store.books import book_name
from workers.store.db import Session, Store, now
from workers.store.flags import count_flags
from workers.store.runs import ABANDONED, all_runs, working_recipe
from workers.store.tables import (
    FINISHED,
    OPEN,
    Job,
    JobState,
    Run,
    RunState,
    Submission,
)

_TASK_ID = re.compile(r"[0-9a-f-]{36}")
_SUBMISSION_SECONDS = 5


@dataclass(frozen=True)
class PassProgress:
    name: str
    wave: str
    ended: int
    total: int


@dataclass(frozen=True)
class Status:
    run: Run
    # Why it has stopped, or what it is waiting for.
    reason: str | None
    book: str
    recipe: Recipe
    calls: int
    progress: list[PassProgress]
    # Jobs that gave up: drafts leave gaps, edits leave the text as it was.
    gaps: list[Job]
    unedited: list[Job]
    # What the judges let through but thought worth a look.
    notes: list[str]
    # How many things code has found in the chapters that are done.
    flags: int
    left_out: list[LeftOutLine]

    @property
    def failures(self) -> list[str]:
        return [
            f"{job.label}: {len(job.missing)} of {len(job.segments)} segments left: {job.reason}"
            for job in self.gaps
        ] + [f"{job.label}: not edited: {job.reason}" for job in self.unedited]

    def as_json(self) -> dict[str, Any]:
        run = self.run
        return {
            "run": run.id,
            "state": run.state,
            "reason": self.reason,
            "book": self.book,
            "to": self.recipe.target,
            "model": str(self.recipe.draft),
            "rehearsal": self.recipe.rehearsal,
            "chunks": run.chunks,
            "failed": len({(job.position, job.chunk) for job in self.gaps}),
            "calls": self.calls,
            "spent_usd": usd(run.spent),
            "output": run.output if run.output and run.state in FINISHED else None,
            "failures": self.failures,
            "notes": self.notes,
            "flags": self.flags,
            "left_out": list(map(asdict, self.left_out)),
        }


def progress(session: Session, run: Run) -> list[PassProgress]:
    """Later jobs are made chapter by chapter, so until the end their number is the planned one."""
    ended: Counter[str] = Counter()
    made: Counter[str] = Counter()
    for name, state, jobs in run_jobs.counts(session, run.id):
        if state != JobState.DROPPED:
            made[name] += jobs
            ended[name] += jobs * (state not in OPEN)
    together = book_wide([each for name, each in PASSES.items() if name in run.planned])
    behind = takewhile(lambda name: name != run.stage, together)
    planned = {} if run.state in FINISHED else run.planned | dict.fromkeys(behind, 0)
    return [
        PassProgress(name, each.wave, ended[name], max(made[name], planned.get(name, 0)))
        for name, each in PASSES.items()
        if name in run.planned
    ]


def status(session: Session, run: Run) -> Status:
    if run.state == RunState.RUNNING and (run.watched_until or math.inf) < now(session):
        # Its worker died with its command, so nobody has recorded the pause.
        session.expunge(run)
        run.state, run.reason = RunState.PAUSED, ABANDONED
    failed = run_jobs.failed(session, run.id)
    return Status(
        run=run,
        reason="; ".join(filter(None, (run.reason, waiting_for(session, run)))) or None,
        book=book_name(session, run.translation_id),
        recipe=working_recipe(run),
        calls=ledger.count_calls(session, run.id),
        progress=progress(session, run),
        gaps=[job for job in failed if job.pass_name == DRAFTING],
        unedited=[job for job in failed if job.pass_name != DRAFTING],
        notes=run_jobs.notes(session, run.id),
        flags=count_flags(session, run.id),
        left_out=of_run(session, run.id),
    )


def all_statuses(session: Session) -> list[Status]:
    return [status(session, run) for run in all_runs(session)]


def await_submission(store: Store, reference: str) -> Submission | None:
    """`celery call` prints a task's id a moment before any worker has seen the task."""
    deadline = time.monotonic() + _SUBMISSION_SECONDS
    while _TASK_ID.fullmatch(reference):
        with store.reading() as session:
            submission = session.get(Submission, reference)
        if submission or time.monotonic() > deadline:
            return submission
        time.sleep(0.1)
    return None
