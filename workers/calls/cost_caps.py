"""Cost caps in Redis: a call reserves its worst case before it is sent.

Redis is where the many waiting calls ask. It can lose its data, so the one call that it admits
is checked again by `over`, in the SQL transaction that records it. Totals are copied from SQL
and only ever raised, which makes rebuilding them the same as updating them.
"""

from collections.abc import Iterable
from enum import StrEnum

from redis import Redis

from workers.store.leases import Limits
from workers.store.ledger import Held, Totals

_HOLDS = "wavebook:holds"
TOTALS = "wavebook:spent:"
_TOTALS_SECONDS = 600

_RAISE_TOTALS = f"""
local spent = {{}}
for i = 1, 2 do
  spent[i] = math.max(tonumber(redis.call('GET', KEYS[i]) or 0), tonumber(ARGV[i]))
  redis.call('SET', KEYS[i], string.format('%.0f', spent[i]), 'EX', {_TOTALS_SECONDS})
end
"""
_SETTLE = _RAISE_TOTALS + "redis.call('HDEL', KEYS[3], ARGV[3])"
_RESERVE = (
    _RAISE_TOTALS
    + """
local call, payer, account = ARGV[3], ARGV[4], ARGV[5]
local amount, slots = tonumber(ARGV[6]), tonumber(ARGV[7])
local caps = {tonumber(ARGV[8]), tonumber(ARGV[9])}
local held, out = {0, 0}, 0
for _, hold in ipairs(redis.call('HVALS', KEYS[3])) do
  local its_payer, its_account, its_amount = string.match(hold, '(.*)|(.*)|(.*)')
  if its_payer == payer then held[1], out = held[1] + its_amount, out + 1 end
  if its_account == account then held[2] = held[2] + its_amount end
end
if out >= slots then return 'wait' end
for i, name in ipairs({'budget', 'daily_budget'}) do
  if caps[i] and amount > 0 and spent[i] + held[i] + amount > caps[i] then
    return held[i] > 0 and 'wait' or name
  end
end
redis.call('HSET', KEYS[3], call, payer .. '|' .. account .. '|' .. ARGV[6])
return 'granted'
"""
)


class CapAnswer(StrEnum):
    GRANTED = "granted"
    # Calls in flight will free a slot, or the unused part of their reservations.
    WAIT = "wait"
    # The names of the caps.
    OVER_BUDGET = "budget"
    OVER_DAY = "daily_budget"


class CostCaps:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._reserve = redis.register_script(_RESERVE)
        self._settle = redis.register_script(_SETTLE)

    def reserve(self, call_id: str, amount: int, limits: Limits, totals: Totals) -> CapAnswer:
        caps = ["" if cap is None else cap for cap in (limits.budget, limits.daily_budget)]
        own = [call_id, totals.payer, totals.account, amount, limits.concurrency]
        return CapAnswer(self._reserve(_keys(totals), [totals.own, totals.day, *own, *caps]))  # type: ignore[list-item]

    def settle(self, call_id: str, totals: Totals) -> None:
        self._settle(_keys(totals), [totals.own, totals.day, call_id])

    def holds(self) -> set[str]:
        return set(map(str, self._redis.hkeys(_HOLDS)))

    def release(self, call_ids: Iterable[str]) -> None:
        for call_id in call_ids:
            self._redis.hdel(_HOLDS, call_id)


def _keys(totals: Totals) -> list[str]:
    return [TOTALS + totals.payer, TOTALS + totals.account, _HOLDS]


def over(amount: int, limits: Limits, totals: Totals, *held: Held) -> CapAnswer | None:
    """By SQL's figures, the cap that has no room for a call beside these reservations."""
    caps = [
        (CapAnswer.OVER_BUDGET, limits.budget, totals.own + sum(each.own for each in held)),
        (CapAnswer.OVER_DAY, limits.daily_budget, totals.day + sum(each.day for each in held)),
    ]
    full = (name for name, cap, taken in caps if cap is not None and taken + amount > cap)
    return next(full, None) if amount else None
