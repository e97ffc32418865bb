"""What the glossary's and the sheet's pages share: making a change, and the bar that says what
waits and what can be undone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from orchestrator.books.reopening import TERMS_CHANGED
from orchestrator.books.undoing import may_undo
from orchestrator.review.page_context import Subject, context, subject_of
from workers.store.amendments import last_amendment, pending
from workers.store.db import Session
from workers.store.runs import last_run
from workers.store.tables import STOPPED, Amendment, Run, RunState
from workers.store.terms import count_disputed, load_terms

T = TypeVar("T")


@dataclass(frozen=True)
class Standing:
    last: Run
    disputes: int
    # The newest change, if it can be undone.
    change: Amendment | None
    # Whether finished chapters have yet to follow, and no run is about to see to it.
    text_waits: bool


def standing(session: Session, subject: Subject) -> Standing:
    own = subject.translation.id
    last, change = last_run(session, own) or subject.run, last_amendment(session, own)
    undoable = change if change and may_undo(change, last) else None
    stopped = last.state in STOPPED and last.state != RunState.SIGNOFF
    waits = last.reason == TERMS_CHANGED or (
        stopped and any(c.chapters for c in pending(session, last))
    )
    return Standing(last, count_disputed(session, own), undoable, waits)


def amend(run_id: str, change: Callable[[Session, Run], T]) -> tuple[T, str]:
    """The change is given the book's last run. Returns what it does, and the id of the run that is
    then the last: a change may make a run, and undoing it takes that away."""
    with context().store.writing() as session:
        named = subject_of(session, run_id).run
        own = named.translation_id
        result = change(session, last_run(session, own) or named)
        return result, (last_run(session, own) or named).id


def source_form(session: Session, run: Run, name: str, besides: str = "") -> str:
    """A name's translation is easier to type, and will do if only one entity has it."""
    name, own = name.strip(), run.translation_id
    if load_terms(session, own, source=name):
        return name
    spelt = [term for term in load_terms(session, own, target=name) if term.source != besides]
    return spelt[0].source if len({term.entity or term.source for term in spelt}) == 1 else name
