"""What the threads of one worker process share."""

from collections.abc import Callable, Collection
from functools import lru_cache

from redis import Redis

from config.models import Model
from waves.book import Chapter
from waves.glossary.bank import Bank
from workers.calls.cost_caps import Budget
from workers.calls.leases import Leases
from workers.calls.rate_limits import Throttle
from workers.calls.waiting_calls import Line
from workers.llm.client import Client, Endpoint, endpoints_of
from workers.locks import Turns
from workers.store.chapters import load_cut
from workers.store.db import Store
from workers.store.terms import load_terms


class Runtime:
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        self.store = store
        self.redis = redis
        self.budget = Budget(redis)
        self.throttle = Throttle(redis)
        self.leases = Leases()
        self.turns = Turns(redis)
        # Several runs have work to do, so none may take more threads than it can use.
        self.crowded = False
        self.client = Client()
        # Woken when a call here ends or warms a prefix, so that waiters need not poll fast.
        self.line = Line()
        self._start_bundled = start_bundled
        self.chapter = lru_cache(maxsize=256)(self._load_chapter)
        self.bank = lru_cache(maxsize=8)(self._load_bank)

    def endpoints(self, model: Model) -> list[Endpoint]:
        return endpoints_of(model) or [self._start_bundled(model)]

    def release(self, call_ids: Collection[str]) -> None:
        """Give back the places that calls hold in Redis."""
        self.budget.release(call_ids)
        self.throttle.release(call_ids)

    def _load_chapter(self, cut_id: int) -> Chapter:
        with self.store.reading() as session:
            return load_cut(session, cut_id)

    def _load_bank(self, translation_id: int, version: int) -> Bank:
        with self.store.reading() as session:
            return Bank(load_terms(session, translation_id))
