"""The glossary's terms as the page shows them, each with its other names and some quotations."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from orchestrator.review.highlights import Excerpt, excerpts
from orchestrator.review.page_context import Subject
from workers.store.chapters import source_texts
from workers.store.db import Session
from workers.store.tables import Term
from workers.store.terms import rows_of_entities

_QUOTATIONS = 3
_ENDING = r"\p{Ll}{0,4}"


@dataclass(frozen=True)
class Card:
    term: Term
    aliases: Sequence[Term]
    # A segment's key, its source and its translation.
    quotations: Sequence[tuple[str, Excerpt, Excerpt]]


def cards_of(session: Session, subject: Subject, rows: Sequence[Term]) -> list[Card]:
    keys = [key for term in rows for key in term.evidence[:_QUOTATIONS]]
    sources = source_texts(session, subject.translation.book_id, keys)
    texts, aliases = subject.texts(session, keys), other_names(session, rows)
    cards = []
    for term in rows:
        spellings = {term.target, *term.former, *(spelling for spelling, _ in term.votes)}
        source, target = regex.compile(regex.escape(term.source)), _any_form(spellings)
        quotations = [
            (key, *excerpts(sources[key], texts.get(key, ""), source, target))
            for key in term.evidence[:_QUOTATIONS]
            if key in sources
        ]
        cards.append(Card(term, aliases[term.id], quotations))
    return cards


def _any_form(spellings: set[str]) -> regex.Pattern[str]:
    """Loose about endings. It only highlights, and real inflection would slow the page."""
    stems = (
        " ".join(regex.escape(word[: max(len(word) - 2, 4)]) + _ENDING for word in spelling.split())
        for spelling in sorted(spellings, key=len, reverse=True)
    )
    return regex.compile(rf"(?<!\p{{Cased}})(?:{'|'.join(stems)})", regex.IGNORECASE)


def other_names(session: Session, rows: Sequence[Term]) -> dict[int, list[Term]]:
    """By each term's id: the other names of its entity."""
    entities = defaultdict(list)
    if rows:
        named = {term.entity for term in rows} - {""}
        for term in rows_of_entities(session, rows[0].translation_id, named):
            entities[term.entity].append(term)
    return {term.id: [other for other in entities[term.entity] if other != term] for term in rows}
