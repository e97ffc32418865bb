"""Finds times of day in folded text: «16:30», "3pm", «в полдень», «с 5 до 7 вечера»."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from orchestrator.timezones.clock_numbers import NUMBER, SPELLED, number
from orchestrator.timezones.spans import Span, blank

_ORDINALS = (
    *("первого", "второго", "третьего", "четвертого", "пятого", "шестого"),
    *("седьмого", "восьмого", "девятого", "десятого", "одиннадцатого", "двенадцатого"),
)
_PARTS_OF_DAY = {
    "am": r"a\.? ?m\b\.?",
    "pm": r"p\.? ?m\b\.?|(?<! )p",
    "morning": r"утра|утром|morning",
    "day": r"дня|днем|afternoon",
    "evening": r"вечера|вечером|evening",
    "night": r"ночи|ночью",
    # It begins sooner: "6 at night" is 18:00, and «6 ночи» 06:00.
    "tonight": r"night|tonight",
}
# Each part of the day is the twelve hours from this one: «11 дня» is 11:00, and «12 вечера» 24:00.
_FIRST_HOURS = {"am": 0, "pm": 12, "morning": 1, "day": 10, "evening": 13}
_PART = rf"(?: ?(?:in the |at )?(?P<part>{'|'.join(_PARTS_OF_DAY.values())})(?![^\W\d]))?"
_LOOSE_PART = re.compile(
    r"\b(?:утром|днем|вечером|ночью|tonight|(?<!good )(?:morning|afternoon|evening|night))\b"
)
_HOURS = r"(?:час(?:а|ов|ам)?|ч|o.?clock|h|hrs|hours)(?![^\W\d])"
_FRACTION = rf"(?P<minute>(?:a )?quarter|четверт[ьи]|half|пол(?:овин[аеуы])?|{NUMBER})"
_MINUTES = r"(?: мин(?:ут[ы]?)?| minutes)?"
# Earlier forms hide their text from later ones. A `sure` form needs no preposition.
_FORMS = [
    (re.compile(rf"(?:(?<![\w:.,/$#№])|(?<=\0t)|(?<=\D[,.:/])){form}{_PART}"), sure)
    for form, sure in (
        (r"(?:12 )?(?P<noon>пол(?:у?день|у?дн[яю])|noon|midday)\b", True),
        (r"(?:12 )?(?P<midnight>полу?ноч[ьи]|midnight)\b", True),
        (rf"{_FRACTION}{_MINUTES}[ -]?(?P<ordinal>{'|'.join(_ORDINALS)})\b", False),
        (rf"(?P<to>без) {_FRACTION}{_MINUTES} (?P<hour>{NUMBER}|час\b)", True),
        (rf"{_FRACTION}{_MINUTES} past (?P<hour>{NUMBER})", True),
        (rf"(?=a q|q|(?<=at )[a-z]){_FRACTION}{_MINUTES} (?P<to>to) (?P<hour>{NUMBER})", True),
        (
            r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d{1,9})?)?(?![\d]|:\d)"
            rf"(?: ?{_HOURS})?",
            True,
        ),
        (rf"(?P<hour>{NUMBER}) ?{_HOURS}\.? ?(?P<minute>{NUMBER}){_MINUTES}", False),
        (r"(?P<hour>\d\d?)\.(?P<minute>\d\d)(?!\.?\d)", False),
        # «15-30» is a time, and «15-17» a range.
        (r"(?P<hour>\d\d?)[- ](?P<minute>0[05]|[345][05]|25)(?!\d)", False),
        (rf"(?P<hour>{SPELLED}) (?P<minute>{SPELLED})", False),
        (rf"(?P<hour>[012]\d|\d(?=\d\d ?[ap]m))(?P<minute>[0-5]\d)(?!\d)(?: ?{_HOURS})?", False),
        (rf"(?P<hour>{NUMBER}|час[у]?\b)(?![.,:]\d)(?P<unit> ?{_HOURS})?(?:-?ish)?", False),
    )
]
_AT = re.compile(r"(?:\b(?:в|во|к|at)|@) ?(?:(?:about|around|районе) |~)?$")
_NEAR = re.compile(
    r"(?:\b(?:с|со|до|после|около|на|между|by|from|until|till?|after|before|around|between"
    r"|for|about) |~)$"
)
_CLOSES = re.compile(r" *(?:$|[\n,.;!?)+]|(?:по|и|или|or|and|on|ровно|sharp)\b)")
# After these a number counts something: «в 5 главе», «в 3 раза», "at 5 dollars".
_COUNTED = re.compile(
    r" ?[%$€₽]|-?[^\W\d]| (?:раз[а]?\b|глав|том[аеу]?\b|част[иья]|строк|абзац|страниц|стр\b|верси"
    r"|класс|сери[ия]|лет\b|год|век|процент|руб|доллар|тыс|млн|мин|сек|шаг|этап|поток|пункт|клик"
    r"|мест[еоа]|из\b|случа|человек|утра\w|\w+[ая]х\b|(?:percent|per|of|point|people|million)\b"
    r"|(?!(?:is|was|as|works|sounds|suits|seems|this|guys|folks|thanks|pls|unless)\b)[a-z]+s\b)"
)
_JOIN = re.compile(r" ?(?:(?P<range>-|до|по|to|till?|until|through)|и|или|or|and|/) ?")


@dataclass(frozen=True)
class Clock(Span):
    hour: int
    minute: int = 0
    second: int = 0
    part: str | None = None
    # It is written as on a twelve-hour dial, so without a part of the day it has two readings.
    on_dial: bool = False
    sure: bool = True
    ends_range: bool = False

    @property
    def at_night(self) -> bool:
        return self.part in ("night", "tonight")

    def readings(self) -> tuple[timedelta, ...]:
        """Times since midnight, the likeliest first."""
        hour = self.hour
        if 12 < hour < 24 and self.part in ("am", "morning"):
            hours = [hour, hour - 12]
        elif hour > 12 or not (self.part or self.on_dial):
            hours = [hour]
        elif self.part is None:
            # People rarely meet before eight in the morning.
            hours = [12] if hour == 12 else [hour + 12, hour] if hour < 8 else [hour, hour + 12]
        elif self.at_night:
            dawn = 7 if self.part == "night" else 5
            hours = [hour % 12 + 12 * (dawn <= hour < 12)]
        elif hour == 0 and self.part != "pm":
            hours = [0]
        elif (hour, self.part) == (12, "morning"):
            hours = [12, 0]
        else:
            first = _FIRST_HOURS[self.part]
            hours = [first + (hour - first) % 12]
        return tuple(timedelta(hours=h, minutes=self.minute, seconds=self.second) for h in hours)


def find_clocks(text: str, zone_starts: Collection[int], english: bool) -> list[Clock]:
    """`text` has its dates and offsets blanked. A number before a zone's name is a time."""
    found = sorted(_candidates(text, zone_starts, english), key=lambda clock: clock.start)
    for index, (first, second) in enumerate(pairwise(found)):
        first, join = found[index], _JOIN.fullmatch(text, first.end, second.start)
        opened = _NEAR.search(text[: first.start][-9:])
        counted = not second.sure and _COUNTED.match(text, second.end)
        if join and not counted and (first.sure or second.sure or (opened and join["range"])):
            is_range = join["range"] or (opened and opened[0] in ("between ", "между "))
            found[index] = replace(first, sure=True, part=first.part or _shared_part(first, second))
            found[index + 1] = replace(second, sure=True, ends_range=bool(is_range))
    clocks = [clock for clock in found if clock.sure]
    loose = {_part(word) for word in _LOOSE_PART.findall(text)}
    if len(loose) == 1:
        part = loose.pop()
        return [replace(clock, part=clock.part or part) for clock in clocks]
    return clocks


