"""Warm-then-fan: requests that share a prefix wait until the server has cached it."""

from collections.abc import Collection

from redis import Redis

FLAGS = "wavebook:warm:"
# A warmer that has no first token by then hands over to another.
HANDOVER_SECONDS = 20
# The shortest-lived provider caches last about this long after their last use.
_WARM_SECONDS = 300

# A part of the gate's scripts.
LUA = f"""
local function is_cold()
  if call.warmers == 0 then return false end
  if tonumber(redis.call('GET', warm) or 0) < call.warmers then return true end
  redis.call('EXPIRE', warm, {_WARM_SECONDS})
end

local function stop_warming()
  if redis.call('GET', warmer) == call.id then redis.call('DEL', warmer) end
end

local function note_warmed()
  redis.call('INCR', warm)
  redis.call('EXPIRE', warm, {_WARM_SECONDS})
  stop_warming()
end
"""
_HAND_OVER = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


def keys(prefix: str | None) -> list[str]:
    """How many calls have warmed the prefix, and which one is doing so."""
    return [f"{FLAGS}{prefix}", f"{FLAGS}{prefix}:warmer"]


def hand_over(redis: Redis, call_ids: Collection[str]) -> None:
    """Let others warm in place of these calls, whose process has died."""
    for lock in redis.scan_iter(f"{FLAGS}*:warmer", count=1000):
        for call_id in call_ids:
            redis.eval(_HAND_OVER, 1, lock, call_id)
