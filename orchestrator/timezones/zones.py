"""Zones by their formal names: Europe/Moscow, UTC or UTC+03:00."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from config.errors import InputError

_SEASONS = [timedelta(days=days) for days in (0, 91, 182, 273)]


def local_zone() -> tzinfo:
    """This machine's zone. The TZ variable overrides it."""
    try:
        return tzlocal.get_localzone()
    except (LookupError, ValueError, OSError):
        raise InputError(
            "this machine's time zone is not known: set TZ to a name such as Europe/Moscow"
        ) from None


@cache
def identifiers() -> dict[str, str]:
    """Formal names by their lower case."""
    return {name.lower(): name for name in available_timezones() if "/" in name or name == "UTC"}


def by_name(name: str) -> tzinfo | None:
    """Not for abbreviations: zoneinfo's EST, for one, never has summer time."""
    if match := re.fullmatch(r"UTC([+-](?:0\d|1[0-4]):[0-5]\d)", name):
        return datetime.strptime(match[1], "%z").tzinfo
    known = identifiers().get(name.lower())
    return ZoneInfo(known) if known else None


def offset(zone: tzinfo, moment: datetime) -> timedelta:
    return moment.astimezone(zone).utcoffset() or timedelta()


def year_of_offsets(zone: tzinfo, now: datetime) -> tuple[timedelta, ...]:
    """Equal for zones whose clocks agree in every season."""
    return tuple(offset(zone, now.astimezone(UTC) + season) for season in _SEASONS)


def distinct(zones: Iterable[tzinfo], now: datetime) -> tuple[tzinfo, ...]:
    """The first of each group of zones whose clocks agree."""
    first: dict[tuple[timedelta, ...], tzinfo] = {}
    for zone in zones:
        first.setdefault(year_of_offsets(zone, now), zone)
    return tuple(first.values())
