"""Cost caps in Redis: a call reserves its worst case before it is sent.

Redis is where the many waiting calls ask. It can lose its data, so the one call that it admits
is checked again by `fits`, in the SQL transaction that records it. Totals are copied from SQL
and only ever raised, which makes rebuilding them the same as updating them.
"""

from collections.abc import Iterable
from enum import StrEnum

from redis import Redis

from workers.store.ledger import Totals
from workers.store.tables import Run

_HOLDS = "wavebook:holds"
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
local call, run, account = ARGV[3], ARGV[4], ARGV[5]
local amount, slots = tonumber(ARGV[6]), tonumber(ARGV[7])
local caps = {tonumber(ARGV[8]), tonumber(ARGV[9])}
local held, out = {0, 0}, 0
for _, hold in ipairs(redis.call('HVALS', KEYS[3])) do
  local its_run, its_account, its_amount = string.match(hold, '(.*)|(.*)|(.*)')
  if its_run == run then held[1], out = held[1] + its_amount, out + 1 end
  if its_account == account then held[2] = held[2] + its_amount end
end
if out >= slots then return 'wait' end
for i, name in ipairs({'run', 'day'}) do
  if caps[i] and amount > 0 and spent[i] + held[i] + amount > caps[i] then
    return held[i] > 0 and 'wait' or name
  end
end
redis.call('HSET', KEYS[3], call, run .. '|' .. account .. '|' .. ARGV[6])
return 'granted'
"""
)


class Answer(StrEnum):
    GRANTED = "granted"
    # Calls in flight will free a slot, or the unused part of their reservations.
    WAIT = "wait"
    OVER_RUN = "run"
    OVER_DAY = "day"


class Budget:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._reserve = redis.register_script(_RESERVE)
        self._settle = redis.register_script(_SETTLE)

    def reserve(self, call_id: str, amount: int, run: Run, totals: Totals) -> Answer:
        caps = ["" if cap is None else cap for cap in (run.budget, run.daily_budget)]
        own = [call_id, run.id, totals.account, amount, run.concurrency]
        return Answer(self._reserve(_keys(totals), [totals.run, totals.day, *own, *caps]))  # type: ignore[list-item]

    def settle(self, call_id: str, totals: Totals) -> None:
        self._settle(_keys(totals), [totals.run, totals.day, call_id])

    def holds(self) -> set[str]:
        return set(map(str, self._redis.hkeys(_HOLDS)))

    def release(self, call_ids: Iterable[str]) -> None:
        for call_id in call_ids:
            self._redis.hdel(_HOLDS, call_id)


def _keys(totals: Totals) -> list[str]:
    return [f"wavebook:spent:run:{totals.run_id}", f"wavebook:spent:day:{totals.account}", _HOLDS]


def fits(amount: int, run: Run, totals: Totals, out: list[tuple[str | None, str, int]]) -> bool:
    """The same test by SQL's figures, given the calls in flight."""
    own = [reserved for run_id, _, reserved in out if run_id == run.id]
    today = [reserved for _, account, reserved in out if account == totals.account]
    limits = [(totals.run + sum(own), run.budget), (totals.day + sum(today), run.daily_budget)]
    return len(own) < run.concurrency and all(
        cap is None or not amount or committed + amount <= cap for committed, cap in limits
    )
