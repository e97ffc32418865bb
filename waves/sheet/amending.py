"""What a person's change does to the sheet, and which facts the finished text must follow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from waves.glossary.bank import Term
from waves.sheet.facts import PROPOSED, START, About, Fact, Sheet
from waves.sheet.revising import with_genders

# The facts to add, and those to take out.
Difference = tuple[list[Fact], list[Fact]]


class Amended(NamedTuple):
    sheet: Sheet
    # The rows to store.
    facts: list[Fact]
    terms: list[Term]


def adding(sheet: Sheet, facts: Sequence[Fact]) -> Difference:
    """Each takes the place of a fact, or a proposal, that holds from the same spot."""
    spots = {(sheet.key(fact), _since(fact)) for fact in facts}
    return list(facts), [f for f in sheet.facts if (sheet.key(f), _since(f)) in spots]


def replacing(sheet: Sheet, facts: Sequence[Fact]) -> Difference:
    """They replace all the facts with their keys. One that is the same changes nothing."""

    def gist(fact: Fact) -> object:
        return sheet.key(fact), fact.subject, fact.value, fact.since, fact.status == PROPOSED

    keys, had, has = set(map(sheet.key, facts)), set(map(gist, sheet.facts)), set(map(gist, facts))
    return (
        [fact for fact in facts if gist(fact) not in had],
        [fact for fact in sheet.facts if sheet.key(fact) in keys and gist(fact) not in has],
    )


def amended(before: Sheet, new: Sequence[Fact], gone: Sequence[Fact], version: int) -> Amended:
    """A fact that makes a difference where it begins, or where another has gone, gets `version`."""
    rows = [*_genders_so_far(before, new), *new]
    after = before.revised(rows, without=gone)
    moved = (fact for fact in (*new, *gone) if fact.status != PROPOSED)
    for fact in moved:
        old, now = (s.at(fact.since, fact.about, fact.subject, fact.other) for s in (before, after))
        if now and not (old and (old.subject, old.value) == (now.subject, now.value)):
            rows.append(replace(now, changed_in=version))
        elif now and old:
            rows.append(replace(now, changed_in=max(old.changed_in, now.changed_in)))
    after = before.revised(rows, without=gone)
    beings = {after.being(fact.subject) for fact in new if fact.about == About.GENDER}
    beings |= {
        after.being(f.subject) for f in gone if f.about == About.GENDER and f.status != PROPOSED
    }
    terms = list(with_genders(after, beings, overrule=True))
    return Amended(after.revised(terms=terms), rows, terms)


def _since(fact: Fact) -> object:
    """A refrain has one wording, an alias is found out once, and words have one note."""
    return None if fact.about in (About.REFRAIN, About.ALIAS, About.NOTE) else fact.since


def _genders_so_far(sheet: Sheet, new: Sequence[Fact]) -> list[Fact]:
    """A gender that only the bank knew holds up to the first change."""
    return [
        Fact(About.GENDER, fact.subject, gender)
        for fact in new
        if fact.about == About.GENDER and not sheet.timeline(About.GENDER, fact.subject)
        if (gender := sheet.gender(START, fact.subject))
    ]
