"""Groups the mentions of people in one Russian text. Every mention ends up in exactly one group."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp2

import regex

from waves.glossary.names import context, russian
from waves.glossary.names.confirm import Link, Question, quotation
from waves.glossary.names.groups import Groups, hosts
from waves.glossary.names.name import (
    AMBIGUOUS,
    CERTAIN,
    LIKELY,
    POSSIBLE,
    PROBABLE,
    Match,
    Name,
    Role,
)

# A mention keeps half its hold on the reader after this many characters, about two sentences.
_HALF_LIFE = 300
_SCENE = 5_000
_MOST_GUESSES = 3
_GLOSS = regex.compile(r"\s*\((?:\p{L}{2,8}\.\s*)?")


@dataclass(frozen=True)
class Group:
    name: str
    mentions: list[int]


class Document:
    def __init__(self, text: str, spans: Sequence[tuple[int, int]]) -> None:
        self._text, self._spans = text, spans
        self._mentions = [
            russian.parse(text[start:end], *context.neighbours(text, start, end))
            for start, end in spans
        ]
        self._names = [mention.name for mention in self._mentions]
        self._order = sorted(range(len(spans)), key=spans.__getitem__)

    def candidates(self) -> list[Link[int]]:
        """Pairs of mentions. Those at CERTAIN are repeats, which nobody need be asked about."""
        firsts: dict[Name, int] = {}
        for item in self._order:
            firsts.setdefault(self._names[item], item)
        items = list(firsts.values())
        fits = {
            name: {items[other]: match for other, match in found.items()}
            for name, found in zip(firsts, hosts(list(firsts)), strict=True)
        }
        links, torn = self._glosses(), {}
        for item in self._order:
            name = self._names[item]
            if sum(match.confidence >= PROBABLE for match in fits[name].values()) > 1:
                torn[item] = fits[name]
            elif item != firsts[name]:
                links.append(Link(item, firsts[name], CERTAIN, "a repeat"))
            else:
                likeliest = list(fits[name].items())[:_MOST_GUESSES]
                links += [self._link(item, host, match) for host, match in likeliest]
        return links + self._by_context(torn, links) if torn else links

    def question(self, link: Link[int]) -> Question:
        a, b = self._spans[link.a], self._spans[link.b]
        return Question(
            a=self._text[slice(*a)],
            a_quote=quotation(self._text, *a),
            b=self._text[slice(*b)],
            b_quote=quotation(self._text, *b),
        )

    def groups(self, accepted: Iterable[Link[int]]) -> list[Group]:
        return [
            Group(russian.nominative([self._mentions[item] for item in members]), members)
            for members in self._joined(accepted).members()
        ]

    def _joined(self, links: Iterable[Link[int]]) -> Groups:
        groups = Groups(self._names)
        for link in sorted(links, key=lambda link: -link.confidence):
            if groups.can_join(link.a, link.b):
                groups.join(link.a, link.b)
        return groups

    def _link(self, item: int, host: int, match: Match) -> Link[int]:
        """A given name is weak evidence for someone whom the text brings in only much later."""
        words, given = self._names[item].words, self._names[host].words[0]
        alone = len(words) == 1 and given.role == Role.GIVEN and words[0].shared(given)
        if (alone or match.tentative) and self._spans[host][0] - self._spans[item][0] > _SCENE:
            return Link(item, host, POSSIBLE, "a given name, far from the full one")
        return Link(item, host, match.confidence, match.reason)

    def _glosses(self) -> list[Link[int]]:
        """Барри Лоуенкрон (англ. Barry Lowenkron)."""
        return [
            Link(gloss, item, LIKELY, "the original spelling, in brackets")
            for item, gloss in pairwise(self._order)
            if self._names[gloss].foreign != self._names[item].foreign
            and _GLOSS.fullmatch(self._text, self._spans[item][1], self._spans[gloss][0])
        ]

    def _by_context(
        self, torn: dict[int, dict[int, Match]], settled: list[Link[int]]
    ) -> list[Link[int]]:
        """Gives each name that fits several people to the one whom the text is dwelling on."""
        people = self._joined(link for link in settled if link.confidence >= PROBABLE)
        # By person: their hold on the reader, and the mention at which it was that strong.
        holds: dict[int, tuple[float, int]] = {}
        undecided: dict[frozenset[object], int] = {}
        links = []

        def hold(host: int, item: int) -> float:
            strength, last = holds.get(people.find(host), (0.0, item))
            return strength * exp2((self._spans[last][0] - self._spans[item][0]) / _HALF_LIFE)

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
        costs = [min(map(self._mentions[item].cost, self._names[host].genders)) for host in guesses]
        return [host for host, cost in zip(guesses, costs, strict=True) if cost < min(costs) + 1]
