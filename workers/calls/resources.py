"""What the calls of one process share."""

from collections.abc import Callable

from redis import Redis

from config.models import Model
from workers.calls.gate import Gate
from workers.calls.leases import Leases
from workers.calls.waiting_calls import WaitingCalls
from workers.llm.client import Client, Endpoint, endpoints_of
from workers.store.db import Store


class CallResources:
    def __init__(
        self, store: Store, redis: Redis, start_bundled: Callable[[Model], Endpoint]
    ) -> None:
        self.store = store
        self.redis = redis
        self.gate = Gate(redis)
        self.leases = Leases()
        # While several runs have work to do: the most jobs that one may have queued or under way.
        self.share: int | None = None
        # For the runs that find the provider's limit: the calls at once that they have come to.
        self.slots: dict[str, int] = {}
        self.client = Client()
        self.waiting = WaitingCalls()
        self._start_bundled = start_bundled

    @property
    def crowded(self) -> bool:
        """No run may then take more threads than it can use."""
        return self.share is not None

    def endpoints(self, model: Model) -> list[Endpoint]:
        return endpoints_of(model) or [self._start_bundled(model)]
