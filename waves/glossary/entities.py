"""Links the bank's aliases into entities: 陆沉舟, 沉舟 and 陆师兄 are one man."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from config.languages import Pair
from waves.glossary.bank import APPROVED, Term
from waves.glossary.names.comparison import AMBIGUOUS, POSSIBLE
from waves.glossary.names.grouper import MOST_HOSTS, Grouper
from waves.glossary.names.links import Link
from waves.language.personal_names.parsing import parse_names
from waves.language.personal_names.parts import Name

_ALIKE = "alike in translation"


def candidates(terms: Iterable[Term], pair: Pair) -> list[Link[str]]:
    """Pairs of people's source forms, the most confident first. Settled pairs are left out."""
    people = sorted((term for term in terms if term.kind == "person"), key=lambda term: term.source)
    return list(_candidates(tuple(people), pair))


# The vote asks, and then the linking asks about the same people.
@lru_cache(maxsize=2)
def _candidates(people: Sequence[Term], pair: Pair) -> list[Link[str]]:
    proposed = Grouper(_names(people, pair)).links()
    proposed += _alike_in_russian(people, {one.a for one in proposed}, pair)
    links: dict[frozenset[int], Link[str]] = {}
    for one in proposed:
        a, b = people[one.a], people[one.b]
        if (a.entity or a.source) != (b.entity or b.source):
            named = Link(a.source, b.source, one.confidence, one.reason)
            links.setdefault(frozenset((one.a, one.b)), named)
    return sorted(links.values(), key=lambda link: (-link.confidence, link.a, link.b))


def link(terms: Iterable[Term], accepted: Iterable[Link[str]], pair: Pair) -> dict[str, str]:
    """The entity of every term's source. An entity that has a name keeps it, aliases that share
    one stay together, and two approved entities are never joined."""
    rows = sorted(terms, key=lambda term: term.source)
    names = _names(rows, pair)
    places = {term.source: item for item, term in enumerate(rows)}
    firsts: dict[str, int] = {}
    people = Grouper(names).people(
        (
            Link(places[one.a], places[one.b], one.confidence, one.reason)
            for one in sorted(accepted, key=lambda one: (one.a, one.b))
        ),
        together=[
            (item, firsts.setdefault(term.entity, places.get(term.entity, item)))
            for item, term in enumerate(rows)
            if term.entity
        ],
        apart=[item for item, term in enumerate(rows) if term.status == APPROVED],
        # Two ways to write one name, such as 陆沉舟 and 陸沉舟, look like two given names.
        exempt=lambda a, b: rows[a].target == rows[b].target,
    )

    def rank(item: int) -> tuple[object, ...]:
        term = rows[item]
        settled = term.status == APPROVED, bool(term.entity)
        return (
            *settled,
            names[item].fullness,
            sum(count for _, count in term.votes),
            -len(term.source),
        )

    entities: dict[str, str] = {}
    for members in people.members():
        main = rows[max(members, key=rank)]
        entities |= {rows[item].source: main.entity or main.source for item in members}
    return entities


def undecided(terms: Sequence[Term], links: Iterable[Link[str]]) -> list[Term]:
    """The terms whose kind, gender or note may yet change, depending on which links stand."""
    joins = [(one.a, one.b) for one in links] + [(t.source, t.entity) for t in terms if t.entity]
    circles = {source: {source} for join in joins for source in join}
    for a, b in joins:
        small, large = sorted((circles[a], circles[b]), key=len)
        if small is not large:
            large |= small
            circles.update(dict.fromkeys(small, large))
    members = defaultdict(list)
    for term in terms:
        if term.source in circles:
            members[id(circles[term.source])].append(term)
    return [term for circle in members.values() for term in _open_to_change(circle)]


def _open_to_change(circle: Sequence[Term]) -> Iterator[Term]:
    kinds, notes = {t.kind for t in circle}, {t.note for t in circle} - {""}
    genders = {term.gender for term in circle} - {None}
    # No new link joins a man and a woman, but an entity that a person has made may hold both.
    fresh = not any(term.entity for term in circle)
    for term in circle:
        gendered = genders <= {term.gender} or (fresh and term.gender)
        if len(kinds) > 1 or not notes <= {term.note} or not gendered:
            yield term


def _names(terms: Sequence[Term], pair: Pair) -> list[Name]:
    return _gendered(parse_names([term.source for term in terms], pair.source.code), terms)


def _gendered(names: Sequence[Name], terms: Sequence[Term]) -> list[Name]:
    return [
        replace(name, genders=frozenset([term.gender])) if term.gender else name
        for name, term in zip(names, terms, strict=True)
    ]


def _alike_in_russian(
    people: Sequence[Term], linked: Collection[int], pair: Pair
) -> Iterator[Link[int]]:
    """Finds what the source's script hides: さくら for 春野桜, or a nickname that Russian knows."""
    if pair.target.code != "ru":
        return
    if pair.source.code == "zh":
        # Homophones abound, so only a whole name is evidence: 陆 and 鲁 are both Лу.
        bearers = defaultdict(list)
        for item, term in enumerate(people):
            bearers[term.target].append(item)
        for items in bearers.values():
            for a, b in combinations(items if len(items) <= MOST_HOSTS else (), 2):
                genders = {people[a].gender, people[b].gender} - {None}
                if len(genders) < 2 and set(people[a].source) & set(people[b].source):
                    yield Link(a, b, POSSIBLE, _ALIKE)
        return
    targets = parse_names([term.target for term in people], pair.target.code)
    for one in Grouper(_gendered(targets, people)).links():
        if one.confidence > AMBIGUOUS and one.a not in linked:
            yield Link(one.a, one.b, POSSIBLE, _ALIKE)
