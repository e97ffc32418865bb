"""The grouper of names, for a bank's entries and for the mentions in a text alike.

It proposes links, a model may confirm or reject them, and it joins those that stand. A text adds
one kind of evidence that a bank lacks: where each name stands in it.

A novel is harder than news. A given name goes to its only full bearer, even one who is merely
quoted, and a surname that a family shares often stays in small groups of its own.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from math import exp2
from typing import NamedTuple

from waves.glossary.names.comparison import AMBIGUOUS, CERTAIN, POSSIBLE, PROBABLE, Match
from waves.glossary.names.links import Link
from waves.glossary.names.namesakes import hosts
from waves.glossary.names.people import People
from waves.language.personal_names.parts import Name, Role

# A name that fits more people than this is a family's, and is nobody's in particular.
MOST_HOSTS = 6
# A mention keeps half its hold on the reader after this many characters, about two sentences.
_HALF_LIFE = 300
_SCENE = 5_000
_MOST_GUESSES = 3


class Place(NamedTuple):
    """Where a text has a name, and how unlikely the words around it make each gender."""

    offset: int
    gender_costs: Mapping[str, float]


class Grouper:
    """Links and groups refer to the names by their index."""

    def __init__(self, names: Sequence[Name], places: Sequence[Place] = ()) -> None:
        self._names, self._places = names, places
        self._order = sorted(range(len(names)), key=lambda i: places[i].offset if places else i)

    def links(self, known: Iterable[Link[int]] = ()) -> list[Link[int]]:
        """With those `known` in some other way. A link at CERTAIN is a repeat in a text, which
        nobody need be asked about; two entries of a bank are never taken for one unasked."""
        seen: dict[Name, int] = {}
        firsts = {
            item: seen.setdefault(self._names[item], item) if self._places else item
            for item in self._order
        }
        distinct = list(dict.fromkeys(firsts.values()))
        fits = {
            item: {distinct[host]: match for host, match in found.items()}
            for item, found in zip(distinct, hosts([self._names[i] for i in distinct]), strict=True)
        }
        links, torn = list(known), {}
        for item, first in firsts.items():
            if self._places and sum(m.confidence >= PROBABLE for m in fits[first].values()) > 1:
                torn[item] = fits[first]
            elif item != first:
                links.append(Link(item, first, CERTAIN, "a repeat"))
            else:
                links += self._to_hosts(item, fits[item])
        return links + self._by_context(torn, links) if torn else links

    def people(
        self,
        accepted: Iterable[Link[int]],
        together: Iterable[tuple[int, int]] = (),
        apart: Collection[int] = (),
        exempt: Callable[[int, int], bool] = lambda a, b: False,
    ) -> People:
        """The most confident links go first. Names that are `together` stay so, conflict or not,
        and no link joins two people who each have a name that is to be kept `apart`."""
        people = People(self._names, exempt)
        for a, b in together:
            people.join(a, b)
        fixed = set(map(people.find, apart))
        for link in sorted(accepted, key=lambda link: -link.confidence):
            roots = {people.find(link.a), people.find(link.b)}
            if not roots <= fixed and people.can_join(link.a, link.b):
                people.join(link.a, link.b)
                if roots & fixed:
                    fixed.add(people.find(link.a))
        return people

    def _to_hosts(self, item: int, fits: Mapping[int, Match]) -> Iterator[Link[int]]:
        for host, match in fits.items() if len(fits) <= MOST_HOSTS else ():
            if len(fits) > 1:
                yield Link(item, host, AMBIGUOUS, f"one of {len(fits)} whom it fits")
            elif self._is_far_ahead(item, host, match):
                yield Link(item, host, POSSIBLE, "a given name, far from the full one")
            else:
                yield Link(item, host, match.confidence, match.reason)

    def _is_far_ahead(self, item: int, host: int, match: Match) -> bool:
        """A given name is weak evidence for someone whom the text brings in only much later."""
        if not self._places or self._places[host].offset - self._places[item].offset <= _SCENE:
            return False
        words, given = self._names[item].words, self._names[host].words[0]
        alone = len(words) == 1 and given.role == Role.GIVEN and words[0].shared(given)
        return bool(alone or match.tentative)

    def _by_context(
        self, torn: dict[int, dict[int, Match]], settled: list[Link[int]]
    ) -> list[Link[int]]:
        """Gives each name that fits several people to the one whom the text is dwelling on."""
        people = self.people(link for link in settled if link.confidence >= PROBABLE)
        # By person: their hold on the reader, and the mention at which it was that strong.
        holds: dict[int, tuple[float, int]] = {}
        undecided: dict[frozenset[object], int] = {}
        links = []

        def hold(host: int, item: int) -> float:
            strength, last = holds.get(people.find(host), (0.0, item))
            distance = self._places[item].offset - self._places[last].offset
            return strength * exp2(-distance / _HALF_LIFE)

        for item in self._order:
            meant = item
            if item in torn:
                guesses = self._of_likelier_gender(item, list(torn[item]))
                meant, *others = sorted(guesses, key=lambda host: -hold(host, item))
                if others and hold(meant, item) <= 2 * hold(others[0], item):
                    guesses = [meant, *others][:_MOST_GUESSES]
                    links += [Link(item, host, AMBIGUOUS, "one of several") for host in guesses]
                    # Whoever it is, it is the same one again if none of them was named since.
                    since = frozenset(holds.get(people.find(host)) for host in guesses)
                    if None not in since and (first := undecided.setdefault(since, item)) != item:
                        links.append(Link(item, first, PROBABLE, "the same one again"))
                    continue
                links.append(Link(item, meant, PROBABLE, "the one being spoken of"))
            holds[people.find(meant)] = hold(meant, item) + 1, item
        return links

    def _of_likelier_gender(self, item: int, guesses: list[int]) -> list[int]:
        own = self._places[item].gender_costs
        costs = [min(own[gender] for gender in self._names[host].genders) for host in guesses]
        return [host for host, cost in zip(guesses, costs, strict=True) if cost < min(costs) + 1]
