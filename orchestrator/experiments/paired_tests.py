"""Student's t on paired differences by chapter.

Sentences and traps of one chapter share their translator's luck, so the chapter is the unit.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from scipy.special import stdtr, stdtrit

from orchestrator.experiments.measures import Rate

ALPHA, POWER = 0.05, 0.8


@dataclass(frozen=True)
class Paired:
    anchor: float
    arm: float
    # The arm's gain in each chapter. Above zero is better, whichever way the measure runs.
    gains: tuple[float, ...]
    # The standard error of their mean.
    error: float

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    @property
    def p(self) -> float:
        return 2 * min(self.p_above(0), self.p_below(0))

    def p_above(self, bound: float) -> float:
        """Small if the true gain is above the bound."""
        return float(stdtr(len(self.gains) - 1, (bound - self.gain) / self.error))

    def p_below(self, bound: float) -> float:
        return float(stdtr(len(self.gains) - 1, (self.gain - bound) / self.error))

    @property
    def interval(self) -> tuple[float, float]:
        reach = self._quantile(1 - ALPHA / 2) * self.error
        return self.gain - reach, self.gain + reach

    def detectable(self, tests: int = 1) -> float:
        """The smallest true gain that would be found four times in five, in one of `tests`."""
        return (self._quantile(1 - ALPHA / tests / 2) + self._quantile(POWER)) * self.error

    def _quantile(self, share: float) -> float:
        return float(stdtrit(len(self.gains) - 1, share))


def paired(anchor: Mapping[int, Rate], arm: Mapping[int, Rate], sign: int) -> Paired | None:
    """Over the chapters that both have. None if there are not two."""
    both = [(anchor[n], arm[n]) for n in anchor if n in arm and anchor[n].out_of and arm[n].out_of]
    if len(both) < 2:
        return None
    gains = tuple(sign * (ours.value - theirs.value) for theirs, ours in both)
    # Chapters that happen to agree exactly prove no certainty. The error is at least what one
    # trap or flag more would have made it.
    least = 1 / sum(theirs.out_of for theirs, _ in both)
    error = max(stdev(gains) / math.sqrt(len(gains)), least)
    before, after = (fmean(rate.value for rate in side) for side in zip(*both, strict=True))
    return Paired(before, after, gains, error)


def holm(ps: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is the level of one test."""
    adjusted, highest = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        adjusted[index] = highest = min(max(highest, ps[index] * (len(ps) - rank)), 1.0)
    return adjusted
