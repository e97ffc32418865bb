"""Whether new chapters fit into a book by their numbers."""

from collections.abc import Sequence

from waves.chapters.book_order import Slot
from waves.chapters.numbering import Numbering

# A chapter or two may be late.
_REACH = 3


def fit_by_number(book: Sequence[Slot], new: Sequence[Numbering]) -> bool:
    """None has a number that is taken, and one stands near a chapter of the book or opens its next
    volume."""
    taken = {(slot.volume, slot.number) for slot in book if slot.number is not None}
    if not taken:
        return False
    volume = last = max(taken)[0]
    places = []
    for each in new:
        volume = volume if each.volume is None else each.volume
        if each.number is not None:
            places.append((volume, each.number))
    near = (
        (volume, number + step) in taken or volume == last + 1
        for volume, number in places
        for step in range(-_REACH, _REACH + 1)
    )
    return taken.isdisjoint(places) and any(near)
