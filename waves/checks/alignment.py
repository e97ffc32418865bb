"""Finds source sentences that have no counterpart in the translation.

The two sides are aligned by length, as Gale and Church did, and by the cues that they share. A
sentence is omitted if the cheapest alignment leaves it out. Costs are natural logarithms of odds.
"""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from config.languages import Pair
from waves.checks.cues import cues
from waves.checks.pieces import clauses, pieces
from waves.text.sizes import expected_length

# A full stop that only one side has.
_UNMATCHED_STOP = 2.3
_OMISSION = 2.5
# Beyond that of a sentence: it is harder to be sure of a part of one, or of a few words.
_PARTIAL_OMISSION, _SLIGHT_OMISSION = 1.0, 4.0
_ADDITION = 5.0
_SHARED_CUE, _LONE_CUE = -0.9, 0.35
# The variance of the logarithm of a length ratio: a constant, and a part that falls with length.
_VARIANCE, _VARIANCE_TIMES_LENGTH = 0.015, 1.2
# Chinese and Japanese predict length less well, and are recast more freely: they multiply the
# variance, and add to the cost of an omission.
_UNSPACED_VARIANCE, _UNSPACED_OMISSION = 1.7, 0.8
# Of a language that has not been measured, a translation is at least this part of the length.
_LEAST_UNMEASURED = 0.7
# How far an alignment may stray from the diagonal, and the most that one step may take.
_BAND, _MOST_CLAUSES, _MOST_PIECES = 6, 6, 4
# An alignment that has fallen this far behind is given up.
_BEAM = 9.0
_MOST_GAPS = 20
# Lengths are in characters of Russian.
_SHORTEST_CLAUSE, _SLIGHT_LENGTH, _SLIGHT_SHARE = 30, 40, 0.13


@dataclass(frozen=True)
class Gap:
    # Which of the sources it is in.
    index: int
    text: str


@dataclass(frozen=True)
class _Clause:
    index: int
    text: str
    length: float
    ends_piece: bool
    # Below this length, a loss would be slight for the clause's paragraph.
    slight: float


@dataclass(frozen=True)
class _Span:
    end: int
    length: float
    cues: int
    # Of taking all of it in one step.
    cost: float


def gaps(
    sources: Sequence[str], translations: Sequence[str], pair: Pair, usual: float = 1.0
) -> list[Gap]:
    """`usual` is how long this translator's text runs, as a multiple of the expected length."""
    ours = [clause for index, text in enumerate(sources) for clause in _cut(index, text, pair)]
    theirs = [piece for text in translations for piece in pieces(text)]
    if len(ours) < 2 or not theirs:
        return []
    actual = [len(piece) / pair.target.length for piece in theirs]
    scale = sum(actual) / sum(clause.length for clause in ours)
    if pair.target.measured:
        scale = max(scale, usual * (1 if pair.source.measured else _LEAST_UNMEASURED))
    if _in_step(ours, actual, scale):
        return []
    our_cues, their_cues = cues([clause.text for clause in ours], theirs, pair)
    expected = [clause.length * scale for clause in ours]
    rows = _spans(expected, our_cues, [clause.ends_piece for clause in ours], _MOST_CLAUSES)
    columns = _spans(actual, their_cues, [True] * len(theirs), _MOST_PIECES)
    spaced = bool(pair.source.space and pair.target.space)
    return [
        Gap(ours[start].index, "".join(clause.text for clause in ours[start:end]).strip())
        for start, end in _left_out(ours, rows, columns, spaced)
    ]


def _cut(index: int, text: str, pair: Pair) -> Iterator[_Clause]:
    """One sentence of Chinese often becomes several, so long ones are cut at their commas."""
    whole = expected_length(text, pair) / pair.target.length
    slight = min(_SLIGHT_LENGTH, whole * _SLIGHT_SHARE)
    for piece in pieces(text):
        length = expected_length(piece, pair) / pair.target.length
        parts = clauses(piece, math.ceil(_SHORTEST_CLAUSE * len(piece) / length))
        for number, part in enumerate(parts, 1):
            yield _Clause(
                index, part, length * len(part) / len(piece), number == len(parts), slight
            )


