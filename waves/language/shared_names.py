"""Whether two texts are about the same people and things, with no model and no glossary."""

import math
from collections import Counter
from collections.abc import Iterable

from config.languages import Language
from config.words.narrative import narrative
from waves.language.marks import plain

Names = Counter[str]

# With fewer mentions than this on either side, nothing can be told.
_LEAST_MENTIONS = 12
# Of the cosine. See `benchmarks/guards.py`.
_ALIKE = 0.08
_OF_THE_CAST = 0.25
_FOREMOST = 10


def recurring_names(texts: Iterable[str], language: Language) -> Names:
    """The pieces of likely names that come more than once, with their counts."""
    pieces = narrative(language.code).name_pieces
    counts = Counter(pieces.findall(plain("\n".join(texts)), overlapped=True, concurrent=False))
    return Counter({piece: count for piece, count in counts.items() if count > 1})


def share_names(ours: Names, theirs: Names) -> bool | None:
    """None if either text has too few to tell."""
    if min(ours.total(), theirs.total()) < _LEAST_MENTIONS:
        return None
    common = sum(count * theirs[piece] for piece, count in ours.items())
    return common >= _ALIKE * math.hypot(*ours.values()) * math.hypot(*theirs.values())


def is_about(names: Names, cast: Iterable[str]) -> bool:
    """Whether these people have a good part of a text's foremost names."""
    everyone, foremost = "\n".join(cast), dict(names.most_common(_FOREMOST))
    theirs = sum(count for piece, count in foremost.items() if piece in everyone)
    return theirs >= _OF_THE_CAST * sum(foremost.values())
