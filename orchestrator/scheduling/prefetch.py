"""Lets a worker take no more jobs than the runs can keep busy.

It may have threads for far more calls than the provider turns out to allow. A job that waits in a
thread has left the queue, where a later one with a higher priority could have passed it.
"""

from typing import Any

from orchestrator.scheduling.reconciler import Reconciler

# A new run finds this much room before it has been noticed.
_FEWEST_JOBS = 64


class Prefetch:
    def __init__(self, consumer: Any, reconciler: Reconciler) -> None:
        self._consumer, self._reconciler = consumer, reconciler

    def fit(self) -> None:
        # Celery makes a new one when it reconnects.
        limit, threads = self._consumer.qos, self._consumer.pool.num_processes
        change = min(threads, max(self._reconciler.demand, _FEWEST_JOBS)) - limit.value
        if change > 0:
            limit.increment_eventually(change)
        elif change < 0:
            limit.decrement_eventually(-change)
