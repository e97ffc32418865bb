"""Links the bank's aliases into entities: 陆沉舟, 沉舟 and 陆师兄 are one man."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from config.languages import Pair
from waves.glossary.bank import APPROVED, Term
from waves.glossary.names import russian
from waves.glossary.names.confirm import Link
from waves.glossary.names.groups import Groups, hosts
from waves.glossary.names.name import AMBIGUOUS, POSSIBLE, Match, Name
from waves.glossary.names.sources import parse_sources

# An alias that fits more people than this is a family's name, and is nobody's in particular.
_MOST_HOSTS = 6


def candidates(terms: Iterable[Term], pair: Pair) -> list[Link[str]]:
    """Pairs of people's source forms, the most confident first. Settled pairs are left out."""
    people = sorted((term for term in terms if term.kind == "person"), key=lambda term: term.source)
    names = _names(people, pair)
    links: dict[frozenset[int], Link[str]] = {}

    def propose(a: int, b: int, confidence: float, reason: str) -> None:
        link = Link(people[a].source, people[b].source, confidence, reason)
        if not people[a].entity or people[a].entity != people[b].entity:
            links.setdefault(frozenset((a, b)), link)

    by_source = hosts(names)
    for item, found in enumerate(by_source):
        for other, match in found.items() if len(found) <= _MOST_HOSTS else ():
            if len(found) == 1:
                propose(item, other, match.confidence, match.reason)
            else:
                propose(item, other, AMBIGUOUS, f"one of {len(found)} whom it fits")
    for item, other in _alike_in_russian(people, by_source, pair):
        propose(item, other, POSSIBLE, "alike in translation")
    return sorted(links.values(), key=lambda link: (-link.confidence, link.a, link.b))


def link(terms: Iterable[Term], accepted: Iterable[Link[str]], pair: Pair) -> dict[str, str]:
    """The entity of every term's source. An entity that has a name keeps it."""
    rows = sorted(terms, key=lambda term: term.source)
    names = _names(rows, pair)
    places = {term.source: item for item, term in enumerate(rows)}
    # Two ways to write one name, such as 陆沉舟 and 陸沉舟, look like two given names.
    groups = Groups(names, exempt=lambda a, b: rows[a].target == rows[b].target)
    firsts: dict[str, int] = {}
    for item, term in enumerate(rows):
        if term.entity:
            groups.join(item, firsts.setdefault(term.entity, places.get(term.entity, item)))
    approved = {groups.find(item) for item, term in enumerate(rows) if term.status == APPROVED}
    for one in sorted(accepted, key=lambda one: (-one.confidence, one.a, one.b)):
        a, b = places[one.a], places[one.b]
        roots = {groups.find(a), groups.find(b)}
        if not roots <= approved and groups.can_join(a, b):
            groups.join(a, b)
            if roots & approved:
                approved.add(groups.find(a))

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
    for members in groups.members():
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
    return _gendered(parse_sources([term.source for term in terms], pair.source.code), terms)


def _gendered(names: Sequence[Name], terms: Sequence[Term]) -> list[Name]:
    return [
        replace(name, genders=frozenset([term.gender])) if term.gender else name
        for name, term in zip(names, terms, strict=True)
    ]


def _alike_in_russian(
    people: Sequence[Term], by_source: Sequence[Mapping[int, Match]], pair: Pair
) -> Iterator[tuple[int, int]]:
    """Finds what the source's script hides: さくら for 春野桜, or a nickname that Russian knows."""
    if pair.target.code != "ru":
        return
    if pair.source.code == "zh":
        # Homophones abound, so only a whole name is evidence: 陆 and 鲁 are both Лу.
        bearers = defaultdict(list)
        for item, term in enumerate(people):
            bearers[term.target].append(item)
        for items in bearers.values():
            for a, b in combinations(items if len(items) <= _MOST_HOSTS else (), 2):
                genders = {people[a].gender, people[b].gender} - {None}
                if len(genders) < 2 and set(people[a].source) & set(people[b].source):
                    yield a, b
        return
    targets = [russian.parse(term.target, nominative=True).name for term in people]
    for item, found in enumerate(hosts(_gendered(targets, people))):
        if len(found) == 1 and not by_source[item]:
            yield item, next(iter(found))
