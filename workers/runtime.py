"""What the threads of one worker process share: all that calls do, and what jobs add."""

from collections.abc import Callable
from functools import lru_cache
from threading import Lock

from redis import Redis

from config.models import Model
from waves.book import Chapter
from waves.sheet.facts import Sheet
from workers.calls.resources import CallResources
from workers.llm.client import Endpoint
from workers.locks import Locks
from workers.store.chapters import load_cut
from workers.store.db import Store
from workers.store.tables import Run
from workers.store.terms import load_sheet


class Runtime(CallResources):
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        super().__init__(store, redis, start_bundled)
        self.locks = Locks(redis)
        # By run, since SQLite gives a deleted book's ids to the next one.
        self.chapter = lru_cache(maxsize=256)(self._load_chapter)
        self._sheet, self._loading = lru_cache(maxsize=8)(self._load_sheet), Lock()

    def sheet(self, run_id: str, version: int) -> Sheet:
        # A wave's jobs all ask for a new version at once.
        with self._loading:
            return self._sheet(run_id, version)

    def _load_chapter(self, run_id: str, cut_id: int) -> Chapter:
        with self.store.reading() as session:
            return load_cut(session, cut_id)

    def _load_sheet(self, run_id: str, version: int) -> Sheet:
        with self.store.reading() as session:
            return load_sheet(session, session.get_one(Run, run_id).translation_id)
