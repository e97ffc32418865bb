"""What the threads of one worker process share: all that calls do, and what jobs add."""

from collections.abc import Callable
from functools import lru_cache

from redis import Redis

from config.models import Model
from waves.book import Chapter
from workers.calls.resources import CallResources
from workers.llm.client import Endpoint
from workers.locks import Locks
from workers.sheets import Sheets
from workers.store.chapters import load_cut
from workers.store.db import Store


class Runtime(CallResources):
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        super().__init__(store, redis, start_bundled)
        self.locks = Locks(redis)
        # By run, since SQLite gives a deleted book's ids to the next one.
        self.chapter = lru_cache(maxsize=256)(self._load_chapter)
        self.sheets = Sheets(store)

    def _load_chapter(self, run_id: str, cut_id: int) -> Chapter:
        with self.store.reading() as session:
            return load_cut(session, cut_id)
