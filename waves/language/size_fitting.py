"""Fits the output tokens per source character to translations whose tokens were counted."""

from collections.abc import Sequence
from dataclasses import dataclass

from config.errors import InputError
from config.knobs import Fertility
from config.languages import Pair
from waves.language.scripts import count_cjk
from waves.language.sizes import output_tokens, usual_fertility

# A class of characters with a smaller share of the text keeps its usual figure: there is too
# little of it to fit.
_LEAST_SHARE = 0.05
# The error is judged over runs of this many tokens, since chunks are what it matters for.
_RUN = 1000

# A source text, and the tokens in its translation.
Sample = tuple[str, int]


@dataclass(frozen=True)
class Fit:
    fertility: Fertility
    samples: int
    # The mean relative error of a predicted size, with the fitted figures and with the usual ones.
    error: float
    usual_error: float


def fit(samples: Sequence[Sample], pair: Pair) -> Fit:
    usual = usual_fertility(pair)
    rows = [(cjk := count_cjk(text), len(text) - cjk, tokens) for text, tokens in samples]
    cjk_char, other_char = _solve(rows, usual)
    if not all(0.001 <= figure <= 10 for figure in (cjk_char, other_char)):
        raise InputError("the lengths are too far apart for these texts to be translations")
    fitted = Fertility(cjk_char=round(cjk_char, 3), other_char=round(other_char, 3))
    return Fit(fitted, len(samples), _error(samples, pair, fitted), _error(samples, pair, usual))


def _solve(rows: Sequence[tuple[int, int, int]], usual: Fertility) -> tuple[float, float]:
    """Least squares through the origin. Each row is weighed by its length's inverse, which makes
    the predicted total the true one."""

    def dot(one: int, other: int) -> float:
        return sum(row[one] * row[other] / (row[0] + row[1]) for row in rows)

    cjk, other, tokens = map(sum, zip(*rows, strict=True))
    determinant = dot(0, 0) * dot(1, 1) - dot(0, 1) ** 2
    if min(cjk, other) >= _LEAST_SHARE * (cjk + other) and determinant > 1e-6 * cjk * other:
        cjk_char = (dot(0, 2) * dot(1, 1) - dot(1, 2) * dot(0, 1)) / determinant
        other_char = (dot(1, 2) * dot(0, 0) - dot(0, 2) * dot(0, 1)) / determinant
        if min(cjk_char, other_char) >= 0.001:
            return cjk_char, other_char
    if cjk > other:
        return (tokens - other * usual.other_char) / cjk, usual.other_char
    return usual.cjk_char, (tokens - cjk * usual.cjk_char) / other


def _error(samples: Sequence[Sample], pair: Pair, fertility: Fertility) -> float:
    runs: list[list[Sample]] = [[]]
    size = 0
    for sample in samples:
        if size >= _RUN:
            runs.append([])
            size = 0
        runs[-1].append(sample)
        size += sample[1]
    missed = sum(
        abs(
            output_tokens("".join(text for text, _ in run), pair, fertility)
            - sum(n for _, n in run)
        )
        for run in runs
    )
    return missed / sum(tokens for _, tokens in samples)
