"""Publishes jobs as chords, and takes the step that follows when a chord is complete.

Each chord is built inside the previous one's callback: a chain of chords would be copied into
every message.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from celery import chord
from sqlmodel import col, select

from config.errors import InputError
from orchestrator.runs import stages
from orchestrator.runs.export import export
from waves.draft import DRAFT
from waves.pipeline import PASSES
from workers.app import app
from workers.runtime import Runtime
from workers.store.db import now
from workers.store.jobs import DUE
from workers.store.runs import stop_run
from workers.store.tables import Job, JobState, Run, RunState

# Steps between waves have 0, and go first. Later passes go before earlier ones, so that chapters
# finish roughly in reading order.
_PRIORITY = {name: len(PASSES) - index for index, name in enumerate(PASSES)}


def publish(run_id: str, jobs: Sequence[Job]) -> None:
    """All drafts make one chord, and each chapter's edits another."""
    groups: dict[int | None, list[Job]] = defaultdict(list)
    for job in jobs:
        groups[None if job.pass_name == DRAFT.name else job.position].append(job)
    for position, members in groups.items():
        header = [
            app.signature(
                "wavebook.job", (job.id,), shadow=job.label, priority=_PRIORITY[job.pass_name]
            )
            for job in members
        ]
        if position is None:
            name, args, label = "wavebook.consolidate", [run_id], "W1.5 bank"
        else:
            name, args = "wavebook.advance", [run_id, position]  # type: ignore[list-item]
            label = f"after {members[0].label.rpartition(' · ')[0]}"
        chord(header, app.signature(name, args, immutable=True, shadow=label), app=app).delay()


def publish_pending(runtime: Runtime, run_id: str, before: float = math.inf) -> int:
    """Publish the waiting jobs that were last published at or before a time."""
    with runtime.store.writing() as session:
        moment = now(session)
        due = (
            (col(Job.run_id) == run_id)
            & (col(Job.state) == JobState.PENDING)
            & DUE
            & (col(Job.published_at) <= min(before, moment))
        )
        jobs = session.exec(select(Job).where(due).order_by(col(Job.id))).all()
        for job in jobs:
            job.published_at = moment
    publish(run_id, jobs)
    return len(jobs)


def dispatch(runtime: Runtime, run_id: str) -> str:
    """Set a new or resumed run going, from wherever it stands."""
    published = publish_pending(runtime, run_id)
    consolidate(runtime, run_id)
    return f"run {run_id} · {published} jobs"


def consolidate(runtime: Runtime, run_id: str) -> str:
    """W1.5 if it is due, and then the next step of every chapter that is waiting for one."""
    with runtime.store.writing() as session:
        terms = stages.consolidate(session, run_id)
        run = session.get_one(Run, run_id)
        idle = [] if run.drafting else stages.idle_chapters(session, run_id)
    if terms is not None:
        # Edits that waited for rerun drafts.
        publish_pending(runtime, run_id)
    for position in idle:
        advance(runtime, run_id, position)
    if not idle:
        _finish(runtime, run_id)
    return "not due" if terms is None else f"{terms} terms"


def advance(runtime: Runtime, run_id: str, position: int) -> str:
    with runtime.store.writing() as session:
        jobs = stages.advance(session, run_id, position, runtime.chapter)
    if jobs:
        publish(run_id, jobs)
        return f"{len(jobs)} {jobs[0].pass_name} jobs"
    _finish(runtime, run_id)
    return "no more jobs"


def _finish(runtime: Runtime, run_id: str) -> None:
    with runtime.store.reading() as session:
        run = session.get_one(Run, run_id)
        if not stages.complete(session, run):
            return
    try:
        # The file comes first, so that a run that is done has one. A command writes its own.
        if run.watched_until is None:
            export(runtime.store, run)
    except InputError as error:
        with runtime.store.writing() as session:
            stop_run(session, run_id, RunState.HALTED, str(error))
    with runtime.store.writing() as session:
        run = session.get_one(Run, run_id)
        if stages.complete(session, run):
            stages.end(session, run)
