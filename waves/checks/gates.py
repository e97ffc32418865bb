"""Checks of one translated segment against its source."""

from dataclasses import dataclass

import regex

from config.languages import Pair, language
from waves.text.scripts import (
    SPACED_LETTER,
    count_letters,
    count_own,
    has_words,
    script_run,
    without_markdown,
)
from waves.text.sizes import expected_length

# Multiples of the expected length. Classical prose and verse unpack to well over twice theirs.
_MEASURED_BOUNDS = (0.45, 3.0)
_NEUTRAL_BOUNDS = (0.2, 5.0)
# Short lines vary more, so the bounds are widened by this many characters of Russian.
_SHORT_SLACK, _LONG_SLACK = 12, 60
# Below this much text, a name or a numeral left as it was is no sign of anything.
_ENOUGH_TO_TELL = 20

_ADDRESS = regex.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z0-9.-]+", regex.ASCII)
_SPEECH = regex.compile(r"^[—–«“\"「]")
_BRACKET = regex.compile(r"[(\[（【]")
_TOKEN = regex.compile(rf"(?V1){SPACED_LETTER}+|\p{{L}}")


@dataclass(frozen=True)
class Fault:
    # Completes the sentence "Segment 3 ...". The model reads it too.
    reason: str
    # A mild fault is worth one repair, but the text is better than a gap.
    mild: bool = False


_MARKDOWN = Fault("has Markdown in it", mild=True)


def check_segment(source: str, translation: str, pair: Pair) -> Fault | None:
    """The gravest fault, if there is any."""
    if not has_words(translation):
        return Fault("is empty") if count_letters(source) > 2 or not translation else None
    faults = [
        _remark_fault(source, translation, pair),
        _language_fault(_ADDRESS.sub("", source), _ADDRESS.sub("", translation), pair),
        _length_fault(source, translation, pair),
        _MARKDOWN if without_markdown(translation, source) != translation else None,
    ]
    return min(filter(None, faults), key=lambda fault: fault.mild, default=None)


def _remark_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    """A refusal or a translator's note, unless the story itself is talking about such things."""
    remarks = {pair.target.remarks, language("en").remarks} - {""}
    if not any(regex.search(each, translation, regex.I, concurrent=False) for each in remarks):
        return None
    if not pair.source.measured or regex.search(pair.source.topics, source, regex.I):
        return None
    # A character may say such things, and the source may have notes of its own.
    plausible = bool(_SPEECH.search(translation) or _BRACKET.search(source))
    return Fault("is a remark about the translation, or has one in it", mild=plausible)


def _length_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    measured = pair.source.measured and pair.target.measured
    low, high = _MEASURED_BOUNDS if measured else _NEUTRAL_BOUNDS
    expected = expected_length(source, pair)
    if len(translation) < expected * low - _SHORT_SLACK * pair.target.length:
        return Fault("is far too short to hold all of its source")
    if len(translation) > expected * high + _LONG_SLACK * pair.target.length:
        return Fault("is far longer than its source can account for")
    return None


def _language_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    left = Fault(f"is left in {pair.source.name}")
    if 2 * count_own(source, pair.source) <= count_letters(source):
        # A quotation in a third language may well stay as it is.
        return None
    enough = expected_length(source, pair) / pair.target.length >= _ENOUGH_TO_TELL
    foreign = tuple(script for script in pair.source.scripts if script not in pair.target.scripts)
    if foreign:
        leaked = script_run(foreign).findall(translation)
        weight = sum(map(len, leaked)) / pair.source.length
        own = count_own(translation, pair.target) / pair.target.length
        if "Latn" in foreign:
            # Latin letters have honest uses in every script: numerals, brands, French.
            if weight > own and enough:
                return Fault(left.reason, mild=len(source) < 80)
        elif weight > own:
            return left
        elif leaked:
            return Fault(f"still has {pair.source.name} in it: {leaked[0][:20]}", mild=True)
    if enough and foreign != pair.source.scripts and _mostly_copied(source, translation):
        return Fault(left.reason, mild=len(source) < 80 and bool(pair.source.space))
    if enough and 4 * count_own(translation, pair.target) < count_letters(translation):
        return Fault(f"is not in {pair.target.name}", mild=not pair.target.measured)
    return None


def _mostly_copied(source: str, translation: str) -> bool:
    """For languages that share a script: whether most runs of three words came over unchanged."""

    def triples(text: str) -> set[tuple[str, str, str]]:
        words = _TOKEN.findall(text.casefold())
        return set(zip(words, words[1:], words[2:], strict=False))

    original = triples(source)
    return len(original) >= 3 and 10 * len(original & triples(translation)) >= 7 * len(original)