def _shared_part(first: Clock, second: Clock) -> str | None:
    """In "3-5pm" both are in the afternoon; in "11-1pm" they are not."""
    return second.part if first.hour % 12 <= second.hour % 12 else None


def _part(word: str) -> str:
    return next(part for part, pattern in _PARTS_OF_DAY.items() if re.fullmatch(pattern, word))


def _candidates(text: str, zone_starts: Collection[int], english: bool) -> Iterator[Clock]:
    rest = text
    for form, sure in _FORMS:
        for match in form.finditer(rest):
            rest = blank(rest, [Span(*match.span())])
            clock = _read(match, english)
            valid = clock.hour < 24 or (clock.hour, clock.minute) == (24, 0)
            if valid and clock.minute < 60 and clock.second < 60:
                zoned = not {match.end(), match.end() + 1}.isdisjoint(zone_starts)
                yield replace(clock, sure=sure or _is_time(match, text, zoned))


def _is_time(match: re.Match[str], text: str, zoned: bool) -> bool:
    before, groups = text[: match.start()][-16:], match.groupdict()
    at, part = _AT.search(before), groups["part"]
    if re.fullmatch(r"\d{4}", match[0]):
        # "2026 UTC" is more likely a year, and "2030 UTC" a time.
        return zoned and (not match[0].startswith(("19", "20")) or match[0].endswith("0"))
    if part == "дня" and not groups.get("unit") and not groups.get("ordinal"):
        # «3 дня» is also three days.
        return bool(at or zoned or before.endswith((" с ", " до ", " после ")))
    if part or "clock" in match[0] or match[0].startswith("пол"):
        return True
    if zoned:
        return match[0][0].isdecimal() or bool(at or _NEAR.search(before))
    if at:
        return bool(groups.get("unit")) or not _COUNTED.match(text, match.end())
    lasting = before.endswith(("на ", "for ", "about ", "около ", "after ")) and not groups.get(
        "minute"
    )
    return bool(_NEAR.search(before) and _CLOSES.match(text, match.end()) and not lasting)


def _read(match: re.Match[str], english: bool) -> Clock:
    groups = match.groupdict()
    part = _part(groups["part"]) if groups["part"] else None
    if groups.get("noon"):
        return Clock(*match.span(), 12, part="pm")
    if groups.get("midnight"):
        return Clock(*match.span(), 24)
    minutes = groups.get("minute") or "0"
    if minutes.endswith("quarter") or minutes.startswith("четверт"):
        minute = 15
    else:
        minute = 30 if minutes.startswith(("half", "пол")) else number(minutes)
    if groups.get("ordinal"):
        hour = _ORDINALS.index(groups["ordinal"]) or 12
        return Clock(*match.span(), hour, minute, part=part, on_dial=True)
    hour = 1 if groups["hour"].startswith("час") else number(groups["hour"])
    if groups.get("to"):
        if hour == 12 and part in ("am", "pm"):
            # "A quarter to 12 pm" is still in the morning.
            part = "am" if part == "pm" else "pm"
        hour, minute = hour - 1 or 12, 60 - minute
    if minutes.isdecimal() and groups.get("minute") and not groups.get("to"):
        # «в 3:30» is at night, but "tomorrow 3:30" seldom is.
        on_dial = 0 < hour < 7 and english
    else:
        on_dial = True
    on_dial &= not groups["hour"].startswith("0")
    return Clock(*match.span(), hour, minute, int(groups.get("second") or 0), part, on_dial)
