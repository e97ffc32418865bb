"""The workers that a command starts for its own runs."""

import math
import os
import random
import sys
from collections.abc import Iterable, Sequence

from config.knobs.calls import MOST_CONCURRENCY
from config.models import Model
from orchestrator.embedded.stack import Stack
from workers.calls.admission import useful_threads
from workers.store.tables import Run

# A process has one core's worth of Python, however many threads it runs.
_CALLS_A_WORKER, _MOST_WORKERS = 32, 4


def start_own_workers(
    stack: Stack, redis_url: str, runs: Sequence[Run], models: Iterable[Model]
) -> None:
    concurrency = max(run.concurrency for run in runs)
    allowed = cores()
    count = min(math.ceil(concurrency / _CALLS_A_WORKER), len(allowed), _MOST_WORKERS)
    # Each worker would start a bundled model's server for itself.
    if not all(model.base_url or model.profile.base_url for model in models):
        count = 1
    threads = min(math.ceil(useful_threads(concurrency) / count), MOST_CONCURRENCY)
    ids = " ".join(run.id for run in runs)
    # Threads that share a core pass the interpreter's lock on far more cheaply. The cores are
    # drawn by lot, so that several commands do not all take the same.
    for core in random.sample(allowed, count):
        stack.start_worker(redis_url, threads, only_run=ids, core=core if count > 1 else None)


def cores() -> Sequence[int | None]:
    """Only Linux can keep a process on a core."""
    if sys.platform == "linux":
        return list(os.sched_getaffinity(0))
    return [None] * (os.cpu_count() or 1)
