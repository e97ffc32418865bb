"""What importing a glossary file would do. `glossary.amend` then applies its changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ahocorasick_rs import AhoCorasick

from config.errors import InputError
from config.languages import Pair
from config.recipe import Recipe
from orchestrator.books.glossary import Change, seeded
from waves.glossary.bank import Term
from waves.glossary.files import check_direction, has_variants, is_swapped, read_rows
from waves.language.folding import fold
from waves.language.marks import plain
from workers.store.db import Session
from workers.store.search import segments_with
from workers.store.tables import Run, Translation
from workers.store.terms import load_terms

_MOST_NAMED = 20


@dataclass(frozen=True)
class GlossaryImport:
    read: int
    changes: Sequence[Change]
    # The bank as it stands, by source form.
    before: Mapping[str, Term]
    # For each row that is not taken: its place, and why.
    refused: Sequence[str]
    # The source forms of the new terms that the book does not have. Later chapters may.
    absent: Sequence[str]

    def remarks(self) -> Iterator[str]:
        yield f"Terms read: {self.read}. New or changed: {len(self.changes)}."
        if self.refused:
            yield f"warning: rows not taken: {len(self.refused)}."
            yield from (f"  {reason}" for reason in self.refused)
        if self.absent:
            named = ", ".join(self.absent[:_MOST_NAMED]) + "…" * (len(self.absent) > _MOST_NAMED)
            yield f"warning: terms that are not in the book so far: {len(self.absent)} ({named})."


def plan_import(session: Session, run: Run, data: bytes, file_name: str) -> GlossaryImport:
    """Raises InputError for a file of which nothing can be taken."""
    pair = Recipe.model_validate(run.recipe).pair
    file = read_rows(data, file_name, pair)
    check_direction(file.terms, pair)
    before = {term.source: term for term in load_terms(session, run.translation_id)}
    new = [term for term in file.terms if term.source not in before]
    forms = [form for term in new for form in (term.source, term.target)]
    absent = _absent_from_book(session, run.translation_id, forms)
    _check_sides(new, absent)

    taken, refused = [], list(file.faults)
    for term in file.terms:
        unchanged = term.source in before and before[term.source].target == term.target
        if fault := None if unchanged else _fault(term, pair):
            refused.append(f"{file.places[term.source]}: {fault}")
        else:
            taken.append(term)
    if refused and not taken:
        raise InputError(f"{file_name} has no row that can be taken: {refused[0]}")
    missing = [term.source for term in taken if term.source in absent]
    return GlossaryImport(len(taken), seeded(before.values(), taken), before, refused, missing)


def _absent_from_book(session: Session, translation_id: int, forms: Sequence[str]) -> set[str]:
    absent = set(forms)
    if forms:
        book_id = session.get_one(Translation, translation_id).book_id
        matcher = AhoCorasick([fold(form) or form for form in forms])
        for _, text in segments_with(session, book_id, forms):
            found = matcher.find_matches_as_indexes(fold(plain(text)), overlapping=True)
            absent.difference_update(forms[index] for index, _, _ in found)
    return absent


def _fault(term: Term, pair: Pair) -> str | None:
    if is_swapped(term, pair):
        return f"{term.source} = {term.target} is the other way round: its columns are swapped"
    if has_variants(term):
        return (
            f"{term.source} has several translations, “{term.target}”, which the text would get "
            "as one term: keep one"
        )
    return None


def _check_sides(new: Sequence[Term], absent: set[str]) -> None:
    """Between two languages with one script, only the book can tell which side is its own."""
    backwards = [t for t in new if t.source in absent and t.target not in absent]
    if 2 * len(backwards) > len(new) and all(term.source in absent for term in new):
        raise InputError(
            f"the book has {backwards[0].target} but not {backwards[0].source}, so the glossary is "
            "the other way round: swap its columns, or head them source and target"
        )
