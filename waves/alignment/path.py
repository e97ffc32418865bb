"""The likeliest way through two texts side by side, by dynamic programming."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# How many units of the source and of the translation a link has.
Shape = tuple[int, int]
LEFT_OUT, ADDED = (1, 0), (0, 1)


class Link(NamedTuple):
    """Units of the source, and those that translate them. One of the two may be empty."""

    source: range
    target: range
    # The logarithm of how much likelier this is than that the units have nothing in common.
    score: float = 0.0

    @property
    def shape(self) -> Shape:
        return len(self.source), len(self.target)

    def moved(self, source: int, target: int) -> "Link":
        ours, theirs = self.source, self.target
        return Link(
            range(ours.start + source, ours.stop + source),
            range(theirs.start + target, theirs.stop + target),
            self.score,
        )


def best_path(
    rows: int,
    columns: int,
    evidence: Mapping[Shape, Floats],
    priors: Mapping[Shape, float],
    open_end: bool = False,
) -> list[Link]:
    """`evidence` is for a link of each shape that starts at each row and column. `priors` are
    logarithms. With `open_end`, the path stops where either text does."""
    shapes = [*evidence, LEFT_OUT, ADDED]
    best = np.empty((rows + 1, columns + 1))
    came_by = np.empty((rows + 1, columns + 1), np.int8)
    adding = priors[ADDED] * np.arange(columns + 1)
    best[0], came_by[0] = adding, len(shapes) - 1
    ways = np.full((len(shapes) - 1, columns + 1), -np.inf)
    scores = {shape: table + priors[shape] for shape, table in evidence.items()}
    for row in range(1, rows + 1):
        for way, ((ours, theirs), table) in enumerate(scores.items()):
            if ours <= row:
                np.add(best[row - ours, :-theirs], table[row - ours], out=ways[way, theirs:])
        ways[-1] = best[row - 1] + priors[LEFT_OUT]
        # An added unit builds on the same row, which a running maximum does in one step.
        direct = ways.max(axis=0) - adding
        reached = np.maximum.accumulate(direct)
        best[row] = reached + adding
        came_by[row] = np.where(reached > direct, len(shapes) - 1, ways.argmax(axis=0))

    row, column = rows, columns
    if open_end:
        ends = (int(best[:, -1].argmax()), columns), (rows, int(best[-1].argmax()))
        row, column = max(ends, key=lambda end: float(best[end]))
    links = []
    while row or column:
        ours, theirs = shapes[came_by[row, column]]
        score = float(best[row, column] - best[row - ours, column - theirs])
        links.append(Link(range(row - ours, row), range(column - theirs, column), score))
        row, column = row - ours, column - theirs
    return links[::-1]
