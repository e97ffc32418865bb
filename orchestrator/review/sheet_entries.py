"""The sheet's facts as the page shows them: with their names in translation, and their places."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from orchestrator.books.sheet import numbered_chapters
from orchestrator.review.page_context import Subject, context
from orchestrator.review.term_cards import other_names
from waves.book import digest
from waves.sheet.facts import NAMELESS, About, Fact
from workers.store.book_contents import Listed
from workers.store.db import Session, Store
from workers.store.sheet_pages import facts_about, targets
from workers.store.tables import Run, Term

_OF_PEOPLE = (About.PERSON, About.GENDER, About.ALIAS)


@dataclass(frozen=True)
class Entry:
    fact: Fact
    # The translations of its subject and its other, where the glossary has them.
    subject: str
    other: str
    # None for a fact that holds from the start.
    chapter: Listed | None
    # As a person would type it.
    place: str

    @property
    def handle(self) -> str:
        return handle(self.fact)

    @property
    def order(self) -> tuple[int, int]:
        return self.chapter.rank if self.chapter else -1, self.fact.since.segment


@dataclass(frozen=True)
class Person:
    # None for a narrator who has no name.
    term: Term | None
    aliases: Sequence[Term]
    entries: Sequence[Entry]


def handle(fact: Fact) -> str:
    """What a form calls it. Once the fact has changed, a stale form no longer finds it."""
    return digest(fact.about, fact.subject, fact.other, fact.value, fact.status, str(fact.since))


def entries(session: Session, subject: Subject, facts: Sequence[Fact]) -> list[Entry]:
    names = targets(
        session, subject.translation.id, {n for f in facts for n in (f.subject, f.other)}
    )
    chapters, found = places(subject), []
    for fact in facts:
        number, chapter = chapters.get(fact.since.chapter, ("", None))
        place = number and f"{number}:{fact.since.segment + 1}"
        both = (names.get(name, "") for name in (fact.subject, fact.other))
        found.append(Entry(fact, next(both), next(both), chapter, place))
    return found


def people(
    session: Session, subject: Subject, heads: Sequence[Term], with_nameless: bool
) -> list[Person]:
    aliases = other_names(session, heads)
    names = [t.source for head in heads for t in (head, *aliases[head.id])]
    facts = facts_about(session, subject.translation.id, _OF_PEOPLE, [*names, NAMELESS])
    facts.sort(key=lambda fact: (_OF_PEOPLE.index(fact.about), fact.subject))
    found = sorted(entries(session, subject, facts), key=lambda entry: entry.order)

    def about(sources: Iterable[str]) -> list[Entry]:
        own = set(sources)
        return [entry for entry in found if entry.fact.subject in own]

    nameless = about([NAMELESS]) if with_nameless else []
    return [Person(None, (), nameless)] * bool(nameless) + [
        Person(head, aliases[head.id], about(t.source for t in (head, *aliases[head.id])))
        for head in heads
    ]


def places(subject: Subject) -> dict[str, tuple[str, Listed]]:
    """By key: each chapter of the story, with what a place calls it."""
    return _places(context().store, subject.run.id, subject.translation.bank_version)


@lru_cache(maxsize=4)
def _places(store: Store, run_id: str, version: int) -> dict[str, tuple[str, Listed]]:
    with store.reading() as session:
        chapters = numbered_chapters(session, session.get_one(Run, run_id).translation_id)
    return {each.key: (number, each) for number, each in chapters.items()}
