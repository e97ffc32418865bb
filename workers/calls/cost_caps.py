"""Cost caps: a call reserves its worst case before it is sent.

Redis is where the waiting calls ask. It can lose its data, so the one call that it admits is
checked again by `over`, in the SQL transaction that records it. Totals are copied from SQL and only
ever raised, which makes rebuilding them the same as updating them.
"""

from workers.store.leases import Limits
from workers.store.ledger import Held, Totals

TOTALS = "wavebook:spent:"
_TOTALS_SECONDS = 600

# A part of the gate's scripts.
LUA = f"""
local function raise_totals()
  local spent = {{}}
  for i, key in ipairs(totals) do
    spent[i] = math.max(tonumber(redis.call('GET', key) or 0), call.spent[i])
    redis.call('SET', key, string.format('%.0f', spent[i]), 'EX', {_TOTALS_SECONDS})
  end
  return spent
end

-- 'wait' if calls in flight will free the unused part of their reservations.
local function full_cap(held)
  local spent = raise_totals()
  for i, name in ipairs({{'budget', 'daily_budget'}}) do
    if call[name] and call.amount > 0 and spent[i] + held[i] + call.amount > call[name] then
      return held[i] > 0 and 'wait' or name
    end
  end
end
"""


def over(amount: int, limits: Limits, totals: Totals, *held: Held) -> str | None:
    """By SQL's figures, the name of the cap that has no room for a call beside these."""
    caps = [
        ("budget", limits.budget, totals.own + sum(each.own for each in held)),
        ("daily_budget", limits.daily_budget, totals.day + sum(each.day for each in held)),
    ]
    full = (name for name, cap, taken in caps if cap is not None and taken + amount > cap)
    return next(full, None) if amount else None
