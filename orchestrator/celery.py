"""The app with every task registered, and a worker's life: `celery -A orchestrator`."""

import gc
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from celery import signals

import orchestrator.tasks  # noqa: F401
from config.errors import InputError, WavebookError
from config.settings import Settings
from orchestrator.embedded.bundled_servers import BundledModels
from orchestrator.embedded.stack import CORE_VARIABLE, ONLY_RUN_VARIABLE
from orchestrator.scheduling.control import models_at_work
from orchestrator.scheduling.prefetch import Prefetch
from orchestrator.scheduling.reconciler import Reconciler
from workers import tasks
from workers.app import app, connect
from workers.calls.batch_sender import BatchSender
from workers.calls.lease_upkeep import every_second
from workers.runtime import Runtime
from workers.store.copy_keeper import CopyKeeper
from workers.store.db import Store
from workers.store.disconnecting import disconnect
from workers.store.runs import running

__all__ = ["app"]

_YOUNG_OBJECTS = 50_000


@contextmanager
def _or_exit() -> Iterator[None]:
    """Celery would log a handler's error and carry on, as a worker that can do no job."""
    try:
        yield
    except Exception as error:
        message = str(error) if isinstance(error, WavebookError) else repr(error)
        print("wavebook:", *message.split(), file=sys.__stderr__, flush=True)
        sys.exit(2 if isinstance(error, InputError) else 1)


@signals.worker_init.connect
@_or_exit()
def _prepare(**_: Any) -> None:
    settings = Settings()
    redis = connect(app.conf.broker_url)
    store = Store(settings.database)
    # A command has checked it for its own workers.
    if not (only_run := os.environ.get(ONLY_RUN_VARIABLE)):
        store.check()
    bundled = BundledModels(settings)
    if only_run:
        _start_rehearsal(store, bundled, only_run)
    tasks.install(Runtime(store, redis, bundled.endpoint))


def _start_rehearsal(store: Store, bundled: BundledModels, only_run: str) -> None:
    """Now, while this process has no threads and so can be forked."""
    with store.reading() as session:
        models = [
            each for run in running(session, only_run) for each in models_at_work(session, run)
        ]
    for model in models:
        if model.profile.pretend and not model.base_url:
            disconnect(store)
            bundled.endpoint(model, fork=True)


@signals.worker_ready.connect
@_or_exit()
def _keep_house(sender: Any, **_: Any) -> None:
    # Full collections would walk every module and dictionary, while all threads wait.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    # Threads that share a core pass the interpreter's lock on far more cheaply.
    if sys.platform == "linux" and (core := os.environ.get(CORE_VARIABLE)):
        with suppress(OSError):
            os.sched_setaffinity(0, {int(core)})
    own = (tasks.runtime(), os.environ.get(ONLY_RUN_VARIABLE))
    reconciler = Reconciler(*own)
    prefetch = Prefetch(sender, reconciler)
    prefetch.fit()
    # A thread each, so that a long repair cannot let a lease run out.
    renewals = (reconciler.upkeep.renew, tasks.runtime().locks.renew)
    for chore in (
        *renewals,
        reconciler.reconcile,
        reconciler.prepare,
        prefetch.fit,
        BatchSender(*own).send_and_fetch,
        CopyKeeper(tasks.runtime().store).keep,
    ):
        every_second(chore, threading.Event())


@signals.worker_shutting_down.connect
def _wind_down(**_: Any) -> None:
    tasks.runtime().leases.wind_down()
