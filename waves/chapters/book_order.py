"""Puts the chapters of a file among those that a book has, which came in other files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from waves.chapters.numbering import Numbering
from waves.chapters.parts import are_parts, part

# A number up to this that every volume has already begins a new volume. A higher one is a slip.
EARLY = 3


@dataclass(frozen=True)
class Slot:
    key: str
    volume: int
    # From its heading or its file's name. A prologue, a side story or a notice has none.
    number: int | None


def arranged(
    known: Sequence[Slot], file: Sequence[tuple[str, Numbering]], titles: Mapping[str, str]
) -> list[Slot]:
    """All the book's chapters, in reading order. `titles` has each one's, by its key.

    The file's keep its order. A chapter that the file lacks stays behind the one that it followed,
    and the numbers decide between such chapters and new ones.
    """
    stored = {slot.key: slot for slot in known}
    given = list(_parts_in_order(_with_volumes(known, file, titles), titles))
    in_file = {slot.key for slot in given}
    # One that is sent to another volume, or gets another number, is placed like a new one.
    staying = {
        slot.key
        for slot in given
        if (before := stored.get(slot.key))
        and before.volume == slot.volume
        and before.number in (None, slot.number)
    }
    following: dict[str | None, list[Slot]] = defaultdict(list)
    last = None
    for slot in known:
        if slot.key in staying:
            last = slot.key
        elif slot.key not in in_file:
            following[last].append(slot)

    order: list[Slot] = []
    new: list[Slot] = []
    last = None
    for slot in given:
        if slot.key in staying:
            order += [*_merged(following[last], new, titles), slot]
            last, new = slot.key, []
        else:
            new.append(slot)
    return _in_one_count([*order, *_merged(following[last], new, titles)])


def _parts_in_order(file: Iterable[Slot], titles: Mapping[str, str]) -> Iterator[Slot]:
    """The names of files sort 上, 下, 中."""
    for (_, number), group in groupby(file, lambda slot: (slot.volume, slot.number)):
        first, *rest = same = list(group)
        if number and rest and all(are_parts(titles[first.key], titles[s.key]) for s in rest):
            same.sort(key=lambda slot: part(titles[slot.key]).place)
        yield from same


def _with_volumes(
    known: Sequence[Slot], file: Sequence[tuple[str, Numbering]], titles: Mapping[str, str]
) -> Iterator[Slot]:
    stored = {slot.key: slot for slot in known}
    taken: dict[int, set[int]] = defaultdict(set)
    last_with = {slot.number: slot for slot in known}
    for slot in known:
        taken[slot.volume] |= {slot.number} - {None}  # type: ignore[arg-type]
    # A volume that is named holds until the next numbered chapter, and for that one.
    named: int | None = None
    above: Slot | None = None
    waiting: list[str] = []
    for key, (volume, number) in file:
        named = named if volume is None else volume
        if number is None and key in stored:
            number = stored[key].number
        if number is None:
            if above and named is None:
                yield Slot(key, above.volume, None)
            else:
                waiting.append(key)
            continue
        beside = stored.get(key)
        if not beside and number in last_with:
            namesake = last_with[number]
            beside = namesake if are_parts(titles[namesake.key], titles[key]) else None
        volume = named if named is not None else _volume(number, above, beside, taken)
        taken[volume].add(number)
        yield from (Slot(each, volume, None) for each in waiting)
        yield (above := Slot(key, volume, number))
        named, waiting = None, []
    for key in waiting:
        usual = stored[key].volume if key in stored else known[-1].volume if known else 1
        yield Slot(key, usual if named is None else named, None)


def _volume(
    number: int, above: Slot | None, stored: Slot | None, taken: dict[int, set[int]]
) -> int:
    """For a chapter whose heading names none. `above` is the numbered one before it in its file,
    and `stored` is the chapter itself, or another part of it."""
    step = number - above.number if above and above.number is not None else None
    if above and step in (0, 1):
        return above.volume
    if stored:
        return stored.volume
    restarts = step is not None and step < 0 and number <= 1
    free = [
        (min((abs(number - each) for each in numbers), default=0), -volume)
        for volume, numbers in taken.items()
        if number not in numbers and not (restarts and above and volume <= above.volume)
    ]
    if free:
        return -min(free)[1]
    last = max(taken, default=0)
    return last + 1 if number <= EARLY or not last else above.volume if above else last


def _merged(old: list[Slot], new: list[Slot], titles: Mapping[str, str]) -> list[Slot]:
    """Each keeps its own order. A new chapter with no number goes with its neighbour."""
    order: list[Slot] = []
    numbered = (slot for slot in new if slot.number is not None)
    guide, start = next(numbered, None), 0
    for slot in new:
        guide = guide if slot.number is None else slot
        end = start + _place(old[start:], guide, titles) if guide and start < len(old) else len(old)
        order += [*old[start:end], slot]
        start = end
    return order + old[start:]


def _place(old: Sequence[Slot], slot: Slot, titles: Mapping[str, str]) -> int:
    """Behind the nearest lower number, and whatever follows that and is not higher. So one heading
    with a wrong number misleads no other chapter."""
    own = slot.volume, slot.number or 0
    places = [(each.volume, -1 if each.number is None else each.number) for each in old]
    title = titles[slot.key]
    if parts := [
        at
        for at, place in enumerate(places)
        if place == own and are_parts(titles[old[at].key], title)
    ]:
        later = (at for at in parts if part(titles[old[at].key]).place > part(title).place)
        return next(later, parts[-1] + 1)
    lower = [(place, at) for at, place in enumerate(places) if place <= own and place[1] >= 0]
    if lower and max(lower)[0] == own and old[-1].volume == slot.volume:
        # The author has used a number again. It was posted later, wherever its namesake stands.
        return len(old)
    start = max(lower)[1] + 1 if lower else 0
    return next((at for at in range(start, len(old)) if places[at] > own), len(old))


def _in_one_count(order: list[Slot]) -> list[Slot]:
    """A book may be begun in mid-volume, which then counts as its first. When a later heading
    names volume 5 and the count goes on, the chapters above it were in volume 4."""
    second = next((at for at, slot in enumerate(order) if slot.volume != 1), 0)
    numbers = [slot.number for slot in order[:second] if slot.number is not None]
    if not numbers or numbers[0] <= EARLY or order[second].volume <= 2:
        return order
    return [replace(s, volume=order[second].volume - 1) for s in order[:second]] + order[second:]
