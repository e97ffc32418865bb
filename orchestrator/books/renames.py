"""What a rename does beyond the passes: it respells a person's own text if they ask, and it says
where the old name remains."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from config.languages import Language
from config.recipe import Recipe
from orchestrator.books.corrections import Changed, Correction, refresh_flags, store_corrections
from waves.checks.audit import TERM
from waves.glossary.bank import Bank, Term
from waves.glossary.former_names import has_former_name
from waves.glossary.respelling import respell_renamed
from workers.store.amendments import followed_by, pending
from workers.store.book_contents import Listed, contents
from workers.store.book_pages import listed_at
from workers.store.chapters import by_a_person, corrected_chapters, load_cut, revisions
from workers.store.db import Session, Store
from workers.store.flags import flags_beginning
from workers.store.tables import Amendment, Flag, Run, Translation
from workers.store.terms import load_sheet, load_terms

# SQLite takes about a thousand conditions in a statement.
_MOST_NAMES = 200


@dataclass(frozen=True)
class OwnParagraph:
    chapter: Listed
    index: int
    source: str
    text: str


@dataclass(frozen=True)
class OldNames:
    paragraphs: int
    first: Sequence[tuple[Listed, Flag]]
    # Whether any of the first ones' chapters has a person's text.
    in_own_text: bool


def renamed_terms(session: Session, changes: Iterable[Amendment]) -> list[Term]:
    """As they are now."""
    names = {
        (each.translation_id, source)
        for each in changes
        for source, (old, new) in each.terms.items()
        if old and old["target"] != new["target"]
    }
    return [t for own, source in sorted(names) for t in load_terms(session, own, source=source)]


def own_paragraphs(session: Session, run: Run, terms: Sequence[Term]) -> Iterator[OwnParagraph]:
    """The corrected and imported ones that have a former name of one of the terms."""
    terms, own = [term for term in terms if term.former], run.translation_id
    if not (written := corrected_chapters(session, own) if terms else ()):
        return
    bank, target = Bank(load_terms(session, own)), _target(run)
    for listed in contents(session, own):
        if listed.key in written or listed.amended:
            texts = by_a_person(revisions(session, run, listed.key))
            named = {k for k, text in texts.items() if has_former_name(terms, text, bank, target)}
            for index, segment in enumerate(
                load_cut(session, listed.cut_id).segments if named else ()
            ):
                if segment.key in named:
                    yield OwnParagraph(listed, index, segment.text, texts[segment.key])


def respell_own_text(store: Store, last: Run, terms: Sequence[Term]) -> int:
    """Where code is sure, as the person's own revision. Returns in how many paragraphs."""
    with store.writing() as session:
        changed = _respell(session, last, terms)
        sheet = load_sheet(session, last.translation_id)
    refresh_flags(store, last, changed, sheet)
    return sum(map(len, changed.values()))


def _respell(session: Session, last: Run, terms: Sequence[Term]) -> Changed:
    bank = Bank(load_terms(session, last.translation_id))
    pair = Recipe.model_validate(last.recipe).pair
    corrections = [
        Correction(each.chapter.cut_id, each.index, text, verbatim=False)
        for each in own_paragraphs(session, last, terms)
        if (text := respell_renamed(each.source, each.text, terms, bank, pair)) != each.text
    ]
    for amendment in pending(session, last) if corrections else ():
        if not amendment.terms.keys().isdisjoint(term.source for term in terms):
            amendment.idle_since = None
    return store_corrections(session, last, corrections)


def old_names_left(session: Session, run: Run, most: int) -> OldNames | None:
    """After the renames that the run has followed. A flag that was dismissed does not count."""
    terms, target = renamed_terms(session, followed_by(session, run)), _target(run)
    bank = Bank(terms)
    # A term's flag begins with its source form, and quotes what the text has instead.
    is_left = cache(lambda detail: has_former_name(terms, detail, bank, target))
    starts = [f"{term.source} " for term in terms] if len(terms) <= _MOST_NAMES else [""]
    flags = flags_beginning(session, run.id, TERM, starts) if terms else ()
    left = list({(f.position, f.index): f for f in flags if is_left(f.detail)}.values())
    if not left:
        return None
    translation = session.get_one(Translation, run.translation_id)
    places = ((listed_at(session, translation, run.id, f.position), f) for f in left[:most])
    first = sorted(((c, flag) for c, flag in places if c), key=lambda each: each[0].rank)
    own = any(by_a_person(revisions(session, run, key)) for key in {c.key for c, _ in first})
    return OldNames(len(left), first, own)


def _target(run: Run) -> Language:
    return Recipe.model_validate(run.recipe).pair.target
