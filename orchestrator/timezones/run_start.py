"""The time at which a run starts. Money depends on it, so nothing is guessed."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

from config.errors import InputError
from orchestrator.timezones.message import Message, read
from orchestrator.timezones.moments import Moment, moment_of, stamp
from orchestrator.timezones.spans import blank
from orchestrator.timezones.zone_mentions import Mention
from orchestrator.timezones.zones import offset

_FILLER = re.compile(
    r"\b(?:в|во|к|с|со|на|по|после|ровно|начать|начни|старт|запуск|запусти(?:ть)?|пожалуйста"
    r"|at|on|in|the|t|from|after|start|sharp|please)\b|(?<=\0)\+(?! ?\d)|[\0,.()@«»\"']"
)
_PART_OF_DAY = re.compile(
    r"\b(?:утром|днем|вечером|ночью|(?:this )?(?:morning|afternoon|evening)|night)\b"
)
_EXAMPLES = 'such as "tomorrow 15:00 MSK", "in 2 hours" or "2030-01-31T15:00+03:00"'


def start_time(text: str, now: datetime, user_zone: tzinfo) -> datetime:
    """The one instant that `text` means. Any doubt is an InputError that lists the choices."""
    now = now.astimezone(user_zone)
    message = read(_plain_iso(text), now)
    if message.folded in ("now", "сейчас"):
        return now
    _check_understood(message)
    if message.delays:
        return (now.astimezone(UTC) + message.delays[0].length).astimezone(user_zone)
    moment = _moment(message, now, user_zone)
    if moment.doubt:
        raise InputError(moment.explain())
    start = moment.choices[0]
    # The minute that is running has not passed.
    if start.timestamp() < now.replace(second=0, microsecond=0).timestamp():
        there = now.astimezone(start.tzinfo)
        later = datetime.combine(there.date(), start.timetz())
        later += timedelta(days=later < there)
        raise InputError(
            f'{stamp(start)} is in the past: say "now", or a later time such as {stamp(later)}'
        )
    return start


def _plain_iso(text: str) -> str:
    """ISO 8601 has many spellings of a time. The patterns know one."""
    try:
        has_time = re.search(r"\d[T ]\d", text)
        return datetime.fromisoformat(text).isoformat(timespec="seconds") if has_time else text
    except ValueError:
        return text


def _moment(message: Message, now: datetime, user_zone: tzinfo) -> Moment:
    first, *others = message.mentions or [Mention(0, 0, "own", (user_zone,))]
    moment = moment_of(message, message.clocks[0], first, now)
    if moment.doubt:
        return moment
    start = moment.choices[0]
    for other in others:
        if all(offset(zone, start) != start.utcoffset() for zone in other.zones):
            choices = (start, *moment_of(message, message.clocks[0], other, now).choices)
            return Moment(choices, f"«{message.text}» names zones that differ")
    return moment


def _check_understood(message: Message) -> None:
    said = f"«{message.text}»"
    times = [*message.clocks, *message.delays]
    if not times:
        raise InputError(f"{said} has no time of day in it: give one {_EXAMPLES}")
    if len(times) > 1 or (message.delays and message.days):
        raise InputError(f"{said} has more than one time in it: give only the start")
    rest = blank(message.folded, [*times, *message.days, *message.mentions])
    if message.clocks and message.clocks[0].part:
        rest = _PART_OF_DAY.sub(lambda match: " " * len(match[0]), rest)
    rest = _FILLER.sub(lambda match: " " * len(match[0]), rest)
    if unread := [message.text[slice(*word.span())] for word in re.finditer(r"\S+", rest)]:
        raise InputError(
            f"«{' '.join(unread)}» in {said} was not understood: give a time {_EXAMPLES}"
        )
    dates = [day.dates[0] for day in message.days if day.dates and not day.weekly]
    weekdays = {day.dates[0].weekday() for day in message.days if day.dates}
    if len(set(dates)) > 1 or len(weekdays) > 1:
        raise InputError(f"{said} names two different days: give one")