def _in_step(ours: Sequence[_Clause], actual: Sequence[float], scale: float) -> bool:
    """Whether each sentence has one of about its length, as most have. It saves the search."""
    expected = [0.0]
    for clause in ours:
        expected[-1] += clause.length * scale
        if clause.ends_piece:
            expected.append(0.0)
    return len(expected) - 1 == len(actual) and all(
        got + 10 > 0.8 * due for due, got in zip(expected, actual, strict=False)
    )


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
            cost = inside + _LONE_CUE * bits.bit_count() + _UNMATCHED_STOP * (not stops[index])
            row.append(_Span(index + 1, length, bits, cost))
            inside += _UNMATCHED_STOP * stops[index]
    return table


def _left_out(
    ours: Sequence[_Clause], rows: list[list[_Span]], columns: list[list[_Span]], spaced: bool
) -> list[tuple[int, int]]:
    """The runs of source clauses that the cheapest alignment omits."""
    # For each pair of positions, the least cost of getting there, and what that way omits.
    best: list[dict[int, tuple[float, tuple[tuple[int, int], ...]]]] = [{} for _ in rows]
    best[0][0] = (0.0, ())
    looseness, doubt = (1.0, 0.0) if spaced else (_UNSPACED_VARIANCE, _UNSPACED_OMISSION)

    def reach(row: int, column: int, cost: float, omitted: tuple[tuple[int, int], ...]) -> None:
        if column not in best[row] or cost < best[row][column][0]:
            best[row][column] = (cost, omitted)

    for row, band in enumerate(_bands(rows, columns)):
        omissions = [(span.end, doubt + _omission(ours, row, span)) for span in rows[row]]
        hopeless = min(cost for cost, _ in best[row].values()) + _BEAM
        for column in band:
            if column not in best[row]:
                continue
            cost, omitted = best[row][column]
            # These two steps alone reach the end from anywhere, so they are always taken.
            for end, extra in omissions:
                reach(end, column, cost + extra, (*omitted, (row, end))[:_MOST_GAPS])
            for added in columns[column][:1]:
                reach(row, added.end, cost + _ADDITION + added.cost, omitted)
            if cost > hopeless:
                continue
            for span in rows[row]:
                for other in columns[column]:
                    if other.length > 2 * span.length + 30:
                        break
                    if span.length < 2.5 * other.length + 30:
                        reach(span.end, other.end, cost + _match(span, other, looseness), omitted)
    return list(best[-1][len(columns) - 1][1])


def _bands(rows: list[list[_Span]], columns: list[list[_Span]]) -> Iterator[range]:
    """For each source position, the positions in the translation that are worth trying."""
    ours, theirs = ([0.0, *accumulate(row[0].length for row in t[:-1])] for t in (rows, columns))
    middles = [bisect(theirs, length * theirs[-1] / ours[-1]) for length in ours]
    for middle, following in zip(middles, [*middles[1:], len(columns)], strict=True):
        yield range(max(middle - _BAND, 0), min(following + _BAND, len(columns)))


def _match(span: _Span, other: _Span, looseness: float) -> float:
    variance = _VARIANCE + 2 * _VARIANCE_TIMES_LENGTH / (span.length + other.length)
    surprise = math.log(other.length / span.length) ** 2 / (variance * looseness)
    shared = (span.cues & other.cues).bit_count()
    # Student's t with five degrees of freedom: a free rendering is rare, but not unheard of.
    misfit = 3 * math.log1p(surprise / 5)
    return span.cost + other.cost + misfit + shared * (_SHARED_CUE - 2 * _LONE_CUE)


def _omission(ours: Sequence[_Clause], start: int, span: _Span) -> float:
    cuts = (start and not ours[start - 1].ends_piece) + (not ours[span.end - 1].ends_piece)
    slight = span.length < ours[start].slight
    return _OMISSION + (span.end - start) / 2 + _PARTIAL_OMISSION * cuts + _SLIGHT_OMISSION * slight
