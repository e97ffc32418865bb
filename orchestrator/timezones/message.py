"""One message, taken apart into its times, days and zones."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from config.errors import InputError
from orchestrator.timezones.clocks import Clock, find_clocks
from orchestrator.timezones.days import Day, Delay, find_days, find_delays
from orchestrator.timezones.mentions import Mention, find_mentions
from orchestrator.timezones.spans import Span, blank, fold

# As long as a chat message can be.
LONGEST_MESSAGE = 4096

# What may stand between a time and its zone, once days are blanked.
_TIME_THEN_ZONE = re.compile(r"(?:[ +,*(\[\0-]|\b(?:это|уже|ровно|sharp|on|the|in|в|во|по)\b)*")
_ZONE_THEN_TIME = re.compile(r"(?:[ :)\0-]|\b(?:это|будет|в|с|at|from)\b)*")
_ENDS_PHRASE = re.compile(r" *(?:$|[^\w ]|\d|(?:и|или|or|and|on|to|in|is|это|в|до)\b)")
# It stands where a zone would, but is in no list: «по Урюпинску», "Gotham time", "XYZT".
_UNLISTED = re.compile(
    r"\+? \(?(?P<name>по (?:[А-ЯЁ][\w-]+|[\w-]+ времени|времени [\w-]+"
    r"|[\w-]+(?:ску|бургу|граду|скому))"
    r"|[A-Z]{1,3}[SD]?T\b|[A-Z][a-z]+/[A-Z]\w+|in [A-Z][a-z]+"
    r"|(?!(?i:is|was|the|a|an|this|that|next|last|every|each|any|on|in|for|same|what|if|so|and|or)\b)"
    r"(?:[A-Za-z]+ ){1,3}[Tt]ime\b)"
)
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

        return min(self.days, key=distance, default=None)


def read(text: str, now: datetime) -> Message:
    """Days are counted from the date that `now` has in its own zone."""
    if len(text) > LONGEST_MESSAGE:
        raise InputError(f"a message can have {LONGEST_MESSAGE} characters, not {len(text)}")
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", visible)).strip()
    folded = fold(text)
    mentions = find_mentions(text, folded, now)
    rest = blank(folded, [m for m in mentions if re.search(r"\d", folded[m.start : m.end])])
    days, delays = find_days(rest, now.date()), list(find_delays(rest))
    rest = blank(rest, [*days, *delays])
    starts = {m.start for m in mentions if m.kind != "place" or folded.startswith("по ", m.start)}
    clocks = find_clocks(_with_tonight(rest, folded), starts)
    if clocks:
        # «Через два дня в 15:00» names a day.
        whole = [delay for delay in delays if not delay.length % timedelta(days=1)]
        days += [Day(delay.start, delay.end, (now.date() + delay.length,)) for delay in whole]
        delays = [delay for delay in delays if delay not in whole]
    mentions += _unlisted(text, clocks, [*mentions, *days, *delays])
    beside = _pair(rest, clocks, mentions)
    mentions = [next((b for b in beside.values() if b.start == m.start), m) for m in mentions]
    mentions.sort(key=lambda mention: mention.start)
    return Message(text, folded, clocks, days, delays, mentions, beside)


def _with_tonight(rest: str, folded: str) -> str:
    """ "Tonight" is a day, and so was blanked, but it also tells the part of the day."""
    return f"{rest}\ntonight" if "tonight" in folded else rest


def _unlisted(text: str, clocks: list[Clock], known: list[Span]) -> Iterator[Mention]:
    for clock in clocks:
        match = _UNLISTED.match(text, clock.end)
        if match and not _APPS.search(match[0].lower()):
            mention = Mention(*match.span("name"), "unknown")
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
    # In "at 5pm Sofia will call" the name is not a place.
    by_place = rest.startswith("по ", mention.start) and "," not in gap
    return mention.kind != "place" or by_place or bool(_ENDS_PHRASE.match(rest, mention.end))
