"""Gives a reworded text the placeholders that the old one had."""

from difflib import SequenceMatcher
from itertools import accumulate

import regex

from waves.language.marks import MARK, plain
from waves.language.scripts import SPACED_LETTER

_TOKEN = regex.compile(rf"(?V1){SPACED_LETTER}+|(?s:.)")


def with_marks_of(old: str, new: str) -> str:
    """Each stays by its words. Markup on words that were replaced takes in the new ones."""
    if not MARK.search(old):
        return new
    stretches = _stretches(plain(old), new)
    pieces, done, hidden = [], 0, 0
    for mark in MARK.finditer(old):
        opens = "/" not in mark[0]
        place = max(done, _new_place(mark.start() - hidden, opens, stretches, len(new)))
        pieces += [new[done:place], mark[0]]
        done, hidden = place, hidden + len(mark[0])
    return "".join([*pieces, new[done:]])


def _stretches(old: str, new: str) -> list[tuple[bool, range, range]]:
    """Whether each is the same in both texts, and where it is in each."""
    sides = _TOKEN.findall(old), _TOKEN.findall(new)
    before, after = (list(accumulate(map(len, side), initial=0)) for side in sides)
    return [
        (tag == "equal", range(before[i], before[j]), range(after[k], after[m]))
        for tag, i, j, k, m in SequenceMatcher(str.isspace, *sides, autojunk=False).get_opcodes()
    ]


def _new_place(
    place: int, opens: bool, stretches: list[tuple[bool, range, range]], end: int
) -> int:
    """An opening mark goes with the character after it, and any other with the one before."""
    for same, old, new in stretches:
        if (place if opens else place - 1) in old:
            return new.start + place - old.start if same else new.start if opens else new.stop
    return end if place else 0
