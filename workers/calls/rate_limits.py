"""The pace of calls to a model under one key, a *lane*, shared by all workers through Redis.

A lane keeps the rate limits, a window of calls at once, and the circuit breaker. The breaker counts
*rounds* of trouble with no success between them: calls that fail together are one round. Each round
doubles a pause, from the second on one call at a time probes, and after the last the run halts.
"""

import hashlib
from collections.abc import Sequence

from config.models import Model
from workers.llm.client import Endpoint

ROUNDS = 10
# A server error may be the request's fault, so it counts only once this many jobs have met one.
SUSPECTS = 6
# A call may book a start this far ahead. Otherwise all who wait would race for each opening.
_BOOKING_SECONDS = 1
MEMORY_SECONDS = 300

# A part of the gate's scripts, after the window's.
LUA = f"""
local function remember(lane, till)
  local seconds = math.ceil(math.max(till - now, 0)) + {MEMORY_SECONDS}
  redis.call('EXPIRE', lane.key, math.max(seconds, redis.call('TTL', lane.key)))
end

-- The best lane's number, whether it is open, and the seconds until it is ready or its pause ends.
local function choose_lane(out)
  local best
  for number, lane in ipairs(lanes) do
    local calls = out[lane.key] or 0
    local window = (lane.rounds or 0) >= 2 and 1 or allowed(lane)
    local ready = math.max(lane.requests or 0, lane.tokens or 0, now) - now
    local paused = math.max((lane.paused_till or 0) - now, 0)
    local shut = paused > 0 or ready > {_BOOKING_SECONDS} or calls >= window
    -- A key that was not refused, then one that is open, then the sooner, then the less used.
    local rank = ((lane.benched or 0) > now and 2e12 or 0) + (shut and 1e12 or 0)
    rank = rank + math.max(ready, paused) * 1e4 + calls
    if not best or rank < best.rank then
      best = {{rank = rank, number, not shut, shut and paused or ready}}
    end
    if lane.window then remember(lane, now) end
  end
  return unpack(best)
end

local function book(lane, start)
  if call.request_seconds + call.token_seconds > 0 then
    set(lane, 'requests', start + call.request_seconds)
    set(lane, 'tokens', start + call.token_seconds)
    remember(lane, start + math.max(call.request_seconds, call.token_seconds))
  end
end

local function succeed(lane)
  if lane.tokens then set(lane, 'tokens', lane.tokens - call.refund_seconds) end
  for field in pairs(lane) do
    if field == 'rounds' or field == 'benched' or string.find(field, '^suspect') then
      redis.call('HDEL', lane.key, field)
    end
  end
  count_good_call(lane)
end

-- True if it is time to give up on all the lanes.
local function fail(lane, others, began)
  if call.trouble == 'fatal' then
    set(lane, 'benched', now + {MEMORY_SECONDS})
    return false
  end
  if call.trouble == 'failed' then
    local new = redis.call('HSETNX', lane.key, 'suspect ' .. call.who, 1)
    if redis.call('HINCRBY', lane.key, 'suspects', new) < {SUSPECTS} then return false end
  end
  if call.trouble == 'busy' then narrow(lane, others, began, 1) end
  local pause = call.retry_after or 0
  -- A server that is still at work on other calls is full, not down.
  local full = call.trouble == 'busy' and others > 0
  if not full and began >= (lane.struck or 0) then
    set(lane, 'rounds', (lane.rounds or 0) + 1)
    set(lane, 'struck', now)
    pause = math.max(pause, call.retry_seconds * 2 ^ (math.min(lane.rounds, {ROUNDS - 1}) - 1))
  end
  set(lane, 'paused_till', math.max(lane.paused_till or 0, now + pause))
  remember(lane, now + pause)
  for _, each in ipairs(lanes) do
    local usable = each == lane or (each.benched or 0) <= now
    if usable and (each.rounds or 0) < {ROUNDS} then return false end
  end
  -- Whoever resumes the run starts afresh.
  for _, each in ipairs(lanes) do redis.call('DEL', each.key) end
  return true
end
"""


def lane_keys(model: Model, endpoints: Sequence[Endpoint]) -> list[str]:
    server = hashlib.sha256(f"{model} {model.base_url}".encode()).hexdigest()[:12]
    return [f"wavebook:lane:{server}:{each.fingerprint}" for each in endpoints]


def seconds_of(units: int, per_minute: int | None) -> float:
    """The share of a minute's allowance that so many requests or tokens take."""
    return 60 * units / per_minute if per_minute else 0
