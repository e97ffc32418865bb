"""How a run stands."""

import math
import re
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, func, select

from config.money import usd
from config.recipe import Recipe
from orchestrator.planning.discounts import waiting_for
from orchestrator.scheduling.control import ABANDONED
from waves.passes.draft import DRAFT
from waves.passes.order import PASSES
from workers.store import ledger
from workers.store.db import Store, now
from workers.store.tables import (
    FINISHED,
    OPEN,
    Book,
    Flag,
    Job,
    JobState,
    Run,
    RunState,
    Submission,
    Translation,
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
        }


def progress(session: Session, run: Run) -> list[PassProgress]:
    """Later jobs are made chapter by chapter, so until the end their number is the planned one."""
    query = select(Job.pass_name, Job.state, func.count()).where(Job.run_id == run.id)
    ended: Counter[str] = Counter()
    made: Counter[str] = Counter()
    for name, state, jobs in session.exec(query.group_by(Job.pass_name, Job.state)):
        if state != JobState.DROPPED:
            made[name] += jobs
            ended[name] += jobs * (state not in OPEN)
    planned = {} if run.state in FINISHED else run.planned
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
    book = select(Book.name).join(Translation).where(Translation.id == run.translation_id)
    failed = session.exec(
        select(Job)
        .where(Job.run_id == run.id, Job.state == JobState.FAILED)
        .order_by(col(Job.position), col(Job.chunk))
    ).all()
    return Status(
        run=run,
        reason="; ".join(filter(None, (run.reason, waiting_for(session, run)))) or None,
        book=session.exec(book).one(),
        recipe=Recipe.model_validate(run.recipe),
        calls=ledger.count_calls(session, run.id),
        progress=progress(session, run),
        gaps=[job for job in failed if job.pass_name == DRAFT.name],
        unedited=[job for job in failed if job.pass_name != DRAFT.name],
        notes=_notes(session, run),
        flags=session.exec(select(func.count()).select_from(Flag).filter_by(run_id=run.id)).one(),
    )


def all_statuses(session: Session) -> list[Status]:
    runs = session.exec(select(Run).order_by(col(Run.created_at).desc())).all()
    return [status(session, run) for run in runs]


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


def _notes(session: Session, run: Run) -> list[str]:
    query = select(Job.label, Job.notes).where(Job.run_id == run.id, Job.state != JobState.DROPPED)
    rows = session.exec(query.order_by(col(Job.position), col(Job.chunk), col(Job.id)))
    return [f"{label}: {note}" for label, own in rows for note in own]
