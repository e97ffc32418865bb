"""Finds, by code, the sayings and labels that recur in a book."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import nsmallest
from itertools import chain, pairwise
from typing import NamedTuple, Self

from ahocorasick_rs import AhoCorasick

from config.languages import Language
from waves.book import Chapter, Kind
from waves.language.marks import plain
from waves.language.phrases import Frame, bare, stretches
from waves.language.stems import stems

# The least length, in characters of Russian, at which recurring is more than chance. Half of it
# will do for what is said in several chapters.
_SHORTEST = {Frame.BRACKETS: 5, Frame.QUOTES: 14, Frame.NONE: 26}
_SEVERAL = 3
# A refrain of which a passage has this share of the words may be echoed in it.
_ECHO = 0.2
_MOST_EXAMPLES = 2

_Spans = Sequence[tuple[int, int]]


@dataclass
class Recurring:
    text: str
    frame: Frame
    chapters: set[str] = field(default_factory=set)
    times: int = 0
    # Where it first stands: a chapter's key, a segment's index and that segment's text.
    examples: list[tuple[str, int, str]] = field(default_factory=list)

    @property
    def shortest(self) -> float:
        often_said = self.frame is Frame.QUOTES and len(self.chapters) >= _SEVERAL
        return _SHORTEST[self.frame] / (1 + often_said)


class _Unit(NamedTuple):
    """A stretch of a segment. Those of a whole book are held at once, so it has no strings."""

    chapter: Chapter
    segment: int
    frame: Frame
    # The hash of each clause, and its start and end in turn.
    clauses: Sequence[int]
    edges: Sequence[int]

    @classmethod
    def of(cls, chapter: Chapter, segment: int, frame: Frame, spans: _Spans) -> Self:
        text = plain(chapter.segments[segment].text)
        hashes = array("q", [hash(text[start:end].lower()) for start, end in spans])
        return cls(chapter, segment, frame, hashes, array("i", chain.from_iterable(spans)))


def find_recurring(
    new: Sequence[Chapter], book: Iterable[Chapter], language: Language
) -> list[Recurring]:
    """The longest runs of clauses that the book's new chapters share with any in it, the likeliest
    refrains first. In a system's brackets, twice in one chapter is enough."""
    fresh = {chapter.key for chapter in new}
    units = [_Unit.of(*each) for each in _units(book)]
    clauses = _shared(units, fresh, lambda unit: unit.clauses)
    units = [unit for unit in units if not clauses.isdisjoint(unit.clauses)]
    # Two clauses can recur together only if each does.
    pairs = _shared(
        units, fresh, lambda unit: map(hash, filter(clauses.issuperset, pairwise(unit.clauses)))
    )

    found: dict[str, Recurring] = {}
    wording = cache(bare)
    for chapter, index, frame, hashes, edges in units:
        text = plain(chapter.segments[index].text)
        for first, last in _runs(hashes, clauses, pairs):
            phrase = text[edges[2 * first] : edges[2 * last + 1]]
            key = wording(phrase)
            entry = found.get(key) or found.setdefault(key, Recurring(phrase, frame))
            entry.frame, entry.times = max(entry.frame, frame), entry.times + 1
            if len(entry.examples) < _MOST_EXAMPLES and chapter.key not in entry.chapters:
                entry.examples.append((chapter.key, index, text))
            entry.chapters.add(chapter.key)
    kept = (
        each
        for each in found.values()
        if (each.times if each.frame is Frame.BRACKETS else len(each.chapters)) > 1
        and len(each.text) >= each.shortest * language.length
        and not fresh.isdisjoint(each.chapters)
    )
    return sorted(kept, key=lambda each: (-each.frame, -len(each.chapters) * len(each.text)))


