"""Moves a run from wave to wave.

Each step looks at SQL and acts only if the work before it is complete, all in one write
transaction. So a step may be tried early, twice, or by two workers at once.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Exists, bindparam, false, insert
from sqlmodel import Session, col, exists, func, or_, select, update

from config.recipe import Recipe
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.coverage import chapter_jobs, covered
from waves.book import Chapter
from waves.passes.common.contract import Pass, Scope
from waves.passes.draft import DRAFT
from waves.passes.order import BEFORE_BANK, CHUNK_EDITS, PASSES, passes
from workers.store.db import now, rows
from workers.store.jobs import UNPUBLISHED
from workers.store.tables import OPEN, Job, JobState, Run, RunChapter, RunState, Translation


@dataclass(frozen=True)
class Place:
    """A chapter in a run, with what its jobs need to know of both."""

    run_id: str
    translation_id: int
    # The run's.
    number: int
    recipe: Recipe
    planned: Collection[str]
    bank_version: int
    position: int
    # As --chapters counts.
    chapter_number: int
    cut_id: int


def _open(run_id: Any, position: Any = None) -> Exists:
    states = or_(*(col(Job.state) == state for state in OPEN))
    jobs = exists().where(col(Job.run_id) == run_id, states)
    return jobs if position is None else jobs.where(col(Job.position) == position)


# Every chapter runs these after each of its passes.
_WAITING = (
    select(Run.translation_id, Run.number, Run.recipe, Run.planned)
    .add_columns(col(Translation.bank_version), col(RunChapter.number), col(RunChapter.cut_id))
    .join_from(Run, Translation)
    .join_from(Run, RunChapter)
    .where(col(Run.id) == bindparam("run"), col(RunChapter.position) == bindparam("position"))
    .where(col(Run.state) == RunState.RUNNING, ~col(RunChapter.done))
    .where(~col(Run.drafting) | (col(Translation.bank_version) == bindparam("ahead")))
    .where(~_open(bindparam("run"), bindparam("position")))
)
_RERUN = (
    select(Job.segments, Job.sample, Job.pass_name)
    .filter_by(run_id=bindparam("run"), state=JobState.DROPPED, position=bindparam("position"))
    .order_by(col(Job.id))
)
_ADD = insert(Job)
_CLOSE = update(RunChapter).filter_by(run_id=bindparam("run"), position=bindparam("place"))
_COMPLETE = select(Run.id).where(
    Run.id == bindparam("run"),
    Run.state == RunState.RUNNING,
    ~exists().where(col(RunChapter.run_id) == Run.id, col(RunChapter.done) == false()),
)


def add_drafts(session: Session, place: Place, chapter: Chapter) -> None:
    taken = chapter_jobs(session, place.translation_id, chapter.key)
    draft = passes(place.recipe)[0]
    _add_jobs(session, place, chapter, draft, draft.scopes(chapter, covered(taken, draft.name)))


def waiting(session: Session, run_id: str, position: int, ahead: int = -1) -> Place | None:
    """The chapter, if its next step is due. `ahead` is a bank version that will do for it."""
    for row in rows(session, _WAITING, run=run_id, position=position, ahead=ahead):
        translation_id, number, recipe, planned, version, *chapter = row
        run = (run_id, translation_id, number, Recipe.model_validate(recipe), planned)
        return Place(*run, version, position, *chapter)
    return None


def advance(
    session: Session,
    place: Place,
    chapter: Chapter,
    amendments: Amendments,
    only: Collection[str] = PASSES,
) -> str | None:
    """Add the jobs of an idle chapter's next pass, if it needs one, and say what they are."""
    taken = amendments.standing(chapter, chapter_jobs(session, place.translation_id, chapter.key))
    left = (
        (each, scopes)
        for each in passes(place.recipe)[1:]
        if each.name in place.planned
        and (scopes := each.scopes(chapter, covered(taken, each.name)))
    )
    if (first := next(left, None)) is None or first[0].name not in only:
        return None
    if first[0].name in CHUNK_EDITS and place.recipe.knobs.context.carryover == "final":
        # A chunk goes through both passes before the next one reads it.
        edits = [(each, scopes[:1]) for each, scopes in (first, *left) if each.name in CHUNK_EDITS]
        first = min(edits, key=lambda edit: edit[1][0].start)
    _add_jobs(session, place, chapter, *first)
    return f"{len(first[1])} {first[0].name} jobs"


def close(session: Session, place: Place) -> None:
    entry = {"run": place.run_id, "place": place.position}
    session.connection().execute(_CLOSE, entry | {"done": True})


def idle_chapters(session: Session, run_id: str) -> list[int]:
    """The positions of the chapters that are not done, yet have no job under way."""
    query = select(RunChapter.position).where(
        RunChapter.run_id == run_id, ~col(RunChapter.done), ~_open(run_id, RunChapter.position)
    )
    return list(session.exec(query.order_by(col(RunChapter.position))))


def chapters_left(session: Session, run: Run) -> int:
    query = select(func.count()).select_from(RunChapter).filter_by(run_id=run.id, done=False)
    return session.exec(query).one()


def bank_due(session: Session, run: Run) -> bool:
    before = _open(run.id).where(col(Job.pass_name).in_(BEFORE_BANK))
    return run.state == RunState.RUNNING and run.drafting and not _any(session, before)


def complete(session: Session, run_id: str) -> bool:
    """Whether a running run has nothing left but to end."""
    return bool(rows(session, _COMPLETE, run=run_id))


def end(session: Session, run: Run) -> None:
    gaps = exists().where(
        col(Job.run_id) == run.id,
        col(Job.state) == JobState.FAILED,
        col(Job.pass_name) == DRAFT.name,
    )
    run.state = RunState.GAPS if _any(session, gaps) else RunState.DONE
    run.finished_at = now(session)


def _any(session: Session, condition: ColumnElement[bool]) -> bool:
    return bool(session.scalar(select(condition)))


def _add_jobs(
    session: Session, place: Place, chapter: Chapter, each: Pass, scopes: list[Scope]
) -> None:
    if not scopes:
        return
    # A failed edit that `rerun` dropped hands its raised sample number on to its successor.
    dropped = rows(session, _RERUN, run=place.run_id, position=place.position)
    retries = {key: n for keys, n, name in dropped if name == each.name for key in keys}
    where = f"chapter {place.chapter_number}" if place.chapter_number else "front matter"
    shared = ("translation_id", "run_id", "position", "cut_id", "bank_version")
    jobs = []
    for scope in scopes:
        keys = [segment.key for segment in chapter.segments[scope.start : scope.end]]
        jobs.append(
            {
                **{name: getattr(place, name) for name in shared},
                "chapter_key": chapter.key,
                "chunk": scope.chunk,
                "pass_name": each.name,
                "segments": keys,
                "missing": keys if each.name == DRAFT.name else [],
                "label": f"{each.wave} {each.name} · {where} · chunk {scope.chunk + 1}",
                "sample": retries.get(keys[0], place.recipe.first_sample),
                "result": None,
                "published_at": UNPUBLISHED,
            }
        )
    session.connection().execute(_ADD, jobs)
