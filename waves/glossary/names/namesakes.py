"""Finds whose each name may be, without comparing all pairs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from waves.glossary.names.comparison import POSSIBLE, PROBABLE, Match, compare
from waves.glossary.names.people import People
from waves.language.personal_names.parts import Name, Role, Word

# A word that more names than this have in common says nothing about any of them.
MOST_NAMESAKES = 60


def hosts(names: Sequence[Name]) -> list[dict[int, Match]]:
    """For each name, the people whose it may be, each by the index of the name that fits it best.

    The fullest names are placed first. One that fits several people is left between them, and no
    later name is attached to it, so a bare surname never bridges two of its bearers.
    """
    index = _Index(names)
    people = People(names)
    found: list[dict[int, Match]] = [{} for _ in names]
    placed: set[int] = set()
    fullness = [name.fullness for name in names]
    order = sorted(
        range(len(names)), key=lambda i: (fullness[i], -len(names[i].genders)), reverse=True
    )
    for item in order:
        best: dict[int, tuple[int, Match]] = {}
        # A tie goes to the shortest name, so one word's cases hold together whatever else fails.
        for other in sorted(index.near(names[item]) & placed, key=lambda i: (fullness[i], i)):
            match = compare(names[item], names[other])
            if match and match.confidence:
                if match.tentative and index.has_rival(names[item]):
                    match = replace(match, confidence=POSSIBLE)
                person = people.find(other)
                if person not in best or match.confidence > best[person][1].confidence:
                    best[person] = other, match
        fits = {other: match for other, match in best.values() if people.can_join(item, other)}
        strong = {other: match for other, match in fits.items() if match.confidence >= PROBABLE}
        found[item] = strong or fits
        if len(strong) == 1:
            people.join(item, *strong)
        if len(strong) <= 1:
            placed.add(item)
    return found


class _Index:
    def __init__(self, names: Sequence[Name]) -> None:
        self._names = names
        self._bearers: dict[str, set[int]] = defaultdict(set)
        for item, name in enumerate(names):
            for word in name.words:
                for label in _labels(word, word.keys | word.answers):
                    self._bearers[label].add(item)

    def near(self, name: Name) -> set[int]:
        """A fuller name has all of this one's words, so the rarest of them is enough to ask for."""
        buckets = [self._having(w) for w in name.words if w.keys and w.role != Role.PARTICLE]
        near = min(filter(None, buckets), key=len, default=set())
        if name.words[0].role == Role.GIVEN and name.words[-1].role == Role.MIDDLE:
            near |= self._having(name.words[0])
        return near | self.near(name.pet) if name.pet else near

    def has_rival(self, name: Name) -> bool:
        others = self._having(name.words[0])
        return not others or not all(compare(name, self._names[other]) for other in others)

    def _having(self, word: Word) -> set[int]:
        buckets = [self._bearers.get(label, set()) for label in _labels(word, word.keys)]
        crowded = any(len(bucket) > MOST_NAMESAKES for bucket in buckets)
        return set() if crowded else set().union(*buckets)


def _labels(word: Word, keys: Iterable[tuple[str, str]]) -> set[str]:
    sounds = {word.sound.upper()} if len(word.sound) >= 3 else set()
    return sounds | {lemma for _, lemma in keys}
