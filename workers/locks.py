"""Keeps two workers from taking the same long step at once. That would only waste their time."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis, RedisError

# After a worker's death, another has its turn this much later.
_SECONDS = 4
_GIVE_UP = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


class Locks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._give_up = redis.register_script(_GIVE_UP)
        self._held: dict[str, str] = {}

    @contextmanager
    def take(self, name: str) -> Iterator[bool]:
        """Yields False, without waiting, if it is another's turn."""
        key, token = f"wavebook:turn:{name}", uuid.uuid4().hex
        if not self._redis.set(key, token, nx=True, ex=_SECONDS):
            yield False
            return
        self._held[token] = key
        try:
            yield True
        finally:
            del self._held[token]
            with suppress(RedisError):
                self._give_up([key], [token])

    def renew(self) -> None:
        for key in list(self._held.values()):
            self._redis.expire(key, _SECONDS)
