"""Checks of one translated segment against its source.

They catch what is worth asking for again, so their bounds are wide, and wider for a language whose
lengths have not been measured. Remarks are known only in their commonest wordings.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import regex

from config.languages import Pair, language
from waves.language.folding import fold
from waves.language.marks import marks, plain
from waves.language.scripts import (
    SPACED_LETTER,
    count_letters,
    count_own,
    count_strange,
    has_words,
    script_run,
    without_markdown,
)
from waves.language.sizes import expected_length
from waves.language.word_patterns import pattern

# Multiples of the expected length. Classical prose and verse unpack to well over twice theirs.
_MEASURED_BOUNDS = (0.45, 3.0)
_NEUTRAL_BOUNDS = (0.2, 5.0)
# Short lines vary more, so the bounds are widened by this many characters of Russian.
_SHORT_SLACK, _LONG_SLACK = 12, 60
# Below this much text, a name or a numeral left as it was is no sign of anything.
_ENOUGH_TO_TELL = 20

_ADDRESS = regex.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z0-9.-]+", regex.ASCII)
_SPEECH = regex.compile(r"^[—–«“\"「]")
_LATIN_WORDS = regex.compile(r"\b[a-z]{1,20}(?: [a-z]{1,20}){2,8}\b")
_BRACKET = regex.compile(r"[(\[（【]")
_TOKEN = regex.compile(rf"(?V1){SPACED_LETTER}+|\p{{L}}")


@dataclass(frozen=True)
class Fault:
    # Completes the sentence "Segment 3 ...". The model reads it too.
    reason: str
    # A mild fault is worth one repair, but the text is better than a gap.
    mild: bool = False
    # What it is called as a flag.
    name: str = "fault"


_MARKDOWN = Fault("has Markdown in it", mild=True, name="markup")


def check_segment(source: str, translation: str, pair: Pair) -> Fault | None:
    """The gravest fault, if there is any."""
    return min(faults(source, translation, pair), key=lambda fault: fault.mild, default=None)


@lru_cache(maxsize=1 << 13)
def faults(source: str, translation: str, pair: Pair) -> Sequence[Fault]:
    damage = _marks_fault(marks(source), marks(translation))
    source, translation = plain(source), plain(translation)
    if not has_words(translation):
        empty = count_letters(source) > 2 or (source and not translation)
        return [Fault("is empty", name="empty")] if empty else list(filter(None, [damage]))
    found = [
        _remark_fault(source, translation, pair),
        _language_fault(source, translation, pair),
        _stray_fault(source, translation, pair),
        _length_fault(source, translation, pair),
        _MARKDOWN if without_markdown(translation, source) != translation else None,
        damage,
    ]
    return list(filter(None, found))


def untranslated(source: str, translation: str, pair: Pair) -> str | None:
    """Common words of the source amid another script. The author may have meant it: no fault."""
    if pair.source.scripts != ("Latn",) or "Latn" in pair.target.scripts:
        return None
    runs = _LATIN_WORDS.findall(translation, concurrent=False)
    return next((run for run in runs if run in source), None)


def _marks_fault(given: list[str], returned: list[str]) -> Fault | None:
    """Placeholders may move with their words, but each must come back once, and pairs must nest."""
    if given == returned:
        return None
    lost, added = Counter(given) - Counter(returned), Counter(returned) - Counter(given)
    if lost:
        reason = f"has lost the markup {' '.join(list(lost)[:6])}"
    elif added:
        reason = f"has markup that its source lacks: {' '.join(list(added)[:6])}"
    elif _nested(given) and not _nested(returned):
        reason = "has its markup opened and closed in the wrong order"
    else:
        return None
    return Fault(reason, mild=True, name="markup")


def _nested(placeholders: list[str]) -> bool:
    unclosed: list[str] = []
    for mark in placeholders:
        if unclosed and mark == unclosed[-1].replace("<", "</"):
            unclosed.pop()
        elif not mark.endswith("/>"):
            unclosed.append(mark)
    return not unclosed


def _remark_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    """A refusal or a translator's note, unless the story itself is talking about such things."""
    remarks = {pair.target.remarks, language("en").remarks} - {""}
    lower = fold(translation)
    if not any(pattern(each).search(lower, concurrent=False) for each in remarks):
        return None
    if not pair.source.measured or regex.search(pair.source.topics, source, regex.I):
        return None
    # A character may say such things, and the source may have notes of its own.
    plausible = bool(_SPEECH.search(translation) or _BRACKET.search(source))
    return Fault("is a remark about the translation, or has one in it", plausible, "remark")


def _length_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    measured = pair.source.measured and pair.target.measured
    low, high = _MEASURED_BOUNDS if measured else _NEUTRAL_BOUNDS
    expected = expected_length(source, pair)
    if len(translation) < expected * low - _SHORT_SLACK * pair.target.length:
        return Fault("is far too short to hold all of its source", name="short")
    if len(translation) > expected * high + _LONG_SLACK * pair.target.length:
        return Fault("is far longer than its source can account for", name="long")
    return None


def _language_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    foreign = tuple(script for script in pair.source.scripts if script not in pair.target.scripts)
    if foreign == pair.source.scripts and not count_strange(translation, pair.target):
        return None
    source, translation = _without_addresses(source), _without_addresses(translation)
    left = Fault(f"is left in {pair.source.name}", name="script")
    if count_own(source, pair.source) <= count_strange(source, pair.source):
        # A quotation in a third language may well stay as it is.
        return None
    enough = expected_length(source, pair) / pair.target.length >= _ENOUGH_TO_TELL
    own = count_own(translation, pair.target)
    if foreign:
        leaked = script_run(foreign).findall(translation, concurrent=False)
        weight = sum(map(len, leaked)) / pair.source.length * pair.target.length
        if "Latn" in foreign:
            # Latin letters have honest uses in every script: numerals, brands, French.
            if weight > own and enough:
                return replace(left, mild=len(source) < 80)
        elif weight > own:
            return left
        elif leaked:
            return Fault(f"still has {pair.source.name} in it: {leaked[0][:20]}", True, "script")
    if enough and foreign != pair.source.scripts and _mostly_copied(source, translation):
        return replace(left, mild=len(source) < 80 and bool(pair.source.space))
    if enough and 3 * own < count_strange(translation, pair.target):
        return Fault(f"is not in {pair.target.name}", not pair.target.measured, "script")
    return None


def _without_addresses(text: str) -> str:
    may_have = "://" in text or "www." in text or "@" in text
    return _ADDRESS.sub("", text, concurrent=False) if may_have else text


def _stray_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    """Some models slip into Chinese for a word, whatever the pair."""
    han = script_run(("Hani",))
    if "Hani" in pair.source.scripts + pair.target.scripts or han.search(source, concurrent=False):
        return None
    stray = han.search(translation, concurrent=False)
    return Fault(f"has Chinese in it: {stray[0][:20]}", True, "script") if stray else None


def _mostly_copied(source: str, translation: str) -> bool:
    """For languages that share a script: whether most runs of three words came over unchanged."""

    def triples(text: str) -> set[tuple[str, str, str]]:
        words = _TOKEN.findall(fold(text), concurrent=False)
        return set(zip(words, words[1:], words[2:], strict=False))

    original = triples(source)
    return len(original) >= 3 and 10 * len(original & triples(translation)) >= 7 * len(original)
