"""When a worker sees to the automatic copies: every minute, and as soon as a run has stopped."""

import logging
from time import monotonic

from workers.store.backups import keep_copies
from workers.store.db import Store
from workers.store.runs import running_ids

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 60


class CopyKeeper:
    def __init__(self, store: Store) -> None:
        self._store, self._kept_at = store, monotonic()
        self._runs: set[str] = set()

    def keep(self) -> None:
        with self._store.reading() as session:
            before, self._runs = self._runs, running_ids(session)
        if before - self._runs or monotonic() > self._kept_at + _PAUSE_SECONDS:
            keep_copies(self._store, warn=log.warning)
            self._kept_at = monotonic()
