"""What the calls of one process share."""

from collections.abc import Callable, Collection

from redis import Redis

from config.models import Model
from workers.calls.cost_caps import CostCaps
from workers.calls.leases import Leases
from workers.calls.rate_limits import RateLimits
from workers.calls.waiting_calls import WaitingCalls
from workers.llm.client import Client, Endpoint, endpoints_of
from workers.store.db import Store


class CallResources:
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        self.store = store
        self.redis = redis
        self.caps = CostCaps(redis)
        self.rate_limits = RateLimits(redis)
        self.leases = Leases()
        # Several runs have work to do, so none may take more threads than it can use.
        self.crowded = False
        self.client = Client()
        # Woken when a call here ends or warms a prefix, so that waiters need not poll fast.
        self.waiting = WaitingCalls()
        self._start_bundled = start_bundled

    def endpoints(self, model: Model) -> list[Endpoint]:
        return endpoints_of(model) or [self._start_bundled(model)]

    def release(self, call_ids: Collection[str]) -> None:
        """Give back the places that calls hold in Redis."""
        self.caps.release(call_ids)
        self.rate_limits.release(call_ids)
