"""What the threads of one worker process share: all that calls do, and what jobs add."""

from collections.abc import Callable
from functools import lru_cache

from redis import Redis

from config.models import Model
from waves.book import Chapter
from waves.sheet.facts import Sheet
from workers.calls.resources import CallResources
from workers.llm.client import Endpoint
from workers.locks import Locks
from workers.store.chapters import load_cut
from workers.store.db import Store
from workers.store.terms import load_sheet


class Runtime(CallResources):
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        super().__init__(store, redis, start_bundled)
        self.locks = Locks(redis)
        self.chapter = lru_cache(maxsize=256)(self._load_chapter)
        self.sheet = lru_cache(maxsize=8)(self._load_sheet)

    def _load_chapter(self, cut_id: int) -> Chapter:
        with self.store.reading() as session:
            return load_cut(session, cut_id)

    def _load_sheet(self, translation_id: int, version: int) -> Sheet:
        with self.store.reading() as session:
            return load_sheet(session, translation_id)
