"""Publishes jobs as chords.

Each chord is built inside the previous one's callback: a chain of chords would be copied into
every message.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from celery import chord
from sqlmodel import col, select

from waves.draft import DRAFT
from waves.pipeline import PASSES
from workers.app import app
from workers.runtime import Runtime
from workers.store.db import now
from workers.store.jobs import DUE
from workers.store.tables import Job, JobState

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
