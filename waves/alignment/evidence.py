"""How strongly lengths, cues and punctuation say that some units translate others.

A unit is a paragraph or a chapter. All evidence is the logarithm of a ratio: how likely a thing is
in a translation, to how likely it is anywhere in the book. So its kinds simply add up.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from waves.alignment.path import Floats, Shape

Integers = NDArray[np.int64]
# Translators abridge and explain, so lengths follow Student's law, with this many degrees.
_DEGREES = 4
# The variance of the logarithm of a translation's length: in any text, and for each character.
_LEAST_VARIANCE, _VARIANCE_A_CHARACTER = 0.01, 2.0
# How often a translation begins or ends as its source does.
_SAME_EDGE = 0.7


@dataclass(frozen=True)
class Units:
    """One text. A unit's cues are the bits of an integer."""

    # In characters of the translation: for the source, as many as are expected.
    lengths: Floats
    cues: Sequence[int]
    # A row for each unit: the kinds of its beginning and of its end.
    edges: Integers

    def __len__(self) -> int:
        return len(self.cues)

    def part(self, span: range) -> "Units":
        cut = slice(span.start, span.stop)
        return Units(self.lengths[cut], self.cues[cut], self.edges[cut])

    def grouped(self, spans: Sequence[range]) -> "Units":
        return Units(
            np.array([self.lengths[span.start : span.stop].sum() for span in spans]),
            [union(self.cues[span.start : span.stop]) for span in spans],
            np.zeros((len(spans), 2), np.int64),
        )


class Background:
    """What any unit of a text is like."""

    def __init__(self, units: Units, width: int) -> None:
        holders = table(units.cues, width).sum(axis=0)
        # For each character. It is a rate of first mentions, so it allows for saturation.
        self._rates = -np.log1p(-(holders + 0.5) / (len(units) + 1)) / units.lengths.mean()
        logs = np.log(units.lengths)
        self._mean, self._variance = logs.mean(), (logs.var() * len(logs) + 1) / (len(logs) + 1)
        # How common each kind of beginning is, and each kind of end.
        self.edges = [(np.bincount(kinds) + 1) / (len(units) + 2) for kinds in units.edges.T]

    def chance(self, lengths: Floats, cues: Integers) -> Floats:
        """That each text, of this length, has its cue."""
        return np.asarray(-np.expm1(-lengths * self._rates[cues]))

    def density(self, lengths: Floats) -> Floats:
        return _student(np.log(lengths) - self._mean, self._variance) - np.log(lengths)


@dataclass(frozen=True)
class Habits:
    """How this translator works."""

    # For each cue: how often the translation has it if the source does, and the other way round.
    carried: tuple[Floats, Floats]
    # The length of the translation and its variance, as multiples of the usual.
    ratio: float = 1.0
    looseness: float = 1.0


def evidence(
    source: Units,
    target: Units,
    backgrounds: tuple[Background, Background],
    habits: Habits,
    shapes: Iterable[Shape],
) -> dict[Shape, Floats]:
    """For the link of each shape that starts at each unit of the source and of the translation."""
    shapes = [(a, b) for a, b in shapes if 0 < a <= len(source) and 0 < b <= len(target)]
    width = len(habits.carried[0])
    ours, theirs = table(source.cues, width), table(target.cues, width)
    forth = _found(ours, theirs, target.lengths, backgrounds[1], habits.carried[0])
    back = _found(theirs, ours, source.lengths, backgrounds[0], habits.carried[1])
    opening, closing = (
        np.log1p(_SAME_EDGE * ((source.edges[:, [n]] == kinds) / shares[kinds] - 1))
        for n, (kinds, shares) in enumerate(zip(target.edges.T, backgrounds[1].edges, strict=True))
    )
    unrelated = backgrounds[1].density(target.lengths)
    found = {}
    for a, b in shapes:
        expected, actual = _sums(source.lengths, a)[:, None], _sums(target.lengths, b)
        misfit = np.log(actual) - np.log(expected * habits.ratio)
        # The whole has about the expected length, and may be divided anywhere.
        related = _student(misfit, variance(expected) * habits.looseness) - b * np.log(actual)
        found[a, b] = (
            related
            + (math.lgamma(b) - _sums(unrelated, b))
            # A cue that both have is seen from both sides.
            + (_sums(forth(b), a) + _sums(back(a), b).T) / 2
            + opening[: len(expected), : len(actual)]
            + closing[a - 1 :, b - 1 :]
        )
    return found


def variance(lengths: Floats) -> Floats:
    return _LEAST_VARIANCE + _VARIANCE_A_CHARACTER / lengths


def union(cues: Iterable[int]) -> int:
    return reduce(or_, cues, 0)


def table(cues: Sequence[int], width: int) -> NDArray[np.uint8]:
    """A row for each unit, and a column for each cue."""
    size = width // 8 + 1
    packed = np.frombuffer(b"".join(each.to_bytes(size, "little") for each in cues), np.uint8)
    return np.unpackbits(packed.reshape(-1, size), axis=1, count=width, bitorder="little")


def _found(
    seekers: NDArray[np.uint8],
    holders: NDArray[np.uint8],
    lengths: Floats,
    background: Background,
    carried: Floats,
) -> Callable[[int], Floats]:
    """For a size: what the cues of each seeker say of each run of so many holders."""
    all_missed = (seekers * np.log1p(-carried)).sum(axis=1, keepdims=True)
    shared = np.flatnonzero(seekers.any(axis=0) & holders.any(axis=0))
    sought, held = seekers[:, shared].astype(float), holders[:, shared]
    odds = carried / (1 - carried)

    @cache
    def of_runs(size: int) -> Floats:
        runs, columns = np.nonzero(_sums(held, size))
        cues, gains = shared[columns], np.zeros((len(shared), len(held) - size + 1))
        chance = background.chance(_sums(lengths, size)[runs], cues)
        gains[columns, runs] = np.log1p(odds[cues] / chance)
        return np.asarray(all_missed + sought @ gains)

    return of_runs


def _sums(values: NDArray[Any], size: int) -> Floats:
    """Of each run of `size` rows."""
    runs = len(values) - size + 1
    return reduce(np.add, (values[start : start + runs] for start in range(size)))


def _student(misfit: Floats, variance: Floats | float) -> Floats:
    peak = math.lgamma((_DEGREES + 1) / 2) - math.lgamma(_DEGREES / 2)
    spread = _DEGREES * variance
    return peak - np.log(np.pi * spread) / 2 - (_DEGREES + 1) / 2 * np.log1p(misfit**2 / spread)
