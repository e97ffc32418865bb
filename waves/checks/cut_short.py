"""Notices a translation that stops before its source does."""

from config.languages import Pair
from waves.checks.omissions import gaps
from waves.checks.shared_words import meanings
from waves.language.expressive import shortened
from waves.language.sentences import breaks_off, is_finished
from waves.language.sizes import expected_length

# Shares of the usual length: too little by itself, and too little beside another sign.
_HALF, _SHORT = 0.55, 0.75
# Too little if the source's second half has left no trace, or no more than this share of one.
_SHORTER, _TRACE = 0.7, 0.25
# In characters of Russian. Added to both lengths, since a short line says little of its ratio.
_PADDING = 20
# The least share of the source that an omission at its end must take.
_TAIL = 0.35
_SCRIPTS_WITHOUT_STOPS = {"Thai", "Laoo", "Tibt"}


def stops_in_mid_sentence(source: str, text: str, pair: Pair) -> bool:
    """By itself it proves little: people, too, forget a full stop."""
    has_stops = _SCRIPTS_WITHOUT_STOPS.isdisjoint(pair.target.scripts)
    lacks_speech = text.endswith((":", "：")) and source.endswith(tuple('”」』»"'))
    return lacks_speech or (has_stops and breaks_off(text) and is_finished(source))


def fullness(source: str, text: str, pair: Pair, usual: float = 1.0) -> float:
    """`usual` is how long this translator's text runs, as a multiple of the expected length."""
    padding = _PADDING * pair.target.length
    return (len(text) + padding) / (expected_length(shortened(source), pair) * usual + padding)


def is_cut_short(source: str, text: str, pair: Pair, usual: float = 1.0) -> bool:
    share = fullness(source, text, pair, usual)
    if share >= _SHORT:
        return False
    if share < _HALF or stops_in_mid_sentence(source, text, pair):
        return True
    if share < _SHORTER and _lacks_second_half(source, text, pair):
        return True
    lost = [gap.text for gap in gaps([source], [text], pair, usual)]
    return bool(lost) and source.endswith(lost[-1]) and len("".join(lost)) >= _TAIL * len(source)


def _lacks_second_half(source: str, text: str, pair: Pair) -> bool:
    """By everyday meanings, which serve where a line has too few sentences to align."""
    middle = len(source) // 2
    late = meanings(source[middle:], pair.source) & ~meanings(source[:middle], pair.source)
    found = meanings(text, pair.target)
    due = late.bit_count()
    return bool(found) and due > 1 and (late & found).bit_count() <= _TRACE * due
