"""Predicts lengths and token counts from characters, without a tokenizer."""

import math
import re
from collections.abc import Iterable

from config.knobs import Fertility
from config.languages import Language, Pair, language
from waves.language.scripts import count_cjk

# Latin words inside a Chinese text weigh what English does, and the other way round.
_STRAY_CJK = language("zh")
_STRAY_OTHER = language("en")
_LATIN_RUN = re.compile("[0-9A-Za-z][ -~]*")
_WIDE_RUN = re.compile("[\u2e80-\uffff]+")


def _by_class(source: Language) -> tuple[Language, Language]:
    """The languages whose figures apply to a text's CJK characters, and to its others."""
    if source.space:
        return _STRAY_CJK, source
    return (source if source.measured else _STRAY_CJK), _STRAY_OTHER


def _weigh(text: str, per_cjk: float, per_other: float) -> float:
    cjk = count_cjk(text)
    return cjk * per_cjk + (len(text) - cjk) * per_other


def _expansion(pair: Pair) -> tuple[float, float]:
    cjk, other = _by_class(pair.source)
    return pair.target.length / cjk.length, pair.target.length / other.length


def expected_length(text: str, pair: Pair) -> float:
    """Characters in a typical translation of the text."""
    return _expected(text, pair, *_expansion(pair))


def expected_lengths(texts: Iterable[str], pair: Pair) -> list[float]:
    per_cjk, per_other = _expansion(pair)
    return [_expected(text, pair, per_cjk, per_other) for text in texts]


def _expected(text: str, pair: Pair, per_cjk: float, per_other: float) -> float:
    length = _weigh(text, per_cjk, per_other)
    if "Hang" in pair.source.scripts:
        # A syllable says twice what a letter does, so a status window's "HP: 100" does not grow.
        latin = sum(map(len, _LATIN_RUN.findall(text)))
        length -= latin * (per_other - pair.target.length / _STRAY_OTHER.length)
    return length


def output_tokens(text: str, pair: Pair, fertility: Fertility | None = None) -> int:
    """Tokens in a typical translation of the text."""
    if fertility:
        return math.ceil(_weigh(text, fertility.cjk_char, fertility.other_char))
    return math.ceil(expected_length(text, pair) * pair.target.tokens)


def usual_fertility(pair: Pair) -> Fertility:
    """What `output_tokens` goes by when it is given none."""
    cjk, other = (round(ratio * pair.target.tokens, 3) for ratio in _expansion(pair))
    return Fertility(cjk_char=cjk, other_char=other)


def own_tokens(text: str, written_in: Language) -> int:
    """Tokens in the text itself."""
    cjk, other = _by_class(written_in)
    return math.ceil(_weigh(text, cjk.tokens, other.tokens))


def rough_tokens(text: str) -> float:
    """Tokens in a text of any mix of languages, such as a request."""
    plain, cjk = len(text.encode("ascii", "ignore")), count_cjk(text)
    others = len(text) - plain - cjk
    return plain * _STRAY_OTHER.tokens + cjk * _STRAY_CJK.tokens + others * Language.tokens


def columns(line: str) -> int:
    """Its width on the page, where a CJK character takes two."""
    return len(line) + sum(map(len, _WIDE_RUN.findall(line)))
