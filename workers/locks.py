"""Keeps two workers from taking the same long step at once. That would only waste their time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import DataError, Redis, RedisError
from redis.exceptions import LockError
from redis.lock import Lock

# After a worker's death, another has its turn this much later.
_SECONDS = 4


class Locks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._held: set[Lock] = set()

    @contextmanager
    def take(self, name: str) -> Iterator[bool]:
        """Yields False, without waiting, if another has the lock."""
        # Not local to the thread, since another one renews it.
        lock = Lock(self._redis, f"wavebook:turn:{name}", timeout=_SECONDS, thread_local=False)
        if not lock.acquire(blocking=False):
            yield False
            return
        self._held.add(lock)
        try:
            yield True
        finally:
            self._held.remove(lock)
            with suppress(RedisError):
                lock.release()

    def renew(self) -> None:
        for lock in list(self._held):
            # It may have lapsed, or its holder may be releasing it at this moment.
            with suppress(LockError, DataError):
                lock.reacquire()
