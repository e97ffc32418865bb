"""Where a change to a term has to be followed."""

from collections.abc import Iterable, Sequence

from config.languages import language
from waves.glossary.bank import Bank, Term
from waves.glossary.former_names import possible_leftovers
from workers.store.db import Session
from workers.store.search import chapters_of, revised_texts, segments_with
from workers.store.tables import Translation
from workers.store.terms import load_terms


def chapters_with(session: Session, translation_id: int, terms: Sequence[Term]) -> set[str]:
    """The keys of those whose source has one of the terms, or whose translation a former name."""
    book_id = session.get_one(Translation, translation_id).book_id
    keys = with_former_names(session, translation_id, terms)
    found = chapters_of(session, book_id, keys) if keys else set()
    bank = Bank(Term(term.source, "") for term in terms)
    for key, text in segments_with(session, book_id, bank.written_forms()):
        if key not in found and bank.found_in(text):
            found.add(key)
    return found


def with_former_names(
    session: Session, translation_id: int, terms: Iterable[Term]
) -> dict[str, set[str]]:
    """By segment key: the sources of the terms whose former names a translation of it has had."""
    if not (renamed := [term for term in terms if term.former]):
        return {}
    target = language(session.get_one(Translation, translation_id).language)
    bank = Bank({t.source: t for t in (*load_terms(session, translation_id), *renamed)}.values())
    return possible_leftovers(renamed, revised_texts(session, translation_id), bank, target)
