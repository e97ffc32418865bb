"""Everything that code can hold against a translation. A flag is a place to look, not a verdict.

A wrong word of the right length passes every check: only the fidelity pass looks for that.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

from config.languages import Pair
from waves.checks.cut_short import stops_in_mid_sentence
from waves.checks.excerpts import quoted
from waves.checks.gates import faults, untranslated
from waves.checks.lost_names import lost_names, terms_in
from waves.checks.lost_negation import Negation, lost_negation, negations, negatives
from waves.checks.lost_numbers import Number, invented, missing, numbers
from waves.checks.omissions import Gap, gaps
from waves.checks.repetition import loop
from waves.checks.shared_words import unrelated
from waves.glossary.bank import Term
from waves.glossary.regendered import is_present
from waves.glossary.short_forms import is_shortened
from waves.language.expressive import shortened
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.language.sentences import pieces
from waves.language.sizes import expected_length, expected_lengths

# In characters of Russian. Added to both lengths, since a little text says little of its ratio.
_PADDING, _CHUNK_PADDING = 40, 300
_SHORT, _LONG = 0.66, 1.9
# What follows from text that has moved to the next paragraph.
_OF_SIZE = {"short", "long", "sentences", "unfinished", "unrelated"}
# A paragraph is checked for the editor's hints and again for the report, mostly unchanged.
_REMEMBERED = 1 << 13


@dataclass(frozen=True)
class Flag:
    name: str
    detail: str
    # Which of the sources it is about.
    index: int = 0


def check_pair(source: str, translation: str, pair: Pair, terms: Sequence[Term] = ()) -> list[Flag]:
    return check_chunk([source], [translation], pair, terms)


def check_chunk(
    sources: Sequence[str],
    translations: Sequence[str],
    pair: Pair,
    terms: Sequence[Term] = (),
    verse: Collection[int] = (),
    refrains: Sequence[str] = (),
    *,
    missing_terms: bool = True,
) -> list[Flag]:
    """What a source says may stand anywhere in the translations, which may be more or fewer.

    `verse` has the indexes of the sources that are verse. The wording of terms and refrains is
    settled, so a negation inside one may go. Without `missing_terms`, no term is looked for.
    """
    if not sources:
        return []
    chunk = _Chunk([*map(plain, sources)], [*map(plain, translations)], pair)
    if not chunk.in_step:
        sources, translations = [" ".join(sources)], [" ".join(translations)]
    sought = terms if missing_terms else ()
    flags = [
        Flag(name, detail, index)
        for index, (source, translation) in enumerate(zip(sources, translations, strict=True))
        for name, detail in _whole(source, translation, pair).faults(chunk.usual(index)).items()
        if not (name in _OF_SIZE and chunk.has_moved(index))
    ]
    settled = [*refrains, *(term.source for term in terms)]
    # Of a text that is not a translation at all, the lost details are no news.
    void = {flag.index for flag in flags if flag.name == "empty"}
    flags += [
        Flag("omission", f"nothing seems to translate {quoted(gap.text)}", gap.at)
        for gap in chunk.omissions()
    ]
    flags += [
        Flag(name, detail, index)
        for index in range(len(chunk.sources))
        if index not in void
        for name, detail in chunk.lost_atoms(index, settled, sought, not terms, index in verse)
    ]
    return sorted(flags, key=lambda flag: flag.index)


class _Whole(NamedTuple):
    """What is wrong with the translation of a paragraph as a whole, by the flag's name."""

    gates: dict[str, str]
    oddities: dict[str, str]
    # The expected length, the actual one and their padding, where they can be compared.
    lengths: tuple[float, int, float] | None = None

    def faults(self, usual: float) -> dict[str, str]:
        """Only the verdict on its length depends on the paragraphs around."""
        found = dict(self.gates)
        if self.lengths:
            expected, length, padding = self.lengths
            expected *= usual
            ratio = (length + padding) / (expected + padding)
            if not _SHORT <= ratio <= _LONG:
                detail = f"the text has {length / expected:.0%} of the usual length"
                found.setdefault("short" if ratio < 1 else "long", detail)
        return found | self.oddities


@lru_cache(maxsize=_REMEMBERED)
def _whole(source: str, translation: str, pair: Pair) -> _Whole:
    gates = {each.name: f"the text {each.reason}" for each in faults(source, translation, pair)}
    source, translation = plain(source), plain(translation)
    if not has_words(source) or not has_words(translation):
        return _Whole(gates, {})
    oddities = {k: v for k, v in _oddities(source, translation, pair).items() if k not in gates}
    if "script" in gates or "script" in oddities:
        oddities.pop("unrelated", None)
    if not (pair.source.measured and pair.target.measured):
        return _Whole(gates, oddities)
    expected, length = expected_length(shortened(source), pair), len(shortened(translation))
    return _Whole(gates, oddities, (expected, length, _PADDING * pair.target.length))


