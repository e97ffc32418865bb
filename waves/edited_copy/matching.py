"""Pairs the paragraphs of a text with those of an edited copy, which may be joined or split."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

import regex

from waves.edited_copy.lines import letters
from waves.language.folding import fold
from waves.language.scripts import SPACED_LETTER

_WORD = regex.compile(rf"(?V1){SPACED_LETTER}+|\w")
# Two paragraphs belong together if they share this much of the shorter one.
_SHARED = 0.4
# With more words than this, the commonest are left out of the search, which is quadratic.
_MOST_WORDS = 2000


class Match(NamedTuple):
    """One of the two may be empty."""

    old: range
    new: range
    # They have words in common, and not only their place.
    alike: bool = True


def match(old: Sequence[str], new: Sequence[str]) -> list[Match]:
    """Every paragraph of both is in one match, in order."""
    whole = Match(range(len(old)), range(len(new)))
    same = sorted(_same([*map(letters, old)], [*map(letters, new)], whole), key=_order)
    alike = [each for gap in _between(same, whole) for each in _alike(old, new, gap)]
    found = sorted([*same, *alike], key=_order)
    return sorted(
        [*found, *(m for gap in _between(found, whole) for m in _by_place(gap))], key=_order
    )


def _order(each: Match) -> tuple[int, int]:
    return each.old.start, each.new.start


def _one(old: int, new: int, alike: bool = True) -> Match:
    return Match(range(old, old + 1), range(new, new + 1), alike)


def _between(found: Sequence[Match], whole: Match) -> Iterator[Match]:
    ends = _one(whole.old.start - 1, whole.new.start - 1), _one(whole.old.stop, whole.new.stop)
    for above, below in pairwise([ends[0], *found, ends[1]]):
        gap = Match(range(above.old.stop, below.old.start), range(above.new.stop, below.new.start))
        if gap.old or gap.new:
            yield gap


def _same(old: Sequence[str], new: Sequence[str], within: Match) -> Iterator[Match]:
    """Patience diff: what is equal at the edges, or else what each side has only once."""
    found: list[Match] = []
    for step in (1, -1):
        rest = within.old[len(found) :][::step], within.new[len(found) :][::step]
        for i, j in zip(*rest, strict=False):
            if old[i] != new[j]:
                break
            found.append(_one(i, j))
    if not found:
        ours, theirs = _single(old, within.old), _single(new, within.new)
        found = _rising([(i, theirs[key]) for key, i in ours.items() if key in theirs])
    yield from found
    for gap in _between(sorted(found, key=_order), within) if found else ():
        yield from _same(old, new, gap)


def _single(keys: Sequence[str], within: range) -> dict[str, int]:
    counts = Counter(keys[index] for index in within)
    return {keys[index]: index for index in within if counts[keys[index]] == 1}


def _rising(pairs: Sequence[tuple[int, int]]) -> list[Match]:
    """The most of them that are in the same order on both sides."""
    ends: list[tuple[int, int]] = []
    before = {}
    for pair in pairs:
        length = bisect(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    found, last = [], ends[-1] if ends else None
    while last:
        found.append(_one(*last))
        last = before[last]
    return found


def _alike(old: Sequence[str], new: Sequence[str], gap: Match) -> list[Match]:
    ours, theirs = _words(old, gap.old), _words(new, gap.new)
    before, after = ([word for _, word in side] for side in (ours, theirs))
    shared: Counter[tuple[int, int]] = Counter()
    matcher = SequenceMatcher(None, before, after, autojunk=len(theirs) > _MOST_WORDS)
    for first, second, size in matcher.get_matching_blocks():
        for (i, word), (j, _) in zip(
            ours[first : first + size], theirs[second : second + size], strict=True
        ):
            shared[i, j] += len(word)
    found: list[Match] = []
    for (i, j), amount in shared.items():
        if amount < _SHARED * min(len(letters(old[i])), len(letters(new[j]))):
            continue
        above = found.pop() if found and (i in found[-1].old or j in found[-1].new) else _one(i, j)
        found.append(Match(range(above.old.start, i + 1), range(above.new.start, j + 1)))
    return found


def _words(texts: Sequence[str], within: range) -> list[tuple[int, str]]:
    return [(index, word) for index in within for word in _WORD.findall(fold(texts[index]))]


def _by_place(gap: Match) -> Iterator[Match]:
    """They are paired from the text above them, or at the very top from the text below."""
    count = min(len(gap.old), len(gap.new))
    at_top = gap.old.start == gap.new.start == 0
    old, new = (side[len(side) - count :] if at_top else side[:count] for side in gap[:2])
    paired = [_one(i, j, alike=False) for i, j in zip(old, new, strict=True)]
    yield from paired
    yield from (rest._replace(alike=False) for rest in _between(paired, gap))
