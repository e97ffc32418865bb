"""Has finished chapters follow a change to the glossary or the sheet, whichever runs made them."""

import uuid
from collections.abc import Collection, Mapping
from typing import Any

from workers.store.book_contents import Listed, amended, borrow, contents, give_back, mark_amended
from workers.store.db import Session, now
from workers.store.flags import copy_flags
from workers.store.redos import last_ordinary_run, redone_cuts
from workers.store.runs import last_run
from workers.store.stages import chapters_left, mark_chapter
from workers.store.tables import CHAPTERS, FINISHED, Run, RunState

TERMS_CHANGED = "terms were changed, and the text has yet to follow"
_INHERITED = {
    *("translation_id", "edition_id", "reading", "recipe", "bilingual", "off_peak", "batch"),
    *("daily_budget", "call_budget", "concurrency", "finds_limit"),
}


def to_follow(session: Session, translation_id: int, keys: Collection[str]) -> list[Listed]:
    """The finished chapters with these keys, and all that have yet to follow an earlier change."""
    if not keys:
        return amended(session, translation_id)
    listed = contents(session, translation_id)
    return [each for each in listed if each.amended or (each.done and each.key in keys)]


def reopen(session: Session, translation_id: int, keys: Collection[str] = ()) -> Run:
    """Gives the last run the chapters that are `to_follow`. Returns that run, which is a new one
    if the last can take no more work."""
    run = last_run(session, translation_id)
    assert run is not None, "a translation is stored with its first run"
    chapters = to_follow(session, translation_id, keys)
    if not chapters:
        return run
    mark_amended(session, run.translation_id, [each.key for each in chapters])
    if run.state == RunState.CANCELLED or (run.redo and run.state in FINISHED):
        idle_since, run = run.resumed_at, follow_up(session, run)
        # Nothing has been set going, so the changes that were pending still are.
        run.resumed_at = idle_since
    # A chapter that is being redone follows the change when that is over.
    busy = redone_cuts(session, run.id)
    free = [each for each in chapters if each.cut_id not in busy]
    for each, position in zip(free, borrow(session, run, free), strict=True):
        mark_chapter(session, run.id, position, done=False)
        if each.run_id != run.id:
            copy_flags(session, (each.run_id, each.position), (run.id, position))
    if run.state in FINISHED:
        run.state, run.reason, run.finished_at = RunState.PAUSED, TERMS_CHANGED, None
    return run


def close_again(
    session: Session, last: Run, places: Mapping[str, Any], run_before: Mapping[str, Any]
) -> None:
    """Undoes `reopen`, before any work on it. `places` has, by a chapter's key, the run and the
    position at which it was done."""
    busy = redone_cuts(session, last.id)
    for each in amended(session, last.translation_id):
        if each.key in places and each.cut_id not in busy and each.run_id == last.id:
            run_id, position = places[each.key]
            if run_id == last.id:
                mark_chapter(session, last.id, position, done=True)
            else:
                copy_flags(session, (last.id, each.position), (run_id, position))
                give_back(session, last, each.key, run_id, position)
    mark_amended(session, last.translation_id, places, False)
    if last.reason != TERMS_CHANGED or chapters_left(session, last):
        return
    if last.id == run_before["id"]:
        last.sqlmodel_update(dict(run_before))
    else:
        session.delete(last)
    session.flush()


def follow_up(session: Session, last: Run) -> Run:
    """A run with no chapters yet. It has the settings of the last run that was no redo, and what
    is left of that one's cap."""
    base = session.get_one(Run, last.extends or last.id)
    payer = last_ordinary_run(session, last.translation_id)
    writes = base.state != RunState.CANCELLED
    run = Run(
        **payer.model_dump(include=_INHERITED),
        id=uuid.uuid4().hex[:12],
        number=last.number + 1,
        extends=base.id,
        planned=dict.fromkeys(base.planned, 0),
        chunks=0,
        state=RunState.DONE,
        stage=CHAPTERS,
        budget=payer.budget and max(payer.budget - payer.spent, 0),
        output=payer.output if writes else "",
        for_book=base.for_book or not writes,
        created_at=now(session),
        resumed_at=now(session),
    )
    session.add(run)
    session.flush()
    return run
