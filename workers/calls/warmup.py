"""Warm-then-fan: requests that share a prefix wait until the server has cached it."""

from collections.abc import Collection
from contextlib import suppress

from redis import Redis, RedisError

FLAGS = "wavebook:warm:"
# A warmer that has no first token by then hands over to another.
HANDOVER_SECONDS = 20
# The shortest-lived provider caches last about this long after their last use.
_WARM_SECONDS = 300

_ENTER = f"""
if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then
  redis.call('EXPIRE', KEYS[1], {_WARM_SECONDS})
  return 'warm'
end
redis.call('SET', KEYS[2], ARGV[2], 'NX', 'PX', ARGV[3])
return redis.call('GET', KEYS[2]) == ARGV[2] and 'warmer' or 'wait'
"""
_LEAVE = f"""
if ARGV[1] == '1' then
  redis.call('INCR', KEYS[1])
  redis.call('EXPIRE', KEYS[1], {_WARM_SECONDS})
end
if redis.call('GET', KEYS[2]) == ARGV[2] then redis.call('DEL', KEYS[2]) end
"""


def hand_over(redis: Redis, call_ids: Collection[str]) -> None:
    """Let others warm in place of these calls, whose process has died."""
    for lock in redis.scan_iter(f"{FLAGS}*:warmer", count=1000):
        for call_id in call_ids:
            redis.register_script(_LEAVE)([lock.removesuffix(":warmer"), lock], ["0", call_id])


class Warmup:
    """One call's place at the gate."""

    def __init__(self, redis: Redis, prefix: str | None, warmers: int, call_id: str) -> None:
        self._redis, self._warmers, self._call_id = redis, warmers, call_id
        self._keys = [f"{FLAGS}{prefix}", f"{FLAGS}{prefix}:warmer"]
        self._status = "wait" if prefix else "warm"

    def may_go(self) -> bool:
        if self._status != "warm":
            args = [str(self._warmers), self._call_id, str(int(HANDOVER_SECONDS * 1000))]
            self._status = str(self._redis.register_script(_ENTER)(self._keys, args))
        return self._status != "wait"

    def first_token(self) -> bool:
        """True if other calls may have been waiting for it."""
        warmer = self._status == "warmer"
        self._leave(warmed=True)
        return warmer

    def close(self) -> None:
        self._leave(warmed=False)

    def _leave(self, warmed: bool) -> None:
        if self._status == "warmer":
            self._status = "warm"
            # A paid stream is being read. Losing Redis must not break it; the lock expires.
            with suppress(RedisError):
                self._redis.register_script(_LEAVE)(self._keys, [f"{warmed:d}", self._call_id])
