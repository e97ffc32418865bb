"""Finds, by code, the sayings and labels that recur in a book."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import nsmallest
from itertools import pairwise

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


def find_recurring(
    new: Sequence[Chapter], book: Iterable[Chapter], language: Language
) -> list[Recurring]:
    """The longest runs of clauses that the new chapters share with any in the book, the likeliest
    refrains first. In a system's brackets, twice in one chapter is enough."""
    chapters = list(book)
    wanted = {hash(gram) for _, _, _, clauses, _ in _units(new) for gram in _grams(clauses)}
    homes: dict[int, object] = {}
    recurs: set[int] = set()
    for chapter, index, frame, clauses, _ in _units(chapters):
        home = (chapter.key, index) if frame is Frame.BRACKETS else chapter.key
        for gram in wanted.intersection(map(hash, _grams(clauses))):
            if homes.setdefault(gram, home) != home:
                recurs.add(gram)

    found: dict[str, Recurring] = {}
    for chapter, index, frame, clauses, spans in _units(chapters):
        text = plain(chapter.segments[index].text)
        for first, last in _runs(clauses, recurs):
            phrase = text[spans[first][0] : spans[last][1]]
            entry = found.setdefault(bare(phrase), Recurring(phrase, frame))
            entry.frame, entry.times = max(entry.frame, frame), entry.times + 1
            if len(entry.examples) < _MOST_EXAMPLES and chapter.key not in entry.chapters:
                entry.examples.append((chapter.key, index, text))
            entry.chapters.add(chapter.key)
    fresh = {chapter.key for chapter in new}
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
    for chapter, index, frame, _, spans in _units(new):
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


def _units(
    chapters: Iterable[Chapter],
) -> Iterator[tuple[Chapter, int, Frame, list[str], Sequence[tuple[int, int]]]]:
    for chapter in chapters:
        for index, segment in enumerate(chapter.segments):
            text = plain(segment.text)
            for frame, spans in stretches(text) if segment.kind != Kind.HEADING else ():
                yield chapter, index, frame, [text[a:b].lower() for a, b in spans], spans


def _grams(clauses: Sequence[str]) -> list[object]:
    return [*clauses, *pairwise(clauses)]


def _runs(clauses: Sequence[str], recurs: set[int]) -> Iterator[tuple[int, int]]:
    first = None
    for index, clause in enumerate(clauses):
        if hash(clause) in recurs:
            first = index if first is None else first
            if hash(tuple(clauses[index : index + 2])) not in recurs:
                yield first, index
                first = None


class Refrains:
    """Finds a sheet's refrains in a passage, whatever their punctuation there."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._sources = sorted(sources)
        self._matcher = AhoCorasick([bare(source) for source in self._sources])
        self._by_stem = cache(self._index)

    def found_in(self, text: str) -> list[str]:
        """Each stands as whole clauses, and not only inside a longer refrain."""
        if not self._sources:
            return []
        matches = self._matcher.find_matches_as_indexes(bare(plain(text)), overlapping=True)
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
        having = self._by_stem(language)
        shared = Counter(s for stem in {*stems(text, language)} for s in having.get(stem, ()))
        shares = {source: n / len({*stems(source, language)}) for source, n in shared.items()}
        return sorted((s for s in shares if shares[s] >= _ECHO), key=lambda s: (-shares[s], s))

    def _index(self, language: Language) -> dict[str, list[str]]:
        having = defaultdict(list)
        for source in self._sources:
            for stem in {*stems(source, language)}:
                having[stem].append(source)
        return having
