"""Finds whose each name may be without comparing all pairs, and joins names into people."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from waves.glossary.names.name import POSSIBLE, PROBABLE, Match, Name, Role, Word, compare

# A word that more names than this have in common says nothing about any of them.
MOST_NAMESAKES = 60


class Groups:
    """Union-find over names, which never joins two groups if any of their names conflict."""

    def __init__(
        self, names: Sequence[Name], exempt: Callable[[int, int], bool] = lambda a, b: False
    ) -> None:
        self._names = names
        self._exempt = exempt
        self._parents = list(range(len(names)))
        self._genders = [name.genders for name in names]
        # A name that a group has many times is checked once.
        self._distinct = [{name: index} for index, name in enumerate(names)]

    def find(self, item: int) -> int:
        while (parent := self._parents[item]) != item:
            self._parents[item] = self._parents[parent]
            item = parent
        return item

    def can_join(self, a: int, b: int) -> bool:
        ours, theirs = self._distinct[self.find(a)], self._distinct[self.find(b)]
        return bool(self._shared_genders(a, b)) and all(
            x in theirs or compare(x, y) or self._exempt(i, j)
            for x, i in ours.items()
            for y, j in theirs.items()
        )

    def join(self, a: int, b: int) -> None:
        """Joins them, conflict or not."""
        genders = self._shared_genders(a, b)
        small, large = sorted((self.find(a), self.find(b)), key=lambda r: len(self._distinct[r]))
        if small != large:
            self._parents[small] = large
            self._distinct[large] |= self._distinct[small]
            self._genders[large] = genders or self._genders[large]

    def members(self) -> list[list[int]]:
        """Every item once, in order of first appearance."""
        by_root = defaultdict(list)
        for item in range(len(self._names)):
            by_root[self.find(item)].append(item)
        return list(by_root.values())

    def _shared_genders(self, a: int, b: int) -> frozenset[str]:
        # «Ларионова» may be either, but is a man once it has been taken for a case of «Ларионов».
        genders = self._genders[self.find(a)] & self._genders[self.find(b)]
        match = compare(self._names[a], self._names[b])
        return genders & match.genders if match else genders


def hosts(names: Sequence[Name]) -> list[dict[int, Match]]:
    """For each name, the people whose it may be, each by the index of the name that fits it best.

    The fullest names are placed first. One that fits several people is left between them, and no
    later name is attached to it, so a bare surname never bridges two of its bearers.
    """
    index = _Index(names)
    people = Groups(names)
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
