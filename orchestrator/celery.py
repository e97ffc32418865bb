"""The app with every task registered, and a worker's life: `celery -A orchestrator`."""

import logging
import os
import threading
import time
from collections.abc import Callable
from typing import Any

from celery import signals

import orchestrator.tasks  # noqa: F401
from config.settings import Settings
from orchestrator.embedded.bundled import BundledModels
from orchestrator.embedded.stack import ONLY_RUN_VARIABLE
from orchestrator.reconcile import Reconciler
from workers import tasks
from workers.app import app, connect
from workers.runtime import Runtime
from workers.store.db import Store

__all__ = ["app"]

log = logging.getLogger(__name__)


@signals.worker_init.connect
def _prepare(**_: Any) -> None:
    settings = Settings()
    redis = connect(app.conf.broker_url)
    tasks.install(Runtime(Store(settings.database), redis, BundledModels(settings).endpoint))


@signals.worker_ready.connect
def _keep_house(**_: Any) -> None:
    reconciler = Reconciler(tasks.runtime(), os.environ.get(ONLY_RUN_VARIABLE))
    # Two threads, so that a long repair cannot let a lease run out.
    for chore in (reconciler.renew, reconciler.reconcile):
        threading.Thread(target=_every_second, args=(chore,), daemon=True).start()


@signals.worker_shutting_down.connect
def _wind_down(**_: Any) -> None:
    tasks.runtime().leases.wind_down()


def _every_second(chore: Callable[[], None]) -> None:
    while True:
        try:
            chore()
        except Exception as error:
            log.warning("%s failed, and will be tried again: %r", chore.__name__, error)
        time.sleep(1)
