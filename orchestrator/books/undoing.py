"""Takes back a recorded change to the glossary or the sheet."""

from dataclasses import replace

from config.errors import InputError
from orchestrator.books import glossary
from orchestrator.books.recording import Action, frozen, recording
from orchestrator.books.reopening import close_again
from workers.store.amendments import (
    Row,
    amendments,
    fact_rows,
    is_pending,
    pending,
    put_back,
    term_rows,
)
from workers.store.db import Session
from workers.store.tables import Amendment, Run
from workers.store.terms import load_terms

# Runs keep these up to date, so a difference in them is nobody's later word.
_COUNTED = {"mentions", "evidence", "rank", "votes"}
_SHARED = ("entity", "kind", "gender", "note")


def may_undo(amendment: Amendment, last: Run) -> bool:
    return not amendment.binds_text or is_pending(amendment, last)


def undo(session: Session, last: Run, amendment: Amendment) -> None:
    """Puts back what was there, and finishes again the chapters that only this had reopened."""
    if not may_undo(amendment, last):
        raise InputError("the text has begun to follow that change: change it back instead")
    if not _stands(session, amendment):
        raise InputError("it has been changed again since: undo the later change first")
    terms = {source: _columns(old, new) for source, (old, new) in amendment.terms.items()}
    added = _standing_facts(session, amendment)
    put_back(session, last.translation_id, terms, amendment.old_facts, without=added)
    session.delete(amendment)
    if amendment.chapters:
        wanted = {key for each in pending(session, last) for key in each.chapters}
        places = {key: at for key, at in amendment.chapters.items() if at and key not in wanted}
        close_again(session, last, places, amendment.run_before)


def split_off(session: Session, last: Run, source: str) -> None:
    """If a merge has joined it to the others, each side gets back what it had before."""
    merges = reversed(amendments(session, last.translation_id, action=str(Action.MERGE)))
    merge = next((each for each in merges if source in each.subjects), None)
    if merge is None or not _are_one(session, merge):
        glossary.split(session, last, source)
    elif may_undo(merge, last) and _stands(session, merge):
        undo(session, last, merge)
    else:
        _unmerge(session, last, merge, source)


def _unmerge(session: Session, last: Run, merge: Amendment, source: str) -> None:
    """As a new change, which the text follows. What was set after the merge stays."""
    own = last.translation_id
    terms = [term for name in merge.terms for term in load_terms(session, own, source=name)]
    wanted = []
    for term in terms:
        old, new = merge.terms[term.source]
        back = {name: old[name] for name in _SHARED if getattr(term, name) == new[name]}
        wanted.append(replace(term, **back))
    changes = glossary.changes_between(terms, wanted)
    with recording(session, last, Action.SPLIT, [source], merge.terms) as keys:
        glossary.store_changes(session, own, changes)
        known = {(f["about"], f["subject"]) for f in fact_rows(session, own, merge.terms).values()}
        lost = [f for f in merge.old_facts if (f["about"], f["subject"]) not in known]
        put_back(session, own, {}, lost, without=())
        keys |= glossary.touched(session, own, changes)
    if _are_one(session, merge):
        glossary.split(session, last, source)


def _are_one(session: Session, merge: Amendment) -> bool:
    own = merge.translation_id
    sides = [term for name in merge.subjects for term in load_terms(session, own, source=name)]
    return len(sides) == 2 and len({term.entity or term.source for term in sides}) == 1


def _stands(session: Session, amendment: Amendment) -> bool:
    """Whether all that it changed is still as it left it."""
    own = amendment.translation_id
    rows = term_rows(session, own, amendment.terms)
    for source, (old, new) in amendment.terms.items():
        names = (_columns(old, new) or new).keys() - _COUNTED
        if source not in rows or any(rows[source][name] != new[name] for name in names):
            return False
    facts = fact_rows(session, own, _fact_subjects(amendment)).values()
    others = set(map(_slot, facts)) - set(map(_slot, amendment.new_facts))
    if not others.isdisjoint(map(_slot, amendment.old_facts)):
        return False
    return len(_standing_facts(session, amendment)) == len(amendment.new_facts)


def _columns(old: Row | None, new: Row) -> Row | None:
    """The former values of those that differ."""
    return old and {name: value for name, value in old.items() if value != new[name]}


def _standing_facts(session: Session, amendment: Amendment) -> list[int]:
    """The ids of the facts that it added, and that are still there."""
    added = set(map(frozen, amendment.new_facts))
    rows = fact_rows(session, amendment.translation_id, _fact_subjects(amendment))
    return [key for key, row in rows.items() if frozen(row) in added]


def _fact_subjects(amendment: Amendment) -> set[str]:
    return {fact["subject"] for fact in (*amendment.old_facts, *amendment.new_facts)}


def _slot(fact: Row) -> tuple[object, ...]:
    return tuple(fact[name] for name in ("about", "subject", "other", "chapter_key", "segment"))
