"""Records what a change to the glossary or the sheet does, so that `undoing` can take it back."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any

from orchestrator.books.reopening import reopen, to_follow
from workers.store.amendments import Row, fact_rows, pending, term_rows
from workers.store.db import Session
from workers.store.runs import last_run
from workers.store.tables import Amendment, Run, RunState

_STAMPS = ("changed_in", "regendered_in")
_RUN_STATE = {"id", "state", "reason", "finished_at"}


class Action(StrEnum):
    SET = "set"
    APPROVE = "approve"
    MERGE = "merge"
    SPLIT = "split"
    REMOVE = "remove"
    IMPORT = "import"
    SHEET = "sheet"


@contextmanager
def recording(
    session: Session, run: Run, action: Action, subjects: Sequence[str], scope: Collection[str]
) -> Iterator[set[str]]:
    """The block may change the terms and the facts about `scope`. It fills the set with the keys
    of the chapters that must follow, and the finished ones among them are reopened."""
    own, keys = run.translation_id, set[str]()
    old_terms, old_facts = term_rows(session, own, scope), fact_rows(session, own, scope).values()
    yield keys
    terms: dict[str, Any] = {
        source: [old_terms.get(source), row]
        for source, row in term_rows(session, own, scope).items()
        if row != old_terms.get(source)
    }
    new_facts = fact_rows(session, own, scope).values()
    gone, added = _without(old_facts, new_facts), _without(new_facts, old_facts)
    if not (terms or gone or added):
        return
    last = last_run(session, own) or run
    earlier = [each for each in pending(session, last) if each.chapters] if keys else []
    places = {key: place for each in earlier for key, place in each.chapters.items()}
    chapters = {
        each.key: places.get(each.key) if each.amended else [each.run_id, each.position]
        for each in (to_follow(session, own, keys) if keys else ())
        if each.key in keys
    }
    run_before = earlier[0].run_before if earlier else last.model_dump(include=_RUN_STATE)
    last = reopen(session, own, keys) if keys else last
    stamped = (
        row[name] != (old or {}).get(name, 0) for old, row in terms.values() for name in _STAMPS
    )
    amendment = Amendment(
        translation_id=own,
        action=str(action),
        subjects=list(subjects),
        terms=terms,
        old_facts=gone,
        new_facts=added,
        chapters=chapters,
        run_before=run_before,
        binds_text=bool(keys) or any(stamped) or any(fact["changed_in"] for fact in added),
        run_number=last.number,
        idle_since=None if last.state == RunState.RUNNING else last.resumed_at,
    )
    session.add(amendment)
    session.flush()


def frozen(fact: Row) -> tuple[object, ...]:
    return tuple(sorted(fact.items()))


def _without(facts: Iterable[Row], others: Iterable[Row]) -> list[Row]:
    known = set(map(frozen, others))
    return [fact for fact in facts if frozen(fact) not in known]
