"""A person's changes to the bank. The command line and the review page both come here."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from config.errors import InputError, among
from config.languages import Pair
from config.recipe import Recipe
from orchestrator.books.recording import Action, recording
from orchestrator.books.term_places import chapters_with
from orchestrator.files.inputs import read_file
from waves.book import digest
from waves.glossary.bank import APPROVED, DISPUTED, GENDERS, KINDS
from waves.glossary.bank import Term as Entry
from waves.language.scripts import has_words
from workers.store.db import Session
from workers.store.facts import forget_genders
from workers.store.tables import (
    Run,
    Translation,
)
from workers.store.terms import load_terms, save_terms, withhold_gender

UNKNOWN = "unknown"
_LONGEST_FORM, _LONGEST_NOTE = 80, 300


@dataclass(frozen=True)
class Change:
    term: Entry
    # Whether text that has the term must follow: by respelling, and by an editor's reading.
    respelt: bool
    regendered: bool


def read_seed(path: Path, pair: Pair | None = None) -> list[Entry]:
    from waves.glossary.files import MOST_GLOSSARY_BYTES, read_glossary

    return read_glossary(read_file(path, MOST_GLOSSARY_BYTES), path.name, pair)


def check_seed(seed: Sequence[Entry], recipe: Recipe) -> None:
    from waves.glossary.files import check_direction

    check_direction(seed, recipe.pair)


def fingerprint(row: Entry) -> str:
    return digest(row.source, row.target, row.kind, row.gender or "", row.note, row.entity)


def seeded(stored: Iterable[Entry], seed: Iterable[Entry]) -> list[Change]:
    """What a glossary file changes. It wins wherever it says something, and approves its terms."""
    known = {term.source: term for term in stored}
    wanted, stated = {}, set()
    for given in seed:
        if given.gender:
            stated.add(given.source)
        old = known.get(given.source, given)
        wanted[given.source] = replace(
            old,
            target=given.target,
            kind=old.kind if given.kind == Entry.kind else given.kind,
            gender=given.gender or old.gender,
            note=given.note or old.note,
            entity=given.entity or old.entity,
        )
        # An export says how each term stood. A row that comes back untouched approves nothing.
        if given.status == APPROVED or given.source not in known or wanted[given.source] != old:
            wanted[given.source] = replace(wanted[given.source], status=APPROVED)
    # An entity has one gender, so its other aliases follow.
    stated_last = sorted(wanted.values(), key=lambda term: term.source in stated)
    genders = {term.entity: term.gender for term in stated_last if term.entity and term.gender}
    for term in (known | wanted).values():
        if term.entity in genders and term.source not in stated:
            wanted[term.source] = replace(term, gender=genders[term.entity])
    return changes_between(known.values(), wanted.values())


def set_term(
    session: Session,
    run: Run,
    source: str,
    target: str | None = None,
    *,
    gender: str | None = None,
    kind: str | None = None,
    note: str | None = None,
) -> None:
    """Add or change a term, and approve it. Gender, kind and note go to all of its aliases."""
    source = _tidied(source)
    if not source.isprintable():
        raise InputError(f"{source!r} has characters that cannot be printed")
    facts: dict[str, str | None] = {}
    if gender is not None:
        facts["gender"] = (
            None if among("gender", gender, [*GENDERS, UNKNOWN]) == UNKNOWN else gender
        )
    if kind is not None or facts.get("gender"):
        facts["kind"] = among("kind", kind or "person", KINDS)
    if note is not None:
        facts["note"] = note.strip() and _checked("note", note, _LONGEST_NOTE)
    known = load_terms(session, run.translation_id, source=source)
    if not known and target is None:
        raise InputError(f"the glossary has no {source!r}: to add it, give its translation too")
    # What a file has brought in may be longer than what can be typed, and stays open to change.
    if not known:
        _checked("source form", source, _LONGEST_FORM)
    elif target == known[0].target:
        target = None
    aliases = _aliases(session, run, source) if known else [Entry(source, "", entity=source)]
    wanted = [replace(term, **facts) for term in aliases]  # type: ignore[arg-type]
    for index, term in enumerate(wanted):
        if term.source == source:
            form = term.target if target is None else _checked("translation", target, _LONGEST_FORM)
            wanted[index] = replace(term, target=form, status=APPROVED)
    changes, names = (
        changes_between(aliases if known else [], wanted),
        [term.source for term in wanted],
    )
    with recording(session, run, Action.SET, [source], names) as keys:
        store_changes(session, run.translation_id, changes)
        keys |= touched(session, run.translation_id, changes)
        if gender == UNKNOWN:
            withhold_gender(session, run.translation_id, names)
            forget_genders(session, run.translation_id, names)


def approve(session: Session, run: Run, sources: Sequence[str] | None) -> int:
    """Approve the terms as they are, or with None every disputed one. Returns how many."""
    if sources is None:
        terms = load_terms(session, run.translation_id, status=DISPUTED)
    else:
        terms = [_find(session, run, source) for source in sources]
    approved = [replace(term, status=APPROVED) for term in terms]
    amend(session, run, changes_between(terms, approved), Action.APPROVE)
    return len(terms)


def merge(session: Session, run: Run, source: str, into: str, gender: str | None = None) -> None:
    """Make two entities one, with the gender of `into` unless one is given. Each alias keeps its
    own translation."""
    head, own = _find(session, run, into), _find(session, run, source)
    terms = list({*_aliases(session, run, into), *_aliases(session, run, source)})
    gender = among("gender", gender, GENDERS) if gender else head.gender or own.gender
    facts = {"kind": head.kind, "gender": gender, "note": head.note or own.note}
    merged = [replace(term, entity=head.entity or into, **facts) for term in terms]  # type: ignore[arg-type]
    amend(session, run, changes_between(terms, merged), Action.MERGE, [source, into])


def split(session: Session, run: Run, source: str) -> None:
    """Make an alias an entity of its own. Approving both keeps them from being linked again."""
    terms = _aliases(session, run, source)
    others = [term.source for term in terms if term.source != source]
    if not others:
        raise InputError(f"{source!r} is an entity of its own already")
    head = terms[0].entity if terms[0].entity in others else others[0]
    parted = [replace(term, entity=source if term.source == source else head) for term in terms]
    parted = [replace(t, status=APPROVED) if t.source == t.entity else t for t in parted]
    amend(session, run, changes_between(terms, parted), Action.SPLIT, [source])


def ignore(session: Session, run: Run, source: str) -> None:
    """Take a word that is no term out of the bank for good. Text that has it stays as it is."""
    term = replace(_find(session, run, source), status=APPROVED)
    with recording(session, run, Action.REMOVE, [source], [source]):
        save_terms(session, run.translation_id, [term], ignored=True)


def awaiting_signoff(disputed: int) -> str:
    return f"the glossary waits for sign-off; disputed terms: {disputed}"


def store_changes(session: Session, translation_id: int, changes: Sequence[Change]) -> None:
    version = session.get_one(Translation, translation_id).bank_version + 1
    groups: dict[tuple[str, ...], list[Entry]] = {}
    for change in changes:
        stamps = ("changed_in",) * (change.respelt or change.regendered)
        groups.setdefault(stamps + ("regendered_in",) * change.regendered, []).append(change.term)
    for stamps, terms in groups.items():
        more = dict.fromkeys(stamps, version) | (
            {"withheld": False} if "regendered_in" in stamps else {}
        )
        save_terms(session, translation_id, terms, None, **more)
    # A gender that a person has stated outranks the sheet. One that a merge spreads does not.
    regendered = [change.term for change in changes if change.regendered]
    if any(term.status == APPROVED for term in regendered):
        forget_genders(session, translation_id, [term.source for term in regendered])


def amend(
    session: Session,
    run: Run,
    changes: Sequence[Change],
    action: Action = Action.IMPORT,
    subjects: Sequence[str] = (),
) -> None:
    """Store changes, and reopen the finished chapters of the whole book that they touch."""
    with recording(session, run, action, subjects, [each.term.source for each in changes]) as keys:
        store_changes(session, run.translation_id, changes)
        keys |= touched(session, run.translation_id, changes)


def touched(session: Session, translation_id: int, changes: Iterable[Change]) -> set[str]:
    """The keys of the chapters whose text has to follow."""
    terms = [change.term for change in changes if change.respelt or change.regendered]
    return chapters_with(session, translation_id, terms) if terms else set()


def changes_between(stored: Iterable[Entry], wanted: Iterable[Entry]) -> list[Change]:
    known = {term.source: term for term in stored}
    changes = []
    for term in wanted:
        old = known.get(term.source)
        if old and old.target != term.target:
            former = {*old.former, old.target} - {term.target}
            term = replace(term, former=tuple(sorted(former)))
        if term != old:
            respelt = old is None or old.target != term.target
            regendered = term.gender is not None and term.gender != (old and old.gender)
            changes.append(Change(term, respelt, regendered))
    return changes


def _find(session: Session, run: Run, source: str) -> Entry:
    if found := load_terms(session, run.translation_id, source=source):
        return found[0]
    raise InputError(f"the glossary has no {source!r}")


def _aliases(session: Session, run: Run, source: str) -> list[Entry]:
    term = _find(session, run, source)
    return load_terms(session, run.translation_id, entity=term.entity) if term.entity else [term]


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _checked(what: str, text: str, longest: int) -> str:
    text = _tidied(text)
    if not has_words(text) or len(text) > longest or not text.isprintable():
        raise InputError(f"a {what} must have letters in it, and at most {longest} characters")
    return text
