"""How many calls at once a provider takes under one key: the window of a lane.

It widens as calls get their first token, which is when a provider has taken them on. A refusal sets
it just under the number that were out. After as many good calls as it holds, it widens again, at
first slowly. If that is refused at the same place, the wait is four times as long the next time.
So a real limit is seldom touched, and a stray refusal is soon made good.

A run with a concurrency of its own has no window until it is refused, and a slow server does not
keep it from getting that concurrency back.
"""

FIRST_WINDOW = 8
# At most this much wider for each call: half as wide again in the time of a first token.
_STEP = 0.5
# A window that is less full than this has not been put to the test.
_IN_USE = 0.75
_JUST_UNDER = 0.95
_SAME_PLACE = 1.15
# The longest wait before it widens again: so many windows' worth of calls, or this many calls.
_MOST_WINDOWS, _MOST_CALLS = 16, 128

# A part of the gate's scripts. A lane's `mark` is its window after the last refusal, at the time
# `narrowed`, and `wait` is the number of good calls that are still due before it may widen.
LUA = f"""
local function allowed(lane)
  if call.finds_limit and not lane.window then set(lane, 'window', {FIRST_WINDOW}) end
  return (call.finds_limit or lane.mark) and math.floor(lane.window) or math.huge
end

local function may_widen(lane)
  return lane.window ~= nil and (lane.wait or 0) <= 0
end

local function widen(lane, calls)
  local keeps_up = call.prompt or not call.finds_limit or (lane.window or 0) < call.usual
  if may_widen(lane) and keeps_up and calls >= {_IN_USE} * math.floor(lane.window) then
    local step = lane.mark and (lane.window - lane.mark + 1) / lane.mark or {_STEP}
    set(lane, 'window', lane.window + math.min(step, {_STEP}))
  end
end

local function narrow(lane, others, began, least)
  local window = math.max(math.ceil(others * {_JUST_UNDER}), least)
  if lane.mark or call.finds_limit then window = math.min(window, lane.window or window) end
  -- Calls that were sent together count once.
  if began >= (lane.narrowed or 0) then
    local again = lane.mark and others >= lane.mark and others <= lane.mark * {_SAME_PLACE} + 1
    local longest = math.max({_MOST_WINDOWS} * window, {_MOST_CALLS})
    set(lane, 'patience', again and math.min(4 * lane.patience, longest) or window)
    set(lane, 'narrowed', now)
  elseif window < lane.mark / {_SAME_PLACE} then
    set(lane, 'patience', window)
  end
  set(lane, 'window', window)
  set(lane, 'mark', window)
  set(lane, 'wait', lane.patience)
end

local function count_good_call(lane)
  if (lane.wait or 0) > 0 then set(lane, 'wait', lane.wait - 1) end
end
"""