def echoing_chapters(
    new: Sequence[Chapter],
    earlier: Sequence[str],
    passages: Iterable[tuple[str, str]],
    language: Language,
) -> list[str]:
    """The keys of the earlier chapters where phrases of the new ones first stood, those with the
    likeliest refrains first. It takes one quick look at each passage."""
    frames: dict[str, Frame] = {}
    for chapter, index, frame, spans in _units(new):
        text, least = plain(chapter.segments[index].text), _SHORTEST[frame] * language.length
        for at, (start, _) in enumerate(spans):
            ends = (e for _, e in spans[at:] if e - start >= least / (1 + (frame is Frame.QUOTES)))
            if (end := next(ends, None)) is not None:
                frames[text[start:end]] = max(frame, frames.get(text[start:end], frame))
    matcher, order = AhoCorasick(list(frames)), {key: n for n, key in enumerate(earlier)}
    holders = defaultdict(set)
    for key, text in passages if frames else ():
        for phrase in matcher.find_matches_as_strings(text, overlapping=True):
            holders[phrase].add(key)
    weights: dict[str, Counter[Frame]] = defaultdict(Counter)
    for phrase, keys in holders.items():
        for key in nsmallest(_SEVERAL - 1, keys & order.keys(), key=order.__getitem__):
            weights[key][frames[phrase]] += len(phrase)
    return sorted(weights, key=lambda k: ([-weights[k][each] for each in Frame][::-1], order[k]))


def _units(chapters: Iterable[Chapter]) -> Iterator[tuple[Chapter, int, Frame, _Spans]]:
    for chapter in chapters:
        for index, segment in enumerate(chapter.segments):
            if segment.kind != Kind.HEADING:
                for frame, spans in stretches(plain(segment.text)):
                    yield chapter, index, frame, spans


def _shared(
    units: Sequence[_Unit], fresh: Container[str], parts: Callable[[_Unit], Iterable[int]]
) -> set[int]:
    """The parts that a fresh chapter has, and that stand in another place too."""
    homes: dict[int, object] = {}
    shared = set()
    for unit in sorted(units, key=lambda unit: unit.chapter.key not in fresh):
        key = unit.chapter.key
        home = (key, unit.segment) if unit.frame is Frame.BRACKETS else key
        first_home = homes.setdefault if key in fresh else homes.get
        shared.update([part for part in parts(unit) if first_home(part, home) != home])
    return shared


def _runs(hashes: Sequence[int], clauses: set[int], pairs: set[int]) -> Iterator[tuple[int, int]]:
    first = None
    for index, clause in enumerate(hashes):
        if clause in clauses:
            first = index if first is None else first
            if hash(tuple(hashes[index : index + 2])) not in pairs:
                yield first, index
                first = None


class Refrains:
    """Finds a sheet's refrains in a passage, whatever their punctuation there."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._sources = sorted(sources)
        wordings = [bare(source) for source in self._sources]
        self._matcher = AhoCorasick(wordings)
        # Cutting a text into clauses is slow, and few texts have a refrain's longest one.
        signs = [max(wording.split("|"), key=len) for wording in wordings]
        self._signs = AhoCorasick(signs) if all(signs) else None
        self._by_stem = cache(self._index)

    def found_in(self, text: str) -> list[str]:
        """Each stands as whole clauses, and not only inside a longer refrain."""
        if not self._sources:
            return []
        text = plain(text)
        if self._signs and not self._signs.find_matches_as_indexes(text.lower()):
            return []
        matches = self._matcher.find_matches_as_indexes(bare(text), overlapping=True)
        found, reach = [], 0
        for index, _, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            if end > reach:
                found.append(self._sources[index])
                reach = end
        return list(dict.fromkeys(found))

    def echoed_in(self, text: str, language: Language) -> list[str]:
        """Those that share words with the text, the closest first: it may twist or reverse one."""
        if not self._sources:
            return []
        having, sizes = self._by_stem(language)
        known = having.keys() & stems(text, language)
        shared = Counter(chain.from_iterable(map(having.__getitem__, known)))
        shares = ((n / sizes[source], source) for source, n in shared.items())
        return [source for _, source in sorted((-n, s) for n, s in shares if n >= _ECHO)]

    def _index(self, language: Language) -> tuple[dict[str, list[str]], Counter[str]]:
        """The refrains that have each stem, and how many stems each has."""
        having = defaultdict(list)
        for source in self._sources:
            for stem in {*stems(source, language)}:
                having[stem].append(source)
        return having, Counter(chain.from_iterable(having.values()))
