"""Finds what may name a zone: «МСК+2», "Europe/Kyiv", "PST", «по Тбилиси», "Tokyo time"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import pairwise
from typing import Literal
from zoneinfo import ZoneInfo

from orchestrator.timezones.spans import Span
from orchestrator.timezones.zone_names import LONGEST_NAME, WORD, Name, names, regions
from orchestrator.timezones.zones import by_name, distinct, year_of_offsets

_SHIFT = (
    r"(?P<sign>[+-]|плюс|минус|plus|minus) ?(?P<hours>\d\d?)"
    r"(?:(?::|\.(?=30|45))?(?P<minutes>\d\d)|[.,](?P<fraction>5|75))?(?!:?\d)"
    # «В 15:00 +2 главы» counts something else.
    r"(?! (?:глав|человек|chapter|people))"
)
_OFFSET = re.compile(
    # In "10:00 UTC - 12:00 UTC" the dash makes a range.
    rf"(?<![^\W\d])(?P<base>utc|gmt|ютс|гринвичу?|мск|msk)(?! - \d\d?(?:[:.]\d| ?[ap]m)) ?{_SHIFT}"
    r"(?! ?(?:[ap]m|utc|gmt|мск|msk)\b)"
)
_FROM_MOSCOW = re.compile(rf"(?<!\d){_SHIFT}(?: ?ч(?:ас\w*)?)? (?:к|от) (?P<base>мск|москв[еы])\b")
# "15:00-05:00" alone is a range, so a minus needs the T or the seconds of ISO 8601 before it.
_STAMP = re.compile(
    r"(?:(?<=\d:\d\d) ?(?=\+\d)|(?<=t\d\d:\d\d)|(?<=:\d\d:\d\d) ?|(?<=:\d\d\.\d{3})"
    rf"|(?<=:\d\d\.\d{{6}})|(?<=\d:\d\d) (?=-\d{{4}}|-\d(?![\d:.]| ?[ap]m))){_SHIFT}(?P<base>)"
)
_IDENTIFIER = re.compile(r"\b[a-z]+(?:/[a-z_]+(?:-[a-z]+)*(?:[+-]\d\d?)?){1,2}")
_BEFORE = re.compile(r"(?:\bпо[ -])?(?P<time>\bврем(?:я|ени) |\bчасов\w+ пояс\w* )?$")
_AFTER = re.compile(
    r"(?:(?: (?P<season>standard|daylight(?: savings?)?|summer|летн\w+|зимн\w+|стандартн\w+))?"
    r"[ -](?P<time>time ?zone|time|tz|врем(?:я|ени|енем)|вр|(?:часов\w+ )?пояс\w*)\b"
    r"| (?P<bare>standard|daylight)\b)?"
)
_RELATIVE = re.compile(
    r"\b(?:(?P<own>по (?:моему|нашему)|(?:my|our) time)|(?P<local>по местному|местного(?= врем)"
    r"|local time)|по (?:твоему|вашему|(?:его|ее|их)(?= врем))|(?:your|ur|his|her|their) time)\b"
    r"(?: времени)?"
)
_DENIED = re.compile(
    r"\b(?:(?:не|not|isn.t|вместо|instead of|rather than) (?:в |in |on )?"
    r"|(?:думал|считал)[аи]?,? (?:что )?(?:это )?|(?:thought|assumed) (?:it was |you meant )?)$"
)
# «В 15:00 по китайскому» is more likely a lesson.
_LANGUAGE = re.compile(r"(?:английск|китайск|японск|корейск|немецк)\w+\b(?! врем)")
_MOSCOW = timedelta(hours=3)

Kind = Literal["zone", "place", "own", "local", "unknown"]


@dataclass(frozen=True)
class Mention(Span):
    # A place may be named for another reason than its clocks; a zone cannot.
    kind: Kind
    # None if it is not known, and several if it is ambiguous.
    zones: tuple[tzinfo, ...] = ()
    # Whether the name promises summer time or standard time.
    daylight: bool | None = None
    denied: bool = False
    said: str = ""


def find_mentions(text: str, folded: str, now: datetime) -> list[Mention]:
    mentions: list[Mention] = []
    for found in (
        *_identified(folded),
        *_offsets(folded),
        *_named(text, folded, now),
        *_relative(folded),
    ):
        if not found.overlaps(mentions):
            denied = bool(_DENIED.search(folded[: found.start][-24:]))
            # «По моему времени» is the zone that `now` is in, and so is local time unless the
            # message names somewhere else.
            own = found.kind == "own" or (found.kind == "local" and not mentions)
            zones = (now.tzinfo or UTC,) if own else distinct(found.zones, now)
            said = text[found.start : found.end].strip()
            mentions.append(replace(found, zones=zones, denied=denied, said=said))
    mentions.sort(key=lambda mention: mention.start)
    # "CST (Beijing time)" explains itself.
    for index, (first, second) in enumerate(pairwise(mentions)):
        if second.start - first.end < 3 and set() < set(second.zones) < set(first.zones):
            mentions[index] = replace(first, zones=second.zones)
        elif second.start == first.end + 1 and second.said.lower().endswith(" time"):
            # "Eastern Australia time" is not Eastern time.
            mentions[index] = replace(first, zones=distinct((*first.zones, *second.zones), now))
    return mentions


def _with_preposition(folded: str, start: int) -> int:
    return start - 3 * bool(re.search(r"\bпо $", folded[:start][-4:]))


def _offsets(folded: str) -> Iterator[Mention]:
    for pattern in (_OFFSET, _FROM_MOSCOW, _STAMP):
        for match in pattern.finditer(folded):
            minutes = int(match["minutes"] or 0) + 60 * float(f"0.{match['fraction'] or 0}")
            shift = timedelta(hours=int(match["hours"]), minutes=minutes)
            if match["sign"] in ("-", "минус", "minus"):
                shift = -shift
            if match["base"].startswith(("м", "m")):
                shift += _MOSCOW
            start = _with_preposition(folded, match.start())
            if minutes < 60 and timedelta(hours=-12) <= shift <= timedelta(hours=14):
                yield Mention(start, match.end(), "zone", (timezone(shift),))
            else:
                yield Mention(start, match.end(), "unknown")


def _identified(folded: str) -> Iterator[Mention]:
    for match in _IDENTIFIER.finditer(folded):
        if zone := by_name(match[0]):
            start = _with_preposition(folded, match.start())
            yield Mention(start, match.end(), "zone", (zone,))


def _relative(folded: str) -> Iterator[Mention]:
    for match in _RELATIVE.finditer(folded):
        # «По моему мнению» is about something else.
        if match[0].endswith(("time", "времени")) or not re.match(r" \w", folded[match.end() :]):
            kind: Kind = "own" if match["own"] else "local" if match["local"] else "unknown"
            yield Mention(*match.span(), kind)


def _named(text: str, folded: str, now: datetime) -> Iterator[Mention]:
    words = list(WORD.finditer(folded))
    for index, first in enumerate(words):
        for last in reversed(range(index, min(index + LONGEST_NAME, len(words)))):
            start, end = first.start(), words[last].end()
            name = names().get(tuple(word[0] for word in words[index : last + 1]))
            if name and not re.search(r"[\d,;!?\n]", folded[start:end]):
                word = name.capitals_only and not text[start:end].isupper()
                if not word and not _LANGUAGE.match(folded, start):
                    name, end = _in_region(name, folded, end, now)
                    yield _mention(name, text, folded, start, end)
                break


def _in_region(town: Name, folded: str, end: int, now: datetime) -> tuple[Name, int]:
    """Paris in "Paris, Texas" is another Paris. Also gives where the longer name ends."""
    listed = "|".join(regions())
    match = re.compile(rf",? ({listed})\b| \(({listed})\)").match(folded, end)
    if not match or town.abbreviation:
        return town, end
    zones = regions()[match[1] or match[2]]
    clocks = {year_of_offsets(ZoneInfo(zone), now) for zone in zones}
    if agreed := [zone for zone in town.zones if year_of_offsets(ZoneInfo(zone), now) in clocks]:
        zones = agreed
    elif re.compile(r" (?!time\b)\w").match(folded, match.end()):
        # "3pm London, Virginia will join" may be about the first London after all.
        zones = [*zones, *town.zones]
    return Name(tuple(zones)), match.end()


def _mention(name: Name, text: str, folded: str, start: int, end: int) -> Mention:
    before, after = _BEFORE.search(folded[:start][-32:]), _AFTER.match(folded, end)
    assert before
    assert after
    season = after["season"] or after["bare"]
    daylight = season.startswith(("daylight", "summer", "летн")) if season else name.daylight
    if name.abbreviation and name.doubtful:
        follows_time = re.search(
            r"(?:\d|\d ?[ap]\.?m\.?|ish|noon|midnight) ?\(?$", folded[:start][-12:]
        )
        certain = bool(follows_time) or (text[start:end].isupper() and end - start > 2)
    else:
        certain = name.abbreviation
    certain |= bool(before["time"] or after["time"] or season)
    zones = tuple(map(ZoneInfo, name.zones))
    # An offset after any other name, as in "CET+1", has no agreed meaning.
    if shifted := re.compile(r"\+\d\d?\b").match(folded, after.end()):
        return Mention(start - len(before[0]), shifted.end(), "unknown")
    return Mention(
        start - len(before[0]), after.end(), "zone" if certain else "place", zones, daylight
    )
