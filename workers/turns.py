"""Keeps two workers from taking the same long step at once. That would only waste their time."""

from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis

# After a worker's death, another has its turn this much later.
_SECONDS = 4


class Turns:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._held: set[str] = set()

    @contextmanager
    def take(self, name: str) -> Iterator[bool]:
        """Yields False, without waiting, if it is another's turn."""
        key = f"wavebook:turn:{name}"
        if not self._redis.set(key, 1, nx=True, ex=_SECONDS):
            yield False
            return
        self._held.add(key)
        try:
            yield True
        finally:
            self._held.discard(key)
            self._redis.delete(key)

    def renew(self) -> None:
        for key in list(self._held):
            self._redis.expire(key, _SECONDS)
