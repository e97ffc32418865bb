"""The pace of calls to a model under one key, a *lane*, shared by all workers through Redis.

A lane keeps the rate limits, a window of calls at once that halves on a 429 and grows back, and
the circuit breaker. The breaker counts *rounds* of trouble with no success between them: calls
that fail together are one round. Each round doubles a pause, from the second on one call at a
time probes, and after the last the run halts. A lane that has seen no trouble, and has no rate
limit, stores nothing.
"""

import hashlib
from collections.abc import Iterable, Sequence

from redis import Redis

from config.knobs.calls import Calls
from config.models import Model
from workers.llm.client import Endpoint
from workers.llm.reply import CallError

ROUNDS = 10
# A server error may be the request's fault, so it counts only once this many jobs have met one.
SUSPECTS = 6
# A call may book a start this far ahead. Otherwise all who wait would race for each opening.
_BOOKING_SECONDS = 1
_MEMORY_SECONDS = 300
# By call: when it began, and its lane.
_SENDING = "wavebook:sending"

_COMMON = f"""
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local function get(lane, field) return tonumber(redis.call('HGET', lane, field)) or 0 end
local function set(lane, field, value)
  redis.call('HSET', lane, field, string.format('%.6f', value))
end
local function remember(lane, till)
  local seconds = math.ceil(math.max(till - now, 0)) + {_MEMORY_SECONDS}
  redis.call('EXPIRE', lane, math.max(seconds, redis.call('TTL', lane)))
end
local function out(lane)
  local count = 0
  for _, entry in ipairs(redis.call('HVALS', KEYS[1])) do
    if string.sub(entry, -#lane) == lane then count = count + 1 end
  end
  return count
end
"""
_ENTER = f"""{_COMMON}
local call, request_seconds, token_seconds = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local best, best_rank, wait
for i = 2, #KEYS do
  local lane = KEYS[i]
  local window = get(lane, 'rounds') >= 2 and 1 or get(lane, 'window')
  local calls = (window > 0 or #KEYS > 2) and out(lane) or 0
  local ready = math.max(get(lane, 'requests'), get(lane, 'tokens'), now) - now
  local paused = get(lane, 'until') - now
  local shut = paused > 0 or ready > {_BOOKING_SECONDS} or (window > 0 and calls + 1 > window)
  -- A key that was not refused, then one that is open, then the sooner, then the less used.
  local rank = (get(lane, 'benched') > now and 2e12 or 0) + (shut and 1e12 or 0)
  rank = rank + math.max(ready, paused) * 1e4 + calls
  if not best or rank < best_rank then
    best, best_rank = i, rank
    wait = shut and {{-1, tostring(math.max(paused, 0))}} or {{i - 2, tostring(ready)}}
  end
end
if wait[1] >= 0 then
  local lane, start = KEYS[best], now + wait[2]
  redis.call('HSET', KEYS[1], call, string.format('%.6f %s', start, lane))
  if request_seconds + token_seconds > 0 then
    set(lane, 'requests', start + request_seconds)
    set(lane, 'tokens', start + token_seconds)
    remember(lane, start + math.max(request_seconds, token_seconds))
  end
end
return wait
"""
_SUCCEED = f"""{_COMMON}
local lane = KEYS[2]
redis.call('HDEL', KEYS[1], ARGV[1])
for _, field in ipairs(redis.call('HKEYS', lane)) do
  if field == 'window' then set(lane, field, get(lane, field) + 0.5)
  elseif field == 'tokens' then set(lane, field, get(lane, field) - ARGV[2])
  elseif field ~= 'requests' and field ~= 'until' and field ~= 'struck' then
    redis.call('HDEL', lane, field)
  end
end
"""
_FAIL = f"""{_COMMON}
local lane, call, trouble, who = KEYS[2], ARGV[1], ARGV[2], ARGV[3]
local step, pause = tonumber(ARGV[4]), tonumber(ARGV[5])
local began = tonumber(string.match(redis.call('HGET', KEYS[1], call) or '', '%S+')) or now
local calls = out(lane)
redis.call('HDEL', KEYS[1], call)
if trouble == 'fatal' then
  set(lane, 'benched', now + {_MEMORY_SECONDS})
  remember(lane, now)
  return 0
end
if trouble == 'failed' then
  local new = redis.call('HSETNX', lane, 'suspect ' .. who, 1)
  remember(lane, now)
  if redis.call('HINCRBY', lane, 'suspects', new) < {SUSPECTS} then return 0 end
end
if began >= get(lane, 'struck') then
  local rounds = math.min(redis.call('HINCRBY', lane, 'rounds', 1), {ROUNDS - 1})
  pause = math.max(pause, step * 2 ^ (rounds - 1))
  set(lane, 'struck', now)
  if trouble == 'busy' then set(lane, 'window', math.max(math.floor(calls / 2), 1)) end
end
set(lane, 'until', math.max(get(lane, 'until'), now + pause))
remember(lane, now + pause)
for i = 2, #KEYS do
  local usable = i == 2 or get(KEYS[i], 'benched') <= now
  if usable and get(KEYS[i], 'rounds') < {ROUNDS} then return 0 end
end
-- Whoever resumes the run starts afresh.
redis.call('DEL', unpack(KEYS, 2))
return 1
"""


class RateLimits:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._enter, self._succeed, self._fail = map(
            redis.register_script, (_ENTER, _SUCCEED, _FAIL)
        )

    def enter(
        self, call_id: str, model: Model, endpoints: Sequence[Endpoint], tokens: int, knobs: Calls
    ) -> tuple[Endpoint | None, float]:
        """The key to use and the seconds to wait first; or no key, and the length of any pause."""
        costs = [_seconds(1, knobs.requests_per_minute), _seconds(tokens, knobs.tokens_per_minute)]
        index, seconds = self._enter(_keys(model, endpoints), [call_id, *costs])
        return endpoints[index] if index >= 0 else None, float(seconds)

    def succeed(
        self, call_id: str, model: Model, endpoint: Endpoint, unused_tokens: int, knobs: Calls
    ) -> None:
        refund = _seconds(unused_tokens, knobs.tokens_per_minute)
        self._succeed(_keys(model, [endpoint]), [call_id, refund])

    def fail(
        self,
        call_id: str,
        model: Model,
        endpoints: Sequence[Endpoint],
        error: CallError,
        who: str,
        knobs: Calls,
    ) -> bool:
        """The first endpoint failed. True if it is time to give up on them all."""
        pauses = [knobs.retry_seconds, error.retry_after or 0]
        return bool(self._fail(_keys(model, endpoints), [call_id, error.trouble, who, *pauses]))

    def holds(self) -> set[str]:
        return set(map(str, self._redis.hkeys(_SENDING)))

    def release(self, call_ids: Iterable[str]) -> None:
        for call_id in call_ids:
            self._redis.hdel(_SENDING, call_id)


def _keys(model: Model, endpoints: Sequence[Endpoint]) -> list[str]:
    server = hashlib.sha256(f"{model} {model.base_url}".encode()).hexdigest()[:12]
    return [_SENDING, *(f"wavebook:lane:{server}:{each.fingerprint}" for each in endpoints)]


def _seconds(units: int, per_minute: int | None) -> float:
    """The share of a minute's allowance that so many requests or tokens take."""
    return 60 * units / per_minute if per_minute else 0
