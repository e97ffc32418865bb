"""What the threads of one worker process share: all that calls do, and what jobs add."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache

from redis import Redis

from config.models import Model
from waves.book import Chapter
from workers.calls.resources import CallResources
from workers.llm.client import Endpoint
from workers.locks import Locks
from workers.sheets import Sheets
from workers.store.chapters import load_cut
from workers.store.db import Session, Store

# Each step between waves goes through the whole book.
_MOST_CHAPTERS = 2048


class Runtime(CallResources):
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        super().__init__(store, redis, start_bundled)
        self.locks = Locks(redis)
        self.sheets = Sheets(store)
        # By run, since SQLite gives a deleted book's ids to the next one.
        self._place_for: Callable[[str, int], list[Chapter]]
        self._place_for = lru_cache(maxsize=_MOST_CHAPTERS)(lambda run_id, cut_id: [])

    def chapter(self, run_id: str, cut_id: int, session: Session | None = None) -> Chapter:
        """A caller that is in a transaction gives its session."""
        if not (place := self._place_for(run_id, cut_id)):
            with nullcontext(session) if session else self.store.reading() as own:
                place.append(load_cut(own, cut_id))
        return place[0]
