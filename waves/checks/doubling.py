"""Notices a sentence that was translated on both sides of a join.

A draft is shown a little of its neighbours' source, and sometimes translates that too. Then the
end of the left text says what the start of the right one does, in another model call's words.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import islice, product
from operator import or_
from typing import NamedTuple

from config.languages import Language, Pair
from waves.checks.excerpts import quoted
from waves.checks.shared_words import meanings
from waves.language.marks import plain
from waves.language.sentences import pieces
from waves.language.sizes import expected_length
from waves.language.stems import stems

# Three sentences of carryover, each perhaps with an attribution.
_MOST_PIECES = 7
# One word said twice is an echo, so a doubled sentence of one word is not noticed. In the source,
# though, one word is enough to explain a likeness.
_FEWEST_STEMS = 2
# Shares of words in common. Two translations of a sentence differ, so a loose likeness counts too,
# where the text beside the join is longer than its source by most of the doubled part.
_ALIKE, _LOOSELY_ALIKE = 0.6, 0.35
# By this much must the texts be more alike than their sources.
_MARGIN = 0.25


def doubled(
    left_sources: Sequence[str],
    left_texts: Sequence[str],
    right_sources: Sequence[str],
    right_texts: Sequence[str],
    pair: Pair,
) -> str | None:
    """What is said twice, in a line for the editor of the seam."""
    if not (left_sources and left_texts and right_sources and right_texts):
        return None
    likeness, end, start = _overlap(left_texts, right_texts, pair.target, _FEWEST_STEMS)
    if likeness < _LOOSELY_ALIKE:
        return None
    excess = max(
        len(plain(texts[at])) - expected_length(plain(sources[at]), pair)
        for sources, texts, at in ((left_sources, left_texts, -1), (right_sources, right_texts, 0))
    )
    if likeness < _ALIKE and excess < min(len(end), len(start)) / 2:
        return None
    if likeness - _overlap(left_sources, right_sources, pair.source, 1)[0] < _MARGIN:
        return None
    return f"{quoted(end)} before the join is said again after it, as {quoted(start)}"


def _overlap(
    left: Sequence[str], right: Sequence[str], language: Language, fewest: int
) -> tuple[float, str, str]:
    """The end of the left and the start of the right that are most alike, and how alike."""
    backwards = (piece for text in left[::-1][:_MOST_PIECES] for piece in pieces(plain(text))[::-1])
    forwards = (piece for text in right[:_MOST_PIECES] for piece in pieces(plain(text)))
    tail, head = [*islice(backwards, _MOST_PIECES)][::-1], [*islice(forwards, _MOST_PIECES)]
    read = cache(lambda text: _read(text, language))

    def together(run: Sequence[str]) -> _Words:
        # Without spaces, a word may run on from one piece into the next.
        parts = [*map(read, run if language.space else ["".join(run)])]
        texts, stem_sets, bits = zip(*parts, strict=True)
        return _Words(" ".join(texts), set().union(*stem_sets), reduce(or_, bits))

    ours = [together(tail[start:]) for start in range(len(tail))]
    theirs = [together(head[: end + 1]) for end in range(len(head))]
    return max(
        (
            (end.likeness(start), end.text, start.text)
            for end, start in product(ours, theirs)
            if min(len(end.stems), len(start.stems)) >= fewest
        ),
        default=(0.0, "", ""),
    )


class _Words(NamedTuple):
    text: str
    stems: set[str]
    meanings: int

    def likeness(self, other: "_Words") -> float:
        """Dice's coefficient. Meanings are counted beside stems, so that synonyms match."""
        shared = len(self.stems & other.stems) + (self.meanings & other.meanings).bit_count() / 2
        return 2 * shared / (self._size() + other._size())

    def _size(self) -> float:
        return len(self.stems) + self.meanings.bit_count() / 2


def _read(text: str, language: Language) -> _Words:
    found = {stem for stem in stems(text, language) if len(stem) > 2 or not language.space}
    return _Words(text, found, meanings(text, language))
