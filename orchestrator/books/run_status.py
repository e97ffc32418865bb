"""How a run stands. It loads neither the passes nor SQLAlchemy, so `status` starts fast."""

import math
from collections import Counter
from dataclasses import asdict, dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from config.money import usd
from config.recipe import Recipe, Redo
from orchestrator.books.left_out import LeftOutLine, listed
from orchestrator.books.run_waits import waiting_for
from waves.passes.common.outline import DRAFTING, OUTLINE
from workers.store import run_summary
from workers.store.plain_sql import Reader, reader_of
from workers.store.run_summary import FailedJob, RunRow
from workers.store.states import ABANDONED, FINISHED, OPEN, JobState, RunState

if TYPE_CHECKING:
    from workers.store.db import Session
    from workers.store.tables import Run


@dataclass(frozen=True)
class PassProgress:
    name: str
    wave: str
    ended: int
    total: int


@dataclass(frozen=True)
class Status:
    run: RunRow
    # Why it has stopped, or what it is waiting for.
    reason: str | None
    book: str
    recipe: Recipe
    calls: int
    progress: list[PassProgress]
    # Jobs that gave up: drafts leave gaps, edits leave the text as it was.
    gaps: list[FailedJob]
    unedited: list[FailedJob]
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


def progress(source: "Session | Reader", run: "Run | RunRow") -> list[PassProgress]:
    """Later jobs are made chapter by chapter, so until the end their number is the planned one."""
    ended: Counter[str] = Counter()
    made: Counter[str] = Counter()
    for name, state, jobs in run_summary.job_counts(reader_of(source), run.id):
        if state != JobState.DROPPED:
            made[name] += jobs
            ended[name] += jobs * (state not in OPEN)
    own = [each for each in OUTLINE if each.name in run.planned]
    last = max((n for n, each in enumerate(own, 1) if each.whole_book), default=0)
    behind = takewhile(lambda name: name != run.stage, (each.name for each in own[:last]))
    planned = {} if run.state in FINISHED else run.planned | dict.fromkeys(behind, 0)
    return [
        PassProgress(name, wave, ended[name], max(made[name], planned.get(name, 0)))
        for name, wave, _ in own
    ]


def status(source: "Session | Reader", stored: "Run | RunRow") -> Status:
    reader, run = reader_of(source), run_summary.as_row(stored)
    if run.state == RunState.RUNNING and (run.watched_until or math.inf) < reader.now():
        # Its worker died with its command, so nobody has recorded the pause.
        run = replace(run, state=RunState.PAUSED, reason=ABANDONED)
    failed = run_summary.failed_jobs(reader, run.id)
    recipe = Recipe.model_validate(run.recipe)
    return Status(
        run=run,
        reason="; ".join(filter(None, (run.reason, waiting_for(reader, run)))) or None,
        book=run_summary.languages(reader, run.translation_id)[0],
        recipe=Redo.model_validate(run.redo).applied(recipe) if run.redo else recipe,
        calls=run_summary.count_calls(reader, run.id),
        progress=progress(reader, run),
        gaps=[job for job in failed if job.pass_name == DRAFTING],
        unedited=[job for job in failed if job.pass_name != DRAFTING],
        notes=run_summary.notes(reader, run.id),
        flags=run_summary.count_flags(reader, run.id),
        left_out=listed(run_summary.left_out(reader, run.id)),
    )


def all_statuses(reader: Reader) -> list[Status]:
    return [status(reader, run) for run in run_summary.all_runs(reader)]
