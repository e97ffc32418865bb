"""Puts the chapters of a file among those that a book has, which came in other files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from waves.chapters.numbering import Numbering

# A number up to this that every volume has already begins a new volume. A higher one is a slip.
EARLY = 3


@dataclass(frozen=True)
class Slot:
    key: str
    volume: int
    # From its heading or its file's name. A prologue, a side story or a notice has none.
    number: int | None


def arranged(known: Sequence[Slot], file: Sequence[tuple[str, Numbering]]) -> list[Slot]:
    """All the book's chapters, in reading order.

    The file's keep its order. A chapter that the file lacks stays behind the one that it followed,
    and the numbers decide between such chapters and new ones.
    """
    stored = {slot.key: slot for slot in known}
    given = list(_with_volumes(known, file))
    in_file = {slot.key for slot in given}
    # One that is sent to another volume is placed like a new one.
    staying = {slot.key for slot in given if stored.get(slot.key, _NOWHERE).volume == slot.volume}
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
            order += [*_merged(following[last], new), slot]
            last, new = slot.key, []
        else:
            new.append(slot)
    return _in_one_count([*order, *_merged(following[last], new)])


_NOWHERE = Slot("", -1, None)


def _with_volumes(known: Sequence[Slot], file: Sequence[tuple[str, Numbering]]) -> Iterator[Slot]:
    stored = {slot.key: slot for slot in known}
    taken: dict[int, set[int]] = defaultdict(set)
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
        volume = named if named is not None else _volume(number, above, stored.get(key), taken)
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
    """For a chapter whose heading names none. `above` is the numbered one before it in its file."""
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


def _merged(old: list[Slot], new: list[Slot]) -> list[Slot]:
    """Each keeps its own order. A new chapter with no number goes with its neighbour."""
    order: list[Slot] = []
    numbered = (slot for slot in new if slot.number is not None)
    guide, start = next(numbered, None), 0
    for slot in new:
        guide = guide if slot.number is None else slot
        end = start + _place(old[start:], guide) if guide and start < len(old) else len(old)
        order += [*old[start:end], slot]
        start = end
    return order + old[start:]


def _place(old: Sequence[Slot], slot: Slot) -> int:
    """Behind the nearest lower number, and whatever follows that and is not higher. So one heading
    with a wrong number misleads no other chapter."""
    own = slot.volume, slot.number or 0
    places = [(each.volume, -1 if each.number is None else each.number) for each in old]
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
