"""Notices translations that sit under the number of a neighbouring segment.

A model that merges two segments and splits a later one returns the right count, and each line
may be plausible alone. But over the lines between, the lengths follow the neighbours' sources.

It sees nothing where the lines are all of a length.
"""

import math
from collections.abc import Sequence

# Spread of the log of a translation's length around its prediction.
_SPREAD = 0.2
# Added to both lengths, since a word more or less says little about a short line.
_PADDING = 20
# One freely translated line can add no more than this to the evidence.
_MOST_PER_LINE = 9.0
# A false alarm costs one repair; a miss leaves lines under the wrong numbers.
_ENOUGH_EVIDENCE = 12.0


def shifted(expected: Sequence[float], actual: Sequence[int]) -> range:
    """The indexes of a stretch that fits much better one place off, with a line to each side."""
    if len(actual) < 3:
        return range(0)
    scale = sum(actual) / sum(expected)

    def misfit(line: int, source: int) -> float:
        ratio = (actual[line] + _PADDING) / (expected[source] * scale + _PADDING)
        return min((math.log(ratio) / _SPREAD) ** 2, _MOST_PER_LINE)

    best, found = _ENOUGH_EVIDENCE, range(0)
    for offset in (-1, 1):
        start = max(-offset, 0)
        evidence = 0.0
        for line in range(start, len(actual) - max(offset, 0)):
            evidence += misfit(line, line) - misfit(line, line + offset)
            if evidence <= 0:
                start, evidence = line + 1, 0.0
            elif evidence > best:
                best, found = evidence, range(max(start - 1, 0), min(line + 2, len(actual)))
    return found
