"""Checks of one translated segment against its source.

They catch what is worth asking for again, so their bounds are wide, and wider for a language whose
lengths have not been measured.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import regex

from config.languages import Pair
from waves.checks import remarks
from waves.checks.cut_short import is_cut_short, stops_in_mid_sentence
from waves.language.expressive import shortened, without_faces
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
from waves.language.sizes import expected_length, expected_lengths

# Multiples of the expected length. Classical prose and verse unpack to well over twice theirs.
_MEASURED_BOUNDS = (0.45, 3.0)
_NEUTRAL_BOUNDS = (0.2, 5.0)
# A language whose lengths are not known may honestly be this much shorter than expected.
_UNMEASURED_SHARE = 0.8
# Short lines vary more, so the bounds are widened by this many characters of Russian.
_SHORT_SLACK, _LONG_SLACK = 12, 60
# A source of so few letters may be drawn out to any length.
_CRY = 4
# Below this much text, a name or a numeral left as it was is no sign of anything.
_ENOUGH_TO_TELL = 20

_ADDRESS = regex.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z0-9.-]+", regex.ASCII)
_LATIN_WORDS = regex.compile(r"\b[a-z]{1,20}(?: [a-z]{1,20}){2,8}\b")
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


def check_draft(source: str, translation: str, pair: Pair, usual: float = 1.0) -> Fault | None:
    """Stricter about length. `usual` is how long the drafter's text runs, as a multiple."""
    fault = check_segment(source, translation, pair)
    source, translation = plain(source), plain(translation)
    if (fault and not fault.mild) or not has_words(translation):
        return fault
    if pair.source.measured and pair.target.measured:
        cut = is_cut_short(source, translation, pair, usual)
    else:
        cut = is_cut_short(source, translation, pair, usual * _UNMEASURED_SHARE)
    if not cut:
        return fault
    sure = stops_in_mid_sentence(source, translation, pair)
    return Fault("stops before the end of its source", not sure, "short")


@lru_cache(maxsize=1 << 13)
def faults(source: str, translation: str, pair: Pair) -> Sequence[Fault]:
    damage = _marks_fault(marks(source), marks(translation))
    source, translation = plain(source), plain(translation)
    if not has_words(translation):
        empty = count_letters(without_faces(source)) > 2 or (source and not translation)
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
    if remarks.has_elision(source, translation, pair):
        return Fault("has a note in the place of a part of its text", name="remark")
    refused = remarks.refusal(source, translation, pair)
    if remarks.is_remark(source, translation, pair):
        plausible = remarks.may_be_quoted(source, translation)
    elif refused is not False:
        plausible = refused is None
    elif remarks.may_be_remark(source, translation, pair):
        plausible = True
    else:
        return None
    return Fault("is a remark about the translation, or has one in it", plausible, "remark")


def _length_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    measured = pair.source.measured and pair.target.measured
    low, high = _MEASURED_BOUNDS if measured else _NEUTRAL_BOUNDS
    least, most = expected_lengths((shortened(source), source), pair)
    if len(translation) < least * low - _SHORT_SLACK * pair.target.length:
        return Fault("is far too short to hold all of its source", name="short")
    longest = most * high + _LONG_SLACK * pair.target.length
    if len(translation) > longest and (
        count_letters(shortened(source)) > _CRY or len(shortened(translation)) > longest
    ):
        return Fault("is far longer than its source can account for", name="long")
    return None


def _language_fault(source: str, translation: str, pair: Pair) -> Fault | None:
    foreign = tuple(script for script in pair.source.scripts if script not in pair.target.scripts)
    if foreign == pair.source.scripts and not count_strange(translation, pair.target):
        return None
    source, translation = (without_faces(_without_addresses(t)) for t in (source, translation))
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
