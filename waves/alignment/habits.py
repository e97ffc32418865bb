"""What is assumed of a translator at first, and what a round of alignment shows of this one."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from waves.alignment.evidence import Background, Habits, Units, table, variance
from waves.alignment.path import ADDED, LEFT_OUT, Floats, Link, Shape

# The shares of the links' shapes. Most paragraphs stay as they are, and splitting is commoner than
# joining, since many languages give speech a paragraph of its own.
PARAGRAPH_SHAPES: Mapping[Shape, float] = {
    (1, 1): 0.8,
    (1, 2): 0.07,
    (2, 1): 0.05,
    (1, 3): 0.015,
    (3, 1): 0.01,
    (1, 4): 0.004,
    (4, 1): 0.003,
    (1, 5): 0.001,
    (2, 2): 0.002,
    LEFT_OUT: 0.03,
    ADDED: 0.015,
}
# Lengths that differ by more than this factor do not differ by chance.
UNEVEN = 1.3
# A cue is as likely to be carried over as not.
_CARRIED, _MOST_CARRIED = 0.5, 0.95
# How many links an assumption weighs: about one cue, and about the text as a whole.
_CUE_WEIGHT, _TEXT_WEIGHT = 5, 30
# The median of a squared misfit under Student's law with four degrees.
_MEDIAN_SQUARE = 0.55


def assumed(width: int, sizes: Iterable[tuple[Units, Units]]) -> Habits:
    """`sizes` are both texts by paragraph, and by chapter. A translator may divide either anew, so
    the usual ratio of lengths is given up only if both are far from it."""
    ratios = (np.median(theirs.lengths) / np.median(ours.lengths) for ours, theirs in sizes)
    ratio = float(np.median([1, *ratios]))
    return Habits((np.full(width, _CARRIED),) * 2, 1 if 1 / UNEVEN < ratio < UNEVEN else ratio)


def shown(
    source: Units,
    target: Units,
    backgrounds: tuple[Background, Background],
    width: int,
    links: Sequence[Link],
) -> Habits:
    """From links that have both sides."""
    ours = source.grouped([link.source for link in links])
    theirs = target.grouped([link.target for link in links])
    misfits = np.log(theirs.lengths / ours.lengths)
    middle = float(np.median(misfits))
    looseness = float(np.median((misfits - middle) ** 2 / variance(ours.lengths))) / _MEDIAN_SQUARE
    return Habits(
        (
            _carried(ours, theirs, backgrounds[1], width),
            _carried(theirs, ours, backgrounds[0], width),
        ),
        math.exp(middle),
        (looseness * len(links) + _TEXT_WEIGHT) / (len(links) + _TEXT_WEIGHT),
    )


def shape_priors(links: Sequence[Link] = ()) -> dict[Shape, float]:
    counts = Counter(link.shape for link in links)
    return {
        shape: math.log((counts[shape] + share * _TEXT_WEIGHT) / (len(links) + _TEXT_WEIGHT))
        for shape, share in PARAGRAPH_SHAPES.items()
    }


def _carried(seekers: Units, holders: Units, background: Background, width: int) -> Floats:
    """How often each cue is on the other side too, beyond what chance would give."""
    links, cues = np.nonzero(table(seekers.cues, width))
    chance = background.chance(holders.lengths[links], cues)
    hits = np.bincount(cues, table(holders.cues, width)[links, cues] - chance, width)
    tries = np.bincount(cues, 1 - chance, width)
    usual = (hits.sum() + _CARRIED * _TEXT_WEIGHT) / (tries.sum() + _TEXT_WEIGHT)
    rates: Floats = (hits + usual * _CUE_WEIGHT) / (tries + _CUE_WEIGHT)
    return rates.clip(0, _MOST_CARRIED)
