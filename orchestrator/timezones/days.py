"""Finds days («завтра», "on Friday", «25 декабря») and delays («через полчаса») in folded text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from orchestrator.timezones.clock_numbers import SPELLED, number
from orchestrator.timezones.spans import Span

_NEAR = {
    "позавчера": -2,
    "вчера": -1,
    "yesterday": -1,
    "сегодня": 0,
    "today": 0,
    "tonight": 0,
    "завтра": 1,
    "tomorrow": 1,
    "tmrw": 1,
    "tmr": 1,
    "послезавтра": 2,
    "day after tomorrow": 2,
}
_WEEKDAYS = (
    "понедельник[ау]?|пн|mon(?:day)?",
    "вторник[ау]?|вт|tue(?:s|sday)?",
    "сред[аеуы]|ср|wed(?:nesday)?",
    "четверг[ау]?|чт|thu(?:rs?|rsday)?",
    "пятниц[аеуы]|пт|fri(?:day)?",
    "суббот[аеуы]|сб|saturday|(?<!\\bi )(?<!we )(?<!he )sat",
    "воскресень[еюя]|вс|sunday|(?<!the )sun",
)
_MONTHS = (
    "янв(?:аря)?|jan(?:uary)?",
    "фев(?:раля)?|feb(?:ruary)?",
    "мар(?:та)?|mar(?:ch)?",
    "апр(?:еля)?|apr(?:il)?",
    "мая|may",
    "июня?|june?",
    "июля?|july?",
    "авг(?:уста)?|aug(?:ust)?",
    "сен(?:т|тября)?|sep(?:t|tember)?",
    "окт(?:ября)?|oct(?:ober)?",
    "ноя(?:бря)?|nov(?:ember)?",
    "дек(?:абря)?|dec(?:ember)?",
)
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|-?го|-?е)?"
_YEAR = r"(?:,? (?P<year>20\d\d)\b(?: ?г(?:ода)?\b)?)?"
_DATES = [
    re.compile(rf"(?<![\w:.]){pattern}")
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"(?P<day>\d\d?)[./](?P<month>\d\d?)[./](?P<year>\d{4}|\d\d)\b",
        rf"{_DAY} (?:of )?{_MONTH}{_YEAR}",
        rf"{_MONTH} (?:the )?{_DAY}\b(?!:\d| ?[ap]m){_YEAR}",
        # After «в» or before "pm", 10.11 is a time.
        r"(?<!\bв )(?<!\bat )(?P<day>\d\d?)[./](?P<month>0[1-9]|1[0-2]|(?<=/)\d\d?)\b"
        r"(?=,? (?:в |с |к |at )?\d| (?:в|at) )",
        r"(?:(?<=:\d\d )|(?<=\d[ap]m ))(?P<day>\d\d?)[./](?P<month>0[1-9]|1[0-2]|(?<=/)\d\d?)\b",
        r"(?:(?<=the )(?=\d\d?(?:st|nd|rd|th))|(?=\d\d?-?го|\d\d? числа))"
        rf"{_DAY}(?: числа)?(?=,? (?:в|с|к|at)\b| *(?:$|[,.!?]))",
    )
]
_NAMED = re.compile(rf"\b(?:{'|'.join(sorted(_NEAR, key=len, reverse=True))})\b")
_WEEKDAY = re.compile(
    r"\b(?:(?P<next>next|след\w*\.?) |(?P<last>last|прошл\w+) |(?:this|эт[оу]т?|ближайш\w+) )?"
    rf"(?P<name>{'|'.join(_WEEKDAYS)})\b(?P<week> next week| на следующей неделе)?"
)

_UNITS = {
    r"нед(?:ел[юиь])?|weeks?": timedelta(weeks=1),
    r"день|дн(?:я|ей)|сут(?:ки|ок)|days?|d": timedelta(days=1),
    r"час(?:а|ов|ик|ика)?|ч|hours?|hrs?|h": timedelta(hours=1),
    r"мин(?:ут[уы]?)?|м|min(?:ute)?s?|m": timedelta(minutes=1),
    r"сек(?:унд[уы]?)?|sec(?:ond)?s?|s": timedelta(seconds=1),
}
_AMOUNTS = {"пол": 0.5, "half an": 0.5, "half a": 0.5, "полтора": 1.5, "пару": 2, "a couple of": 2}
_AMOUNT = rf"\d{{1,4}}(?:[.,]\d\d?)?|{SPELLED}|{'|'.join(_AMOUNTS)}|an?(?= )"
# «Через час» needs no amount, but «через минут 10» is not one minute.
_ONE = r"(?<!\w)(?=(?:неделю|день|сутки|час|часик|минуту|секунду)\b)"
_PART = re.compile(
    rf"(?:(?P<amount>{_AMOUNT})(?P<half> с половиной| and a half)? ?|{_ONE})"
    rf"(?P<unit>{'|'.join(_UNITS)})(?![^\W\d])(?P<more> and a half)?"
)
_ANY_PART = re.sub(r"\?P<\w+>", "?:", _PART.pattern)
_PARTS = rf"{_ANY_PART}(?:,? ?(?:and |и )?{_ANY_PART}){{0,3}}"
_DELAY = re.compile(rf"\b(?:через|спустя|in) {_PARTS}(?: from now)?|\b{_PARTS} from now")


@dataclass(frozen=True)
class Day(Span):
    # The likeliest first. None at all for a date such as 31 February.
    dates: tuple[date, ...]
    # A bare weekday means next week's once today's time has passed.
    weekly: bool = False


@dataclass(frozen=True)
class Delay(Span):
    length: timedelta


def find_delays(text: str) -> Iterator[Delay]:
    for match in _DELAY.finditer(text):
        length = timedelta()
        for part in _PART.finditer(match[0]):
            amount = part["amount"] or "a"
            if amount[0].isdecimal():
                count = float(amount.replace(",", "."))
            else:
                count = 1 if amount in ("a", "an") else _AMOUNTS.get(amount) or number(amount)
            unit = next(unit for name, unit in _UNITS.items() if re.fullmatch(name, part["unit"]))
            length += unit * (count + 0.5 * bool(part["half"] or part["more"]))
        yield Delay(*match.span(), length)


def find_days(text: str, today: date) -> list[Day]:
    days: list[Day] = []
    for pattern in _DATES:
        for match in pattern.finditer(text):
            if not Span(*match.span()).overlaps(days):
                days.append(Day(*match.span(), _dates(match, today)))
    days += [Day(*m.span(), (today + timedelta(_NEAR[m[0]]),)) for m in _NAMED.finditer(text)]
    days += [_weekday(match, today) for match in _WEEKDAY.finditer(text)]
    return sorted(days, key=lambda day: day.start)


def _position(word: str, patterns: tuple[str, ...]) -> int:
    return next(index for index, pattern in enumerate(patterns) if re.fullmatch(pattern, word))


def _weekday(match: re.Match[str], today: date) -> Day:
    ahead = _position(match["name"], _WEEKDAYS) - today.weekday()
    if match["week"]:
        steps = [ahead + 7]
    elif match["next"]:
        # For some this is next week's, and for others the first to come.
        steps = [ahead + 7, ahead] if ahead > 0 else [ahead + 7]
    elif match["last"]:
        steps = [ahead % 7 - 7]
    else:
        return Day(*match.span(), (today + timedelta(ahead % 7),), weekly=True)
    return Day(*match.span(), tuple(today + timedelta(step) for step in steps))


def _dates(match: re.Match[str], today: date) -> tuple[date, ...]:
    day, month, year = int(match["day"]), *map(match.groupdict().get, ("month", "year"))
    if month is None:
        this_month = day >= today.day
        orders = [(today.month if this_month else today.month % 12 + 1, day)]
    elif not month.isdecimal():
        orders = [(_position(month, _MONTHS) + 1, day)]
    elif "/" in match[0] and match.start("day") < match.start("month"):
        orders = [(int(month), day), (day, int(month))]
    else:
        orders = [(int(month), day)]
    years = [int(year) + 2000 * (len(year) == 2)] if year else range(today.year - 1, today.year + 2)
    dates = []
    for order in dict.fromkeys(orders):
        possible = [found for each in years if (found := _existing(each, *order))]
        # Without a year, a date of the last two months is past; any other is still to come.
        dates += [each for each in possible if year or (today - each).days < 60][:1]
    return tuple(dates)


def _existing(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1900 < year < 3000 else None
    except ValueError:
        return None
