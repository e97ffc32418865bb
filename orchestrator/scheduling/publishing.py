"""Publishes jobs as chords, a window of them at a time.

The queue holds only the first waiting jobs of each run, in reading order; the rest wait in SQL.
So a book that comes later never finds a whole long book ahead of it. Each chord is built inside
the previous one's callback: a chain of chords would be copied into every message.
"""

import math
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from celery import chord
from redis import Redis
from sqlalchemy import Row, bindparam
from sqlmodel import col, select, update

from waves.passes.order import BEFORE_BANK, CHUNK_EDITS, PASSES
from waves.passes.terms import TERMS
from workers.app import app
from workers.calls.admission import useful_threads
from workers.runtime import Runtime
from workers.store import jobs
from workers.store.db import now
from workers.store.jobs import DUE, UNPUBLISHED
from workers.store.tables import Job, JobState, Run

# The runs that may have something in Redis.
RUNS_KEY = "wavebook:runs"
# Of a run that has the workers to itself. Half of it outlasts the second between two fillings.
_WINDOW = 256
# Redis takes the lowest first. Steps between waves have 0, and drafts and first edits this.
_IN_TURN = 5
# How far each later pass is from the first edit.
_DISTANCE = {name: max(index - 1, 0) for index, name in enumerate(PASSES)}

_OWN = col(Job.run_id) == bindparam("run")
_PENDING = _OWN & (col(Job.state) == JobState.PENDING)
_FIRST = (
    select(Job.id, Job.label, Job.pass_name, Job.position)
    .add_columns(col(Job.published_at))
    .where(_PENDING, DUE)
    .order_by(col(Job.position), col(Job.id))
    .limit(bindparam("window"))
)
_RUNNING = select(Job.id).where(_OWN, Job.state == JobState.RUNNING)
_CONCURRENCY = select(Run.concurrency).where(Run.id == bindparam("run"))
_MARK = update(Job).values(published_at=bindparam("moment"))
_MARK_THESE = _MARK.where(col(Job.id).in_(bindparam("jobs")))
_MARK_STALE = _MARK.where(
    _PENDING, col(Job.published_at) > UNPUBLISHED, col(Job.published_at) <= bindparam("before")
)


def publish_pending(runtime: Runtime, run_id: str, before: float = math.inf) -> int:
    """Fill the run's window. Messages that were published before a time count as lost."""
    with runtime.store.writing() as session:
        connection, run = session.connection(), {"run": run_id}
        if before == math.inf:
            jobs.wake(session, run_id)
        if before > UNPUBLISHED:
            connection.execute(_MARK_STALE, run | {"moment": UNPUBLISHED, "before": before})
        concurrency = connection.execute(_CONCURRENCY, run).scalar_one()
        window = max(_WINDOW, 4 * concurrency)
        if runtime.crowded:
            running = len(connection.execute(_RUNNING, run).all())
            window = max(useful_threads(concurrency) - running, 0)
        moment = {"moment": now(session)}
        first = connection.execute(_FIRST, run | moment | {"window": window}).all()
        fresh = [job for job in first if job.published_at == UNPUBLISHED]
        # With plenty queued, the drafts wait to make a chord that is worth a callback.
        plenty = len(first) - len(fresh) > window // 2 and len(first) == window
        if not fresh or (plenty and not runtime.crowded and fresh[0].pass_name in BEFORE_BANK):
            return 0
        connection.execute(_MARK_THESE, moment | {"jobs": [job.id for job in fresh]})
    runtime.redis.sadd(RUNS_KEY, run_id)
    # Among books it is first come, first served, or one's edits would starve another's drafts.
    _send(run_id, fresh, {} if runtime.crowded else _priorities(first, concurrency))
    return len(fresh)


def forget(redis: Redis, run_id: str) -> None:
    """Delete a run's total, and the counters of its chords that never came to an end."""
    for key in redis.scan_iter(f"*{run_id}*", count=1000):
        redis.delete(key)
    redis.srem(RUNS_KEY, run_id)


def _priorities(waiting: Sequence[Row[Any]], concurrency: int) -> dict[str, int]:
    """Later passes go first, so that chapters finish roughly in reading order.

    Near a book's end they go last, to fill the slots while its last chapters catch up. The check
    of terms never does, since it seldom needs a call.
    """
    rounds_left = sum(job.pass_name in CHUNK_EDITS for job in waiting) / concurrency
    return {
        name: _IN_TURN + (distance if rounds_left <= distance and name != TERMS.name else -distance)
        for name, distance in _DISTANCE.items()
    }


def _send(run_id: str, due: Sequence[Row[Any]], priorities: Mapping[str, int]) -> None:
    """The jobs that W1.5 waits for make one chord, and each chapter's edits another."""
    chords: dict[int | None, list[Row[Any]]] = defaultdict(list)
    for job in due:
        chords[None if job.pass_name in BEFORE_BANK else job.position].append(job)
    for position, members in chords.items():
        header = [
            app.signature(
                "wavebook.job",
                (job.id,),
                shadow=job.label,
                priority=priorities.get(job.pass_name, _IN_TURN),
            )
            for job in members
        ]
        if position is None:
            name, args, label = "wavebook.consolidate", [run_id], "W1.5 bank"
        else:
            name, args = "wavebook.advance", [run_id, position]  # type: ignore[list-item]
            label = f"after {members[0].label.rpartition(' · ')[0]}"
        callback = app.signature(name, args, immutable=True, shadow=label)
        # The first id goes into the names of the chord's counters. The second is the callback's.
        whole = chord(header, callback, app=app, task_id=f"{run_id}-{uuid.uuid4()}")
        whole.apply_async(task_id=str(uuid.uuid4()))
