"""What a call asks of Redis: one script to be let through, and one when it has ended.

The rules are with their subjects: the warm-up, the cost caps, the window and the rate limits.
"""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from redis import Redis, RedisError
from redis.commands.core import Script

from config.knobs.calls import Calls
from config.models import Model
from workers.calls import cost_caps, rate_limits, warmup, window
from workers.calls.rate_limits import lane_keys, seconds_of
from workers.llm.client import Endpoint
from workers.llm.reply import CallError, Trouble
from workers.store.leases import Limits
from workers.store.ledger import Totals

# By call: its reservation, when it began, its lane, its day's account and its payer.
_HOLDS = "wavebook:holds"
# By run: the calls at once that it has found room for.
_SLOTS = "wavebook:slots:"
# A server that queues calls refuses none, and one that times out may still be billed. It keeps up
# if a first token takes less than this share of the silence that is allowed. It is strained at
# twice that, or if a whole call takes this share of its deadline.
_PROMPT_SHARE, _LONG_SHARE = 1 / 6, 1 / 2

_COMMON = f"""
local call = cjson.decode(ARGV[1])
local holds, slots, warm, warmer, totals = KEYS[1], KEYS[2], KEYS[3], KEYS[4], {{KEYS[5], KEYS[6]}}
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6

local lanes = {{}}
for number, key in ipairs({{unpack(KEYS, 7)}}) do
  local lane, fields = {{key = key}}, redis.call('HGETALL', key)
  for i = 1, #fields, 2 do lane[fields[i]] = tonumber(fields[i + 1]) end
  lanes[number] = lane
end

local function set(lane, field, value)
  lane[field] = value
  redis.call('HSET', lane.key, field, string.format('%.6f', value))
end

-- Of the calls that are out: how many each lane has, how many the payer has, and what the payer's
-- and the day's have reserved.
local function count_holds()
  local out, own, held, asked = {{}}, 0, {{0, 0}}, {{}}
  for _, lane in ipairs(lanes) do asked[lane.key] = true end
  for _, hold in ipairs(redis.call('HVALS', holds)) do
    local amount, lane, account, payer = string.match(hold, '^(%d+) %S+ (%S+) ([^|]*)|(.*)')
    -- An earlier release's has another form. SQL counts its call, and the reconciler clears it.
    if lane then out[lane] = (out[lane] or 0) + 1 end
    if payer == call.payer then held[1] = held[1] + amount end
    -- A profile's ceiling is for its own model.
    if payer == call.payer and (asked[lane] or not call.finds_limit) then own = own + 1 end
    if account == call.account then held[2] = held[2] + amount end
  end
  return out, own, held
end
{warmup.LUA}{cost_caps.LUA}{window.LUA}{rate_limits.LUA}"""
_ENTER = f"""{_COMMON}
local cold = is_cold()
if cold and redis.call('EXISTS', warmer) == 1 then return cjson.encode({{}}) end
local out, own, held = count_holds()
local cap = own >= call.slots and 'wait' or full_cap(held)
if cap then return cjson.encode({{cap = cap ~= 'wait' and cap or nil}}) end

local number, open, seconds = choose_lane(out)
if call.finds_limit then
  local room = 0
  for _, lane in ipairs(lanes) do room = room + allowed(lane); remember(lane, now) end
  redis.call('SET', slots, math.min(room, call.slots), 'EX', {rate_limits.MEMORY_SECONDS})
end
if not open then return cjson.encode({{seconds = seconds}}) end

local lane, start = lanes[number], now + seconds
book(lane, start)
local hold = string.format('%.0f %.6f %s ', call.amount, start, lane.key)
redis.call('HSET', holds, call.id, hold .. call.account .. '|' .. call.payer)
if cold then redis.call('SET', warmer, call.id, 'PX', call.handover) end
local widens = may_widen(lane)
return cjson.encode({{lane = number - 1, seconds = seconds, warms = cold, widens = widens}})
"""
_FIRST_TOKEN = f"""{_COMMON}
if call.warms then note_warmed() end
if call.widens then widen(lanes[1], count_holds()[lanes[1].key] or 0) end
"""
_LEAVE = f"""{_COMMON}
local lane = lanes[1]
local began = tonumber(string.match(redis.call('HGET', holds, call.id) or '', ' (%S+)')) or now
redis.call('HDEL', holds, call.id)
stop_warming()
if call.spent then raise_totals() end
if call.refund_seconds then succeed(lane) end
if not (call.trouble or call.strained) then return 0 end

local others = count_holds()[lane.key] or 0
if call.strained and call.finds_limit and (lane.window or 0) > call.usual then
  narrow(lane, others, began, call.usual)
end
if call.trouble and fail(lane, others, began) then return 1 end
remember(lane, now)
return 0
"""


@dataclass(frozen=True)
class Applicant:
    """A call, as the gate sees it."""

    id: str
    model: Model
    endpoints: Sequence[Endpoint]
    prefix: str | None
    tokens: int
    amount: int
    limits: Limits
    totals: Totals
    knobs: Calls


