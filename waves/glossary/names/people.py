"""Names that have been joined into people.

No two are joined if any of their names conflict in gender, given name, initial, number or a mark
such as «младший», whatever a model says. So «Иванов» cannot join «И.И. Иванов» to «П.П. Иванов».
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from waves.glossary.names.comparison import compare
from waves.language.personal_names.parts import Name


class People:
    """Union-find over names. A pair that is `exempt` never conflicts."""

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
