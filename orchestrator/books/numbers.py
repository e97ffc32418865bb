"""Chapters by the numbers in their headings: 300, 300-302, 300-, and 2:1-5 for volume 2."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from config.errors import InputError

_RANGE = re.compile(r"\s*(?:(\d{1,9})\s*:\s*)?(\d{1,9})\s*(?:([-–])\s*(\d{0,9})\s*)?")
_MOST_RANGES = 6


class Numbered(Protocol):
    @property
    def volume(self) -> int: ...

    @property
    def number(self) -> int | None: ...


Chapter = TypeVar("Chapter", bound=Numbered)


def select(chapters: Sequence[Chapter], selection: str | None) -> list[Chapter]:
    """In reading order. A range takes in the chapters with no number that stand inside it."""
    if selection is None:
        return list(chapters)
    chosen: set[int] = set()
    for part in selection.split(","):
        match = _RANGE.fullmatch(part)
        if not match or (match[4] and int(match[4]) < int(match[2])):
            raise InputError(f"--numbers {selection!r} is not like 300, 300-302, 300- or 2:1-5")
        first = int(match[2])
        last = int(match[4] or 10**9) if match[3] else first
        found: list[int] = []
        between: list[int] | None = None
        for index, each in enumerate(chapters):
            if each.number is None:
                between = between if between is None else [*between, index]
            elif first <= each.number <= last and int(match[1] or each.volume) == each.volume:
                same = found and chapters[found[-1]].volume == each.volume
                found += [*(between or [] if same else []), index]
                between = []
            else:
                between = None
        if not found:
            raise InputError(f"the book has no chapter {part.strip()}: it has {ranges(chapters)}")
        chosen.update(found, between or [] if match[3] and not match[4] else [])
    return [chapters[index] for index in sorted(chosen)]


def restarts(chapters: Iterable[Numbered]) -> bool:
    """Whether a number alone can mean chapters of several volumes."""
    places = {(each.volume, each.number) for each in chapters if each.number is not None}
    return len({number for _, number in places}) < len(places)


def name(chapter: Numbered, with_volume: bool) -> str:
    """As --numbers takes it."""
    if chapter.number is None:
        return ""
    return f"{chapter.volume}:{chapter.number}" if with_volume else str(chapter.number)


def labels(chapters: Sequence[Numbered]) -> list[str]:
    """A different one for each: its `name`, or with no number of its own, how far it stands after
    the last that has one, as in 12+1."""
    with_volume, found, seen = restarts(chapters), [], set()
    last, after = "0", 0
    for each in chapters:
        if (own := name(each, with_volume)) and own not in seen:
            seen.add(own)
            last, after = own, 0
        else:
            after += 1
        found.append(f"{last}+{after}" if after else last)
    return found


def ranges(chapters: Sequence[Numbered], with_volumes: bool | None = None) -> str:
    """Such as "1-20, 300-302"."""
    with_volumes = restarts(chapters) if with_volumes is None else with_volumes
    runs: list[tuple[Numbered, int]] = []
    for each in chapters:
        if each.number is None:
            continue
        same = runs and (not with_volumes or runs[-1][0].volume == each.volume)
        if same and each.number - runs[-1][1] in (0, 1):
            runs[-1] = runs[-1][0], each.number
        else:
            runs.append((each, each.number))
    shown = [name(a, with_volumes) + f"-{last}" * (last != a.number) for a, last in runs]
    if len(shown) > _MOST_RANGES:
        shown[_MOST_RANGES - 2 : -2] = ["…"]
    return ", ".join(shown) or "no numbered chapters"
