"""Every name of a zone, from zoneinfo, CLDR and zone_names.yaml, in every Russian case."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

import yaml
from babel import Locale
from babel.core import get_global

from orchestrator.timezones.zones import identifiers
from waves.language.folding import fold_loosely

Words = tuple[str, ...]

WORD = re.compile(r"[^\W\d_]+")
LONGEST_NAME = 4

_AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_ADJECTIVE = (
    "ий",
    "ый",
    "ое",
    "ее",
    "ая",
    "ого",
    "его",
    "ому",
    "ему",
    "ом",
    "ем",
    "им",
    "ой",
    "ую",
)
# The first ending that a word has gives its cases. Forms that do not exist do no harm, whereas
# cutting endings off would take «по делу» for Дели.
_CASES = {
    **dict.fromkeys(("ий", "ый", "ое", "ая"), _ADJECTIVE),
    "а": ("ы", "и", "е", "у", "ой", "ей"),
    "я": ("и", "е", "ю", "ей"),
    "ь": ("и", "ью", "я", "ю", "ем", "е"),
    "й": ("я", "ю", "ем", "е"),
    "ы": ("", "ам", "ами", "ах"),
    **dict.fromkeys("еиоуэю", ()),
    "": ("а", "у", "ом", "ем", "е"),
}
_KIND_OF_TIME = re.compile(r"(?: (?:Standard|Daylight|Summer))? Time$")


@dataclass(frozen=True)
class Name:
    zones: tuple[str, ...]
    abbreviation: bool = False
    # It could be something else, unless it is in capitals or follows a time.
    doubtful: bool = False
    capitals_only: bool = False
    daylight: bool | None = None


def _cases(word: str) -> list[str]:
    if not "а" <= word[-1] <= "я" or len(word) < 3:
        return [word]
    ending = next(ending for ending in _CASES if word.endswith(ending))
    return [word, *(word.removesuffix(ending) + case for case in _CASES[ending])]


def _forms(name: str) -> Iterator[Words]:
    words = WORD.findall(fold_loosely(name))
    if not 0 < len(words) <= LONGEST_NAME:
        return
    yield from product(*map(_cases, words)) if len(words) < LONGEST_NAME else [tuple(words)]
    stem = re.sub("(ск|ия|[аеиоыьюя])$", "", words[-1])
    if "а" <= words[-1][-1] <= "я" and len(stem) > 1 and not words[-1].endswith(("ий", "ое")):
        for suffix in ("ск", "ийск"):
            yield from ((*words[:-1], stem + suffix + case) for case in _ADJECTIVE)


def _published() -> Iterator[dict[str, list[str]]]:
    """Tables of names and their zones. A later table replaces the entries of an earlier one."""
    known = set(identifiers().values())
    aliases, windows = get_global("zone_aliases"), get_global("windows_zone_mapping")
    english, russian = Locale("en"), Locale("ru")
    # Windows lists the best-known zone of each kind, so those stand for their groups.
    leading = {aliases.get(zone, zone) for zone in windows.values()}

    def ranked(zones: list[str]) -> list[str]:
        return sorted(known.intersection(zones), key=lambda zone: (zone not in leading, zone))

    yield {
        name: [aliases.get(zone, zone)]
        for name, zone in windows.items()
        if not re.search(r"\d", name)
    }

    members = defaultdict(list)
    for zone, metazone in get_global("meta_zones").items():
        if zone.startswith(_AREAS):
            members[metazone].append(zone)
    yield {
        name: ranked(zones)
        for metazone, zones in members.items()
        for locale in (english, russian)
        for name in locale.meta_zones.get(metazone, {}).get("long", {}).values()
        if "врем" not in name.lower()
    }
    yield {
        locale.territories[country]: ranked(zones)
        for country, zones in get_global("territory_zones").items()
        for locale in (english, russian)
        if country in locale.territories and country.isalpha()
    }
    cities = {}
    for zone in sorted(zone for zone in known if zone.startswith(_AREAS)):
        in_russian = russian.time_zones.get(zone, {}).get("city", "").partition(",")[0]
        for city in (zone.rpartition("/")[2], in_russian):
            cities[city] = [
                zone if zone in get_global("zone_territories") else aliases.get(zone, zone)
            ]
    yield cities


def _inverted(table: dict[str, str]) -> dict[str, list[str]]:
    zones = defaultdict(list)
    for zone, listed in table.items():
        for name in listed.split(", "):
            zones[name].append(zone)
    return zones


@cache
def _own() -> dict[str, Any]:
    own: dict[str, Any] = yaml.safe_load((files(__package__) / "zone_names.yaml").read_bytes())
    return own


@cache
def regions() -> dict[str, list[str]]:
    return dict(_inverted(_own()["regions"]))


@cache
def names() -> dict[Words, Name]:
    own = _own()
    found: dict[Words, Name] = {}
    for table in (*_published(), _inverted(own["places"])):
        for name, zones in table.items():
            if zones:
                forms = _forms(_KIND_OF_TIME.sub("", name))
                found.update(dict.fromkeys(forms, Name(tuple(zones))))
    for name in own["ignored"].split(", "):
        for form in _forms(name):
            found.pop(form, None)
    seasons = dict.fromkeys(own["standard"], False) | dict.fromkeys(own["daylight"], True)
    for name, zones in _inverted(own["abbreviations"]).items():
        key = name.lower()
        entry = Name(tuple(zones), True, name.isupper(), key in own["words"], seasons.get(key))
        found.update(dict.fromkeys(_forms(name), entry))
    return found
