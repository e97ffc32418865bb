"""One message, taken apart into its times, days and zones."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo

from config.errors import InputError
from orchestrator.timezones.clocks import Clock, find_clocks
from orchestrator.timezones.days import Day, Delay, find_days, find_delays
from orchestrator.timezones.spans import Span, blank
from orchestrator.timezones.zone_mentions import Mention, find_mentions
from orchestrator.timezones.zones import by_name
from waves.language.folding import fold_loosely

# As long as a chat message can be.
LONGEST_MESSAGE = 4096

# What may stand between a time and its zone, once days are blanked.
_TIME_THEN_ZONE = re.compile(r"(?:[ +,*(\[\0-]|\b(?:это|уже|ровно|sharp|on|the|in|в|во|по)\b)*")
_ZONE_THEN_TIME = re.compile(r"(?:[ :)\0-]|\b(?:это|будет|в|с|at|from)\b)*")
_ALSO_PEOPLE = re.compile(
    r"(?:sofia|victoria|jordan|chad|georgia|austin|sydney|regina|adelaide|софия|виктория) \w"
)
# It stands where a zone would, but is in no list: «по Урюпинску», "Gotham time", "XYZT".
_UNLISTED = re.compile(
    r"\+? \(?(?P<name>по (?:[\w-]+ времени|времени [\w-]+|[\w-]+(?:[^иу ]ску|бургу|граду))"
    r"|(?:по [А-ЯЁ]|in [A-Z](?=[a-z]))[\w-]+\b(?! \d)|[A-Z]{1,4}T\b|[A-Z][a-z]+/[A-Z]\w+"
    r"|(?:(?:[A-Z][a-z]+ ){1,3}|(?!(?:this|that|next|last|every|each|any|on|in|same) )[a-z]+ )"
    r"[Tt]ime\b)"
)
# «По Зуму» says how, not when.
_APPS = re.compile(r"zoom|discord|slack|teams|skype|telegram|meet|зум|дискорд|скайп|телеграм")


@dataclass(frozen=True)
class Message:
    text: str
    folded: str
    clocks: list[Clock]
    days: list[Day]
    delays: list[Delay]
    mentions: list[Mention]
    # The zones that stand right beside a time.
    beside: dict[Clock, Mention]

    def quote(self, part: Span) -> str:
        return self.text[part.start : part.end].strip()

    def day_of(self, clock: Clock) -> Day | None:
        """The nearest day in the clock's own clause, or else the last one before it."""

        def distance(day: Day) -> tuple[bool, bool, bool, int]:
            gap = self.folded[min(day.end, clock.end) : max(day.start, clock.start)]
            apart = bool(re.search(r"[;\n]|[,.!?] \D|\b(?:или|и|а|or|and)\b", gap))
            # In "Friday 1 January" the date says more.
            return apart, apart and day.start > clock.start, day.weekly, len(gap)

        place = bisect(self.days, clock.start, key=lambda day: day.start)
        return min(self.days[max(place - 2, 0) : place + 2], key=distance, default=None)


def read(text: str, now: datetime) -> Message:
    """`now` is in the user's zone, whose calendar says which day is tomorrow."""
    if len(text) > LONGEST_MESSAGE:
        raise InputError(f"a message can have {LONGEST_MESSAGE} characters, not {len(text)}")
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", visible)).strip()
    folded = fold_loosely(text)
    mentions = find_mentions(text, folded, now)
    rest = blank(folded, [m for m in mentions if re.search(r"\d", folded[m.start : m.end])])
    days, delays = find_days(rest, now.date()), list(find_delays(rest))
    rest = blank(rest, [*days, *delays])
    starts = {m.start for m in mentions if m.kind != "place" or folded.startswith("по ", m.start)}
    # "Tonight" is a day, and so was blanked, but it also tells the part of the day.
    clocks = find_clocks(rest + "\ntonight" * ("tonight" in folded), starts, _is_english(folded))
    if clocks:
        # «Через два дня в 15:00» names a day.
        whole = [delay for delay in delays if not delay.length % timedelta(days=1)]
        days += [Day(delay.start, delay.end, (now.date() + delay.length,)) for delay in whole]
        days.sort(key=lambda day: day.start)
        delays = [delay for delay in delays if delay not in whole]
    mentions += _unlisted(text, clocks, [*mentions, *days, *delays])
    beside = _pair(rest, clocks, mentions)
    mentions = [next((b for b in beside.values() if b.start == m.start), m) for m in mentions]
    mentions.sort(key=lambda mention: mention.start)
    return Message(text, folded, clocks, days, delays, mentions, beside)


def named_zone(name: str) -> tzinfo:
    """The zone of an option's value: Asia/Tbilisi, UTC+3, МСК or a city."""
    if zone := by_name(name):
        return zone
    message = read(name, datetime.now(UTC))
    zones = next((m.zones for m in message.mentions if m.said == message.text), ())
    if len(zones) != 1:
        choices = " or ".join(map(str, zones)) or "a name such as Asia/Tbilisi or UTC+4"
        raise InputError(f"«{name}» does not name one time zone: give {choices}")
    return zones[0]


def _is_english(folded: str) -> bool:
    """An ISO date is written by those who count 24 hours, in any language."""
    return bool(re.search("[a-z]", folded)) and not re.search(r"[а-я]|\d{4}-\d\d-", folded)


def _unlisted(text: str, clocks: list[Clock], known: list[Span]) -> Iterator[Mention]:
    for clock in clocks:
        match = _UNLISTED.match(text, clock.end)
        if match and not _APPS.search(match[0].lower()):
            mention = Mention(*match.span("name"), "unknown", said=match["name"])
            if not mention.overlaps([*known, *clocks]):
                yield mention


def _pair(rest: str, clocks: list[Clock], mentions: list[Mention]) -> dict[Clock, Mention]:
    beside: dict[Clock, Mention] = {}
    free = sorted((m for m in mentions if not m.denied), key=lambda mention: mention.start)
    # In «Мск 15:00, Тбилиси 16:00» each zone leads its time.
    leads = bool(free and clocks) and _leads(rest, free[0], clocks[0])
    leads = leads and free[-1].start < clocks[-1].start
    for clock in clocks:
        if leads:
            mention = next((m for m in free if _leads(rest, m, clock)), None)
        else:
            mention = next((m for m in free if _follows(rest, clock, m)), None)
        if mention:
            # «Экскурсия по Москве в 15:00» is left for the trigger to judge.
            settled = mention.kind == "place" and (not leads or free[0].start == 0)
            beside[clock] = replace(mention, kind="zone") if settled else mention
    return {clock: mention for clock, mention in beside.items() if mention.kind != "place"}


def _leads(rest: str, mention: Mention, clock: Clock) -> bool:
    gap = rest[mention.end : clock.start]
    return mention.end <= clock.start and bool(_ZONE_THEN_TIME.fullmatch(gap))


def _follows(rest: str, clock: Clock, mention: Mention) -> bool:
    gap = rest[clock.end : mention.start]
    if mention.start < clock.end or not _TIME_THEN_ZONE.fullmatch(gap):
        return False
    if mention.kind != "place":
        return True
    if re.search(r"\bво? $", gap):
        # «В 7 в Ереване» says where; «в 7 в Ереван» says where to.
        return rest.endswith(("е", "ии"), 0, mention.end)
    # In "at 5pm Sofia will call" and "at 5, Berlin office" the name is not the time's zone.
    ends = not re.match(r" \w", rest[mention.end :])
    return ends or not ("," in gap or _ALSO_PEOPLE.match(rest, mention.start))