def _oddities(source: str, translation: str, pair: Pair) -> dict[str, str]:
    found = {}
    ours, theirs = len(pieces(source)), len(pieces(translation))
    if ours > 3 * theirs + 1 or theirs > 4 * ours + 3:
        found["sentences"] = f"the count of sentences goes from {ours} to {theirs}"
    if stops_in_mid_sentence(source, translation, pair):
        found["unfinished"] = "the text stops in mid-sentence"
    if left := untranslated(source, translation, pair):
        found["script"] = f"{quoted(left)} is left in {pair.source.name}"
    if repeated := loop(source, translation):
        found["repetition"] = f"{quoted(repeated)} comes over and over"
    if unrelated(source, translation, pair):
        found["unrelated"] = "the text shares hardly a word's meaning with its source"
    return found


@lru_cache(maxsize=_REMEMBERED)
def _atoms(
    source: str, text: str, pair: Pair
) -> tuple[list[Number], Number | None, Negation | None]:
    """The numbers that the text lacks, one that it adds, and a negation that it lacks."""
    firm = [number for number in numbers(source, pair.source) if number.firm]
    lost = missing(firm, text, pair.target)
    return lost, invented(source, text, pair), lost_negation(source, text, pair)


class _Chunk:
    def __init__(self, sources: list[str], translations: list[str], pair: Pair) -> None:
        self.sources, self.translations, self.pair = sources, translations, pair
        self.in_step = len(sources) == len(translations)
        self._source, self._text = "\n".join(sources), "\n".join(translations)
        self._expected = expected_lengths(sources, pair)
        self._all_expected = sum(self._expected)

    def usual(self, index: int) -> float:
        """How long the other paragraphs run: classical prose unpacks to more than modern."""
        if not self.in_step:
            return 1.0
        padding = _CHUNK_PADDING * self.pair.target.length
        actual = len(self._text) - len(self.translations[index])
        return (actual + padding) / (self._all_expected - self._expected[index] + padding)

    def has_moved(self, index: int) -> bool:
        """Whether a neighbour has most of the length that this paragraph lacks, or the reverse."""

        def excess(at: int) -> float:
            return len(self.translations[at]) - self._expected[at] * self.usual(index)

        return any(
            excess(other) * excess(index) < -(excess(index) ** 2) / 2
            for other in self._neighbours(index)
        )

    def omissions(self) -> Iterator[Gap]:
        if not self.in_step:
            yield from gaps(self.sources, self.translations, self.pair)
            return
        for index, (source, text) in enumerate(zip(self.sources, self.translations, strict=True)):
            found = gaps([source], [text], self.pair, self.usual(index))
            if found and self._neighbours(index):
                around = slice(max(index - 1, 0), index + 2)
                wider = self.sources[around], self.translations[around]
                found = found if gaps(*wider, self.pair, self.usual(index)) else []
            yield from (Gap(index, gap.text) for gap in found)

    def lost_atoms(
        self, index: int, settled: Sequence[str], terms: Sequence[Term], names: bool, verse: bool
    ) -> Iterator[tuple[str, str]]:
        source, pair = self.sources[index], self.pair
        text = self.translations[index] if self.in_step else self._text
        lost, added, denied = _atoms(source, text, pair)
        lost = lost and missing(lost, self._text, pair.target)
        if not self.in_step:
            added = None if index else invented(self._source, self._text, pair)
        if lost:
            yield "number", f"the source's number {quoted(lost[0].text)} is missing"
        elif added and missing([added], self._source, pair.source):
            yield "number", f"the number {quoted(added.text)} is not in the source"
        written = [term for term in terms if term.source in source]
        absent = [term for term in written if not is_present(term, text, pair.target)]
        places = self.translations if self.in_step else ()
        for term in filter(absent.__contains__, terms_in(source, written)) if absent else ():
            if term.may_be_a_syllable or any(is_present(term, t, pair.target) for t in places):
                continue
            if term.is_chosen or not (verse or is_shortened(term, text, pair.target)):
                yield "term", f"{term.source} should be “{term.target}”, which is missing"
        if names and lost_names(source, text, pair):
            for name in lost_names(source, self._text, pair):
                yield "name", f"the name {quoted(name)} is missing"
        if denied:
            free = reduce(lambda rest, phrase: rest.replace(phrase, "…"), settled, source)
            denied = lost_negation(free, text, pair)
        if denied and not self._denies_nearby(index):
            yield "negation", f"the source's negation in {quoted(denied.text)} is missing"

    def _denies_nearby(self, index: int) -> bool:
        """Any chunk has some negation, so only a neighbour's spare one can stand in."""
        return any(
            len(negations(self.translations[other], self.pair.target))
            > negatives(self.sources[other], self.pair.source)
            for other in self._neighbours(index)
        )

    def _neighbours(self, index: int) -> list[int]:
        return [at for at in (index - 1, index + 1) if self.in_step and 0 <= at < len(self.sources)]
