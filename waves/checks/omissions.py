"""Finds source sentences that have no counterpart in the translation.

The two sides are aligned by length, as Gale and Church did, and by the cues that they share. A
sentence is omitted if the cheapest alignment leaves it out. Costs are natural logarithms of odds.

Merging or splitting sentences costs little, so it raises no flag. The costs were chosen on the
first half of each story that benchmarks/checks.py reads, and the widths of the search on both.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from config.languages import Pair
from waves.checks.shared_words import cues
from waves.language.sentences import clauses, pieces
from waves.language.sizes import expected_length, expected_lengths

# A full stop that only one side has.
_UNMATCHED_STOP = 2.3
_OMISSION = 2.5
# Beyond that of a sentence: it is harder to be sure of a part of one, or of a few words.
_PARTIAL_OMISSION, _SLIGHT_OMISSION = 1.0, 4.0
_ADDITION = 5.0
_SHARED_CUE, _LONE_CUE = -0.9, 0.35
# Each side has been charged for the cue as a lone one.
_PAIRED_CUE = _SHARED_CUE - 2 * _LONE_CUE
# The variance of the logarithm of a length ratio: a constant, and a part that falls with length.
_VARIANCE, _VARIANCE_TIMES_LENGTH = 0.015, 1.2
# Chinese and Japanese predict length less well, and are recast more freely: they multiply the
# variance, and add to the cost of an omission.
_UNSPACED_VARIANCE, _UNSPACED_OMISSION = 1.7, 0.8
# Of a language that has not been measured, a translation is at least this part of the length.
_LEAST_UNMEASURED = 0.7
# The most that one step may take.
_MOST_CLAUSES, _MOST_PIECES = 6, 4
# How far an alignment may fall behind the best before it is given up, and how many are kept.
# The narrow search is for one paragraph. In a long one it can lose its way, so the wide one
# checks what it finds there.
_NARROW, _WIDE = (7.0, 4), (12.0, 24)
_MANY_CLAUSES, _MOST_GAPS = 16, 20
# Lengths are in characters of Russian.
_SHORTEST_CLAUSE, _SLIGHT_LENGTH, _SLIGHT_SHARE = 30, 40, 0.13

# A run of clauses or pieces: its end, its length, its cues, and the cost of taking it in one step.
_Span = tuple[int, float, int, float]
# A partial alignment: its cost, the pieces that it has used, and the runs of clauses that it omits.
_Way = tuple[float, int, tuple[tuple[int, int], ...]]


class Gap(NamedTuple):
    # Which of the sources it is in.
    at: int
    text: str


class _Clause(NamedTuple):
    at: int
    text: str
    length: float
    ends_piece: bool
    # Below this length, a loss would be slight for the clause's paragraph.
    slight: float


def gaps(
    sources: Sequence[str], translations: Sequence[str], pair: Pair, usual: float = 1.0
) -> Sequence[Gap]:
    """`usual` is how long this translator's text runs, as a multiple of the expected length."""
    # Rounded, so that a small edit of one paragraph does not have its whole chunk aligned again.
    return _gaps(tuple(sources), tuple(translations), pair, round(usual * 50) / 50)


@lru_cache(maxsize=1 << 13)
def _gaps(
    sources: tuple[str, ...], translations: tuple[str, ...], pair: Pair, usual: float
) -> Sequence[Gap]:
    theirs = [piece for text in translations for piece in pieces(text)]
    originals = [piece for text in sources for piece in pieces(text)]
    if not originals or not theirs:
        return []
    unit = pair.target.length
    actual = [len(piece) / unit for piece in theirs]
    if len(originals) == len(theirs):
        due = [length / unit for length in expected_lengths(originals, pair)]
        if _in_step(due, actual, _scale(due, actual, pair, usual)):
            return []
    ours = [clause for index, text in enumerate(sources) for clause in _cut(index, text, pair)]
    if len(ours) < 2:
        return []
    scale = _scale([clause.length for clause in ours], actual, pair, usual)
    our_cues, their_cues = cues([clause.text for clause in ours], theirs, pair)
    expected = [clause.length * scale for clause in ours]
    rows = _spans(expected, our_cues, [clause.ends_piece for clause in ours], _MOST_CLAUSES)
    columns = _spans(actual, their_cues, [True] * len(theirs), _MOST_PIECES)
    spaced = bool(pair.source.space and pair.target.space)
    omitted = _left_out(ours, rows, columns, spaced, *(_WIDE if len(sources) > 1 else _NARROW))
    if omitted and len(sources) == 1 and len(ours) > _MANY_CLAUSES:
        omitted = _left_out(ours, rows, columns, spaced, *_WIDE)
    return [
        Gap(ours[start].at, "".join(clause.text for clause in ours[start:end]).strip())
        for start, end in omitted
    ]


def _length(source: str, pair: Pair) -> float:
    return expected_length(source, pair) / pair.target.length