@dataclass(frozen=True)
class Denial:
    # The name of the cap that has no room for the call, if waiting cannot help.
    cap: str | None = None
    # What is left of a pause that the server has asked for, or that the breaker makes.
    seconds: float = 0


class Gate:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._enter, *self._later = map(redis.register_script, (_ENTER, _FIRST_TOKEN, _LEAVE))

    def enter(self, call: Applicant) -> "Permit | Denial":
        limits, totals, knobs = call.limits, call.totals, call.knobs
        said = _run(
            self._enter,
            call,
            call.endpoints,
            amount=call.amount,
            spent=[totals.own, totals.day],
            budget=limits.budget,
            daily_budget=limits.daily_budget,
            slots=call.model.profile.most_concurrency if limits.finds_limit else limits.concurrency,
            warmers=call.model.profile.warmers if call.prefix else 0,
            handover=int(warmup.HANDOVER_SECONDS * 1000),
            request_seconds=seconds_of(1, knobs.requests_per_minute),
            token_seconds=seconds_of(call.tokens, knobs.tokens_per_minute),
        )
        answer = json.loads(said)
        return Permit(call, *self._later, **answer) if "lane" in answer else Denial(**answer)

    def found_slots(self, payers: Sequence[str]) -> dict[str, int]:
        """For payers that find the provider's limit: the calls at once that they have come to."""
        found = self._redis.mget([_SLOTS + payer for payer in payers]) if payers else []
        return {
            payer: int(slots or window.FIRST_WINDOW)
            for payer, slots in zip(payers, found, strict=True)
        }

    def holds(self) -> set[str]:
        return set(map(str, self._redis.hkeys(_HOLDS)))

    def release(self, call_ids: Collection[str]) -> None:
        """Give back the places of calls whose process has died."""
        warmup.hand_over(self._redis, call_ids)
        self._redis.hdel(_HOLDS, *call_ids)


class Permit:
    """A call's place. A paid stream must outlive Redis, so nothing here raises if that is away:
    the reconciler clears a hold that is left behind."""

    def __init__(
        self,
        call: Applicant,
        first_token: Script,
        leave: Script,
        *,
        lane: int,
        seconds: float,
        warms: bool = False,
        widens: bool = False,
    ) -> None:
        self._call, self._first_token, self._leave = call, first_token, leave
        self._warms, self._widens = warms, widens
        # The key to use, and how long to wait first.
        self.endpoint, self.seconds = call.endpoints[lane], seconds
        self._start = monotonic() + seconds
        self._silence: float | None = None

    def first_token(self) -> bool:
        """True if other calls may have been waiting for it."""
        if self._silence is not None:
            return False
        self._silence = monotonic() - self._start
        news = {"warms": self._warms, "widens": self._widens, "prompt": self._slowness() < 1}
        if self._warms or self._widens:
            with suppress(RedisError):
                _run(self._first_token, self._call, [self.endpoint], **news)
        return self._warms or self._widens

    def succeed(self, totals: Totals, unused_tokens: int) -> None:
        # The first token does not count if it is unexpected thinking.
        self.first_token()
        knobs, profile = self._call.knobs, self._call.model.profile
        long = _LONG_SHARE * (knobs.deadline_seconds or profile.deadline_seconds)
        self.leave(
            totals,
            refund_seconds=seconds_of(unused_tokens, knobs.tokens_per_minute),
            strained=self._slowness() > 2 or monotonic() - self._start > long,
        )

    def fail(self, totals: Totals, error: CallError, who: str) -> bool:
        """With trouble that concerns other calls. True if it is time to give up on every key."""
        return self.leave(
            totals,
            trouble=error.trouble,
            who=who,
            retry_after=error.retry_after,
            retry_seconds=self._call.knobs.retry_seconds,
            strained=error.trouble in (Trouble.FAILED, Trouble.UNREACHABLE),
        )

    def leave(self, totals: Totals | None = None, **outcome: Any) -> bool:
        """With no totals, the call was never sent."""
        lanes = sorted(self._call.endpoints, key=lambda each: each != self.endpoint)
        # SQL may have booked it to a later day than the gate did.
        call = replace(self._call, totals=totals or self._call.totals)
        with suppress(RedisError):
            spent = totals and [totals.own, totals.day]
            return bool(_run(self._leave, call, lanes, spent=spent, **outcome))
        return False

    def _slowness(self) -> float:
        return (self._silence or 0) / (_PROMPT_SHARE * self._call.model.profile.silence_seconds)


def _run(script: Script, call: Applicant, endpoints: Sequence[Endpoint], **more: Any) -> Any:
    payer, account = call.totals.payer, call.totals.account
    keys = [_HOLDS, _SLOTS + payer, *warmup.keys(call.prefix)]
    keys += [cost_caps.TOTALS + payer, cost_caps.TOTALS + account]
    values = {
        "id": call.id,
        "payer": payer,
        "account": account,
        "finds_limit": call.limits.finds_limit,
        "usual": call.model.profile.concurrency,
        **more,
    }
    given = json.dumps({name: value for name, value in values.items() if value is not None})
    return script([*keys, *lane_keys(call.model, endpoints)], [given])
