"""Turns a time, a day and a zone into an instant, or into the choices where it is not one."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from orchestrator.timezones.clocks import Clock
from orchestrator.timezones.message import Message
from orchestrator.timezones.zone_mentions import Mention
from orchestrator.timezones.zones import offset, year_of_offsets

_DAY = timedelta(days=1)
_DAWN = timedelta(hours=6)
_NIGHT = re.compile(r"tonight|(?:\w+ ){1,2}(?:night|ночью)\b")


@dataclass(frozen=True)
class Moment:
    # The likeliest first.
    choices: tuple[datetime, ...]
    doubt: str | None = None
    # Whether the first choice will do where no money depends on it.
    usable: bool = True

    def explain(self) -> str:
        listed = " or ".join(f"{stamp(choice)} ({choice.tzinfo})" for choice in self.choices)
        return f"{self.doubt}: {listed}" if listed else str(self.doubt)


def stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds" if moment.second else "minutes")


def zone_doubt(mention: Mention) -> str:
    if mention.zones:
        return f"«{mention.said}» can mean several zones"
    return f"«{mention.said}» is not a known zone" if mention.said else "the zone is not known"


def moment_of(
    message: Message, clock: Clock, mention: Mention, now: datetime, after: datetime | None = None
) -> Moment:
    """With no day, the time is the next after `now`. The end of a range comes `after` its start."""
    day, said = message.day_of(clock), f"«{message.quote(clock)}»"
    if day and not day.dates:
        return Moment((), f"«{message.quote(day)}» is not a date", usable=False)
    readings = clock.readings()
    # The night of a day runs on into the next.
    at_night = clock.at_night or bool(day and _NIGHT.match(message.folded, day.start))

    def wall(reading: timedelta, zone: tzinfo, on: date | None = None) -> datetime:
        earliest = (after or now).astimezone(zone).replace(second=0, microsecond=0)
        first = on or (day.dates[0] if day and not after else earliest.date())
        found = datetime.combine(first, time(), zone) + reading
        if found >= earliest:
            return found
        # «Сегодня в два ночи» is after midnight.
        tonight = at_night and first == now.date() and reading < _DAY / 2
        if after or not day or tonight:
            return found + _DAY
        return found + 7 * _DAY if day.weekly else found

    if len(mention.zones) != 1:
        choices = tuple(wall(readings[0], zone) for zone in mention.zones)
        return Moment(choices, zone_doubt(mention), usable=False)
    zone = mention.zones[0]
    if after:
        readings = (min(readings, key=lambda reading: wall(reading, zone)),)
    best = wall(readings[0], zone)
    if seasonal := out_of_season(best, mention):
        return Moment(seasonal, f"«{mention.said}» is not in force on that day")
    if best.utcoffset() != best.replace(fold=1).utcoffset():
        skipped = best.astimezone(UTC).astimezone(zone).time() != best.time()
        both = sorted(best.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
        if mention.daylight is not None and not skipped:
            return Moment((both[not mention.daylight].astimezone(zone),))
        doubt = f"daylight saving {'skips' if skipped else 'repeats'} {said} on that day"
        return Moment(tuple(each.astimezone(zone) for each in both), doubt, usable=False)
    if len(readings) > 1:
        return Moment(tuple(wall(r, zone) for r in readings), f"{said} can be before or after noon")
    if day and not after:
        if len(day.dates) > 1:
            choices = tuple(wall(readings[0], zone, on) for on in day.dates)
            return Moment(choices, f"«{message.quote(day)}» can mean two days")
        if clock.hour == 24 and day.dates[0] > now.date():
            return Moment((best, best - _DAY), f"{said} can end that day or begin it")
        if at_night and readings[0] < _DAWN and day.dates[0] > now.date():
            # "Friday night at 1" is likelier on Saturday, and «в пятницу в час ночи» on Friday.
            later = bool(_NIGHT.match(message.folded, day.start))
            choices = (best + _DAY, best) if later else (best, best + _DAY)
            return Moment(choices, f"{said} can be in the night before that day or after it")
    return Moment((best,))


def out_of_season(wall: datetime, mention: Mention) -> tuple[datetime, ...]:
    """The two readings of "PST" in July or "PDT" in January."""
    zone = mention.zones[0]
    offsets = year_of_offsets(zone, wall)
    standard = min(offsets)
    summer = max(offsets) if max(offsets) > standard else standard + timedelta(hours=1)
    promised = summer if mention.daylight else standard
    if mention.daylight is None or promised in (
        offset(zone, wall),
        wall.replace(fold=1).utcoffset(),
    ):
        return ()
    literal = wall.replace(tzinfo=timezone(promised))
    # People write "PST" all year round for the local clock, but "PDT" only on purpose.
    return (literal, wall) if mention.daylight else (wall, literal)
