"""The workers that a command starts for its own runs."""

import math
import os
import random
import sys
from collections.abc import Sequence

from config.knobs.calls import MOST_CONCURRENCY
from config.models import Model
from orchestrator.embedded.stack import Stack
from workers.calls.admission import useful_threads
from workers.store.tables import Run

# A process has one core's worth of Python, however many threads it runs.
_CALLS_A_WORKER, _MOST_WORKERS = 64, 4


def start_own_workers(
    stack: Stack, redis_url: str, runs: Sequence[Run], models: Sequence[Model]
) -> None:
    ceiling = max((model.profile.most_concurrency for model in models), default=1)
    # A book has about one job at a time for each chunk.
    concurrency = max(
        min(ceiling, max(run.chunks, run.concurrency)) if run.finds_limit else run.concurrency
        for run in runs
    )
    count = min(math.ceil(concurrency / _CALLS_A_WORKER), len(cores()), _MOST_WORKERS)
    # Each worker would start a bundled model's server for itself.
    if not all(model.base_url or model.profile.base_url for model in models):
        count = 1
    threads = min(math.ceil(useful_threads(concurrency) / count), MOST_CONCURRENCY)
    ids = " ".join(run.id for run in runs)
    # Drawn by lot, so that several commands do not all take the same. A local model would be kept
    # to its worker's core too.
    local = any(model.profile.gguf for model in models)
    for core in random.sample(cores(), count):
        stack.start_worker(redis_url, threads, only_run=ids, core=None if local else core)


def cores() -> Sequence[int | None]:
    """Those that this process may use. Only Linux tells which they are."""
    if sys.platform == "linux":
        return list(os.sched_getaffinity(0))
    return [None] * (os.cpu_count() or 1)
