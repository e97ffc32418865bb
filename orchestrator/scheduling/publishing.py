"""Publishes jobs, a window of them at a time.

The queue holds only the first waiting jobs of each run, in reading order; the rest wait in SQL.
So a book that comes later never finds a whole long book ahead of it. Each chord is built inside
the previous one's callback: a chain of chords would be copied into every message.
"""

import math
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from celery import chord
from redis import Redis

from waves.passes.order import PASSES, book_wide, depending_on
from workers.app import app
from workers.calls.admission import useful_threads
from workers.runtime import Runtime
from workers.store import jobs, queue
from workers.store.db import Session
from workers.store.jobs import UNPUBLISHED
from workers.store.queue import Waiting

_JOB = "wavebook.job"
# The runs that may have something in Redis.
RUNS_KEY = "wavebook:runs"
# Of a run that has the workers to itself. Half of it outlasts the second between two fillings.
_WINDOW = 256
# Among books, those with no more jobs than this go first: they are short, or at the end of a wave.
_FEWEST_JOBS, FEW_JOBS = 4, 16
# Redis takes the lowest first. Steps between waves have 0, and drafts and first edits this.
_IN_TURN = 5
# How far each pass that chapters take on their own is from the first of them.
_BY_CHAPTER = list(PASSES.values())[len(book_wide(list(PASSES.values()))) :]
_DISTANCE = {each: min(index, _IN_TURN - 1) for index, each in enumerate(_BY_CHAPTER)}
_CHUNK_EDITS = depending_on("editing.unit")


@dataclass(frozen=True)
class Outgoing:
    """Jobs that are marked as published, and are to be sent once that is committed."""

    run_id: str
    stage: str
    due: Sequence[Waiting] = ()
    priorities: Mapping[str, int] = field(default_factory=dict)

    def send(self, redis: Redis) -> None:
        """The jobs that the whole run waits for make a chord. A chapter's own go alone, and the
        last of them takes its next step: a chord for so few would cost as much as they do."""
        if together := [job for job in self.due if job.pass_name == self.stage]:
            redis.sadd(RUNS_KEY, self.run_id)
            self._send_chord(together)
        for job in self.due:
            if job.pass_name != self.stage:
                app.send_task(_JOB, (job.id,), ignore_result=True, **self._options(job))

    def _send_chord(self, members: Sequence[Waiting]) -> None:
        header = [app.signature(_JOB, (job.id,), **self._options(job)) for job in members]
        label = f"after {members[0].label.partition(' · ')[0]}"
        callback = app.signature(
            "wavebook.advance_run", [self.run_id], immutable=True, shadow=label
        )
        # The first id goes into the names of the chord's counters. The second is the callback's.
        whole = chord(header, callback, app=app, task_id=f"{self.run_id}-{uuid.uuid4()}")
        whole.apply_async(task_id=str(uuid.uuid4()))

    def _options(self, job: Waiting) -> dict[str, Any]:
        priority = self.priorities.get(job.pass_name, _IN_TURN)
        # This worker has declared the queue already.
        return {"shadow": job.label, "priority": priority, "declare": []}


def publish_pending(runtime: Runtime, run_id: str, before: float = math.inf) -> None:
    """Fill the run's window. Messages that were published before a time count as lost."""
    with runtime.store.writing_to(run_id, durable=False) as session:
        if before == math.inf:
            jobs.wake(session, run_id)
        if before > UNPUBLISHED:
            queue.mark_lost(session, run_id, before)
        outgoing = fill_window(runtime, session, run_id)
    outgoing.send(runtime.redis)


def fill_window(runtime: Runtime, session: Session, run_id: str) -> Outgoing:
    concurrency, stage, running = queue.pace(session, run_id)
    slots = runtime.slots.get(run_id, concurrency)
    if (share := runtime.share) is not None:
        window = max(allowance(slots, share) - running, 0)
        first = queue.first_due(session, run_id, max(window, FEW_JOBS + 1))
        fresh = [job for job in first[:window] if job.published_at == UNPUBLISHED]
        # Otherwise it is first come, first served, or one's edits would starve another's drafts.
        few = sum(len(first) + running <= most for most in (_FEWEST_JOBS, FEW_JOBS))
        priorities = dict.fromkeys(PASSES, _IN_TURN - few)
    else:
        window = max(_WINDOW, 4 * slots)
        first = queue.first_due(session, run_id, window)
        fresh = [job for job in first if job.published_at == UNPUBLISHED]
        # With plenty queued, the drafts wait to make a chord that is worth a callback.
        plenty = len(first) - len(fresh) > window // 2 and len(first) == window
        if fresh and plenty and fresh[0].pass_name == stage:
            fresh = []
        priorities = _priorities(first, slots)
    if fresh:
        queue.mark_published(session, fresh)
    return Outgoing(run_id, stage, fresh, priorities)


def allowance(slots: int, share: int) -> int:
    """Among books, how many jobs a run may have queued or under way."""
    return min(useful_threads(slots), share)


def forget(redis: Redis, run_id: str) -> None:
    """Delete a run's total, and the counters of its chords that never came to an end."""
    for key in redis.scan_iter(f"*{run_id}*", count=1000):
        redis.delete(key)
    redis.srem(RUNS_KEY, run_id)


def _priorities(waiting: Sequence[Waiting], concurrency: int) -> dict[str, int]:
    """Later passes go first, so that chapters finish roughly in reading order.

    Near a book's end they go last, to fill the slots while its last chapters catch up. One that
    seldom needs a call never does.
    """
    rounds_left = sum(job.pass_name in _CHUNK_EDITS for job in waiting) / concurrency
    return {
        each.name: _IN_TURN + (far if rounds_left <= far and not each.seldom_asks else -far)
        for each, far in _DISTANCE.items()
    }