def _scale(due: Sequence[float], actual: Sequence[float], pair: Pair, usual: float) -> float:
    least = usual * (1 if pair.source.measured else _LEAST_UNMEASURED)
    return max(sum(actual) / sum(due), least if pair.target.measured else 0)


def _cut(index: int, text: str, pair: Pair) -> Iterator[_Clause]:
    """One sentence of Chinese often becomes several, so long ones are cut at their commas."""
    slight = min(_SLIGHT_LENGTH, _length(text, pair) * _SLIGHT_SHARE)
    for piece in pieces(text):
        length = _length(piece, pair)
        parts = clauses(piece, math.ceil(_SHORTEST_CLAUSE * len(piece) / length))
        for number, part in enumerate(parts, 1):
            yield _Clause(
                index, part, length * len(part) / len(piece), number == len(parts), slight
            )


def _in_step(due: Sequence[float], actual: Sequence[float], scale: float) -> bool:
    """Whether each sentence has one of about its length, as most have. It saves the search."""
    return all(got + 10 > 0.8 * (length * scale) for length, got in zip(due, actual, strict=True))


def _spans(
    lengths: Sequence[float], cue_sets: Sequence[int], stops: Sequence[bool], most: int
) -> list[list[_Span]]:
    """For each position, the runs that start there."""
    table: list[list[_Span]] = [[] for _ in range(len(lengths) + 1)]
    for start, row in enumerate(table):
        length, bits, inside = 0.0, 0, 0.0
        for index in range(start, min(start + most, len(lengths))):
            length += lengths[index]
            bits |= cue_sets[index]
            cost = inside + _LONE_CUE * bits.bit_count()
            if stops[index]:
                inside += _UNMATCHED_STOP
            else:
                cost += _UNMATCHED_STOP
            row.append((index + 1, length, bits, cost))
    return table


def _left_out(
    ours: Sequence[_Clause],
    rows: list[list[_Span]],
    columns: list[list[_Span]],
    spaced: bool,
    beam: float,
    most: int,
) -> Sequence[tuple[int, int]]:
    """The runs of source clauses that the cheapest alignment omits."""
    loose, doubt = (1.0, 0.0) if spaced else (_UNSPACED_VARIANCE, _UNSPACED_OMISSION)
    # For each position in the source, the ways that get there, and the cost of the cheapest.
    ways: list[list[_Way]] = [[(0.0, 0, ())], *([] for _ in ours)]
    least = [0.0, *(math.inf for _ in ours)]
    for row, spans in enumerate(rows[:-1]):
        hopeless = min(least[row : row + _MOST_CLAUSES]) + beam
        live = _promising(ways[row], columns, hopeless, most)
        ways[row].clear()
        for end, length, bits, taking in spans if live else ():
            there, best, longest = ways[end], least[end], 2 * length + 30
            limit = best + beam
            for cost, column, omitted in live:
                taken = cost + taking
                for used, other, other_bits, other_taking in columns[column]:
                    if other > longest:
                        break
                    if length >= 2.5 * other + 30:
                        continue
                    total = taken + other_taking + (bits & other_bits).bit_count() * _PAIRED_CUE
                    if total < limit and (total := total + _misfit(length, other, loose)) < limit:
                        there.append((total, used, omitted))
                        if total < best:
                            best, limit = total, total + beam
            extra = doubt + _omission(ours, row, end, length)
            for cost, column, omitted in live:
                if cost + extra < limit:
                    there.append((cost + extra, column, (*omitted, (row, end))[:_MOST_GAPS]))
            least[end] = min(best, live[0][0] + extra)
    # What is left of the translation has been added.
    return min(
        (cost + sum(_ADDITION + each[0][3] for each in columns[column:-1]), omitted)
        for cost, column, omitted in ways[-1]
    )[1]


def _promising(
    ways: list[_Way], columns: list[list[_Span]], hopeless: float, most: int
) -> list[_Way]:
    """The cheapest ways to a few places, cheapest first. A piece may be skipped as an addition."""
    ways += [
        (cost + _ADDITION + columns[column][0][3], column + 1, omitted)
        for cost, column, omitted in ways
        if cost + _ADDITION < hopeless and columns[column]
    ]
    kept: dict[int, _Way] = {}
    for way in sorted(ways):
        if way[0] > hopeless or len(kept) == most:
            break
        kept.setdefault(way[1], way)
    return list(kept.values())


def _misfit(length: float, other: float, looseness: float) -> float:
    variance = _VARIANCE + 2 * _VARIANCE_TIMES_LENGTH / (length + other)
    # Student's t with five degrees of freedom: a free rendering is rare, but not unheard of.
    return 3 * math.log1p(math.log(other / length) ** 2 / (5 * variance * looseness))


def _omission(ours: Sequence[_Clause], start: int, end: int, length: float) -> float:
    cuts = (start and not ours[start - 1].ends_piece) + (not ours[end - 1].ends_piece)
    slight = length < ours[start].slight
    return _OMISSION + (end - start) / 2 + _PARTIAL_OMISSION * cuts + _SLIGHT_OMISSION * slight
