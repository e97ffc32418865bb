"""Where a run and its chapters stand, for the state machine."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Exists, Text, bindparam, cast, false, insert
from sqlmodel import Session, col, exists, func, or_, select, update

from config.recipe import Recipe, parse_recipe
from waves.passes.order import DRAFTING
from workers.store.db import change, now, rows
from workers.store.jobs import UNPUBLISHED
from workers.store.tables import (
    CHAPTERS,
    OPEN,
    Job,
    JobState,
    Run,
    RunChapter,
    RunState,
    Translation,
)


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
    # While it is being redone: the keys of those segments, and the run's `Redo`.
    redone: Sequence[str] | None = None
    redo: Mapping[str, Any] | None = None


def _open(run_id: Any, position: Any = None) -> Exists:
    states = or_(*(col(Job.state) == state for state in OPEN))
    jobs = exists().where(col(Job.run_id) == run_id, states)
    return jobs if position is None else jobs.where(col(Job.position) == position)


# Every chapter runs these after each of its passes.
_WAITING = (
    select(Run.translation_id, Run.number, cast(Run.recipe, Text), Run.planned)
    .add_columns(col(Translation.bank_version), col(RunChapter.number), col(RunChapter.cut_id))
    .add_columns(col(RunChapter.redo), col(Run.redo))
    .join_from(Run, Translation)
    .join_from(Run, RunChapter)
    .where(col(Run.id) == bindparam("run"), col(RunChapter.position) == bindparam("position"))
    .where(col(Run.state) == RunState.RUNNING, col(Run.stage) == bindparam("stage"))
    .where(~col(RunChapter.done))
    .where(~_open(bindparam("run"), bindparam("position")))
)
_IDLE = select(Run.id).where(
    Run.id == bindparam("run"),
    Run.stage == CHAPTERS,
    ~_open(bindparam("run"), bindparam("position")),
)
_RERUN = (
    select(Job.segments, Job.sample, Job.pass_name)
    .filter_by(run_id=bindparam("run"), state=JobState.DROPPED, position=bindparam("position"))
    .order_by(col(Job.id))
)
_ADD = insert(Job)
_MARK = update(RunChapter).filter_by(run_id=bindparam("run"), position=bindparam("place"))
_COMPLETE = select(Run.id).where(
    Run.id == bindparam("run"),
    Run.state == RunState.RUNNING,
    Run.stage == CHAPTERS,
    ~exists().where(col(RunChapter.run_id) == Run.id, col(RunChapter.done) == false()),
)


def step_due(session: Session, run: Run) -> bool:
    """Whether the whole run waits for its next step: its stage's pass has no job left."""
    own = _open(run.id).where(col(Job.pass_name) == run.stage)
    return run.state == RunState.RUNNING and run.stage != CHAPTERS and not _any(session, own)


def waiting(session: Session, run_id: str, position: int, stage: str = CHAPTERS) -> Place | None:
    """The chapter, if it has no job under way and its run is at the stage."""
    for row in rows(session, _WAITING, run=run_id, position=position, stage=stage):
        translation_id, number, recipe, planned, version, *chapter = row
        run = (run_id, translation_id, number, parse_recipe(recipe), planned)
        return Place(*run, version, position, *chapter)
    return None


def is_idle(session: Session, run_id: str, position: int | None) -> bool:
    """Whether the chapter goes its own way, and has no job left."""
    return position is not None and bool(rows(session, _IDLE, run=run_id, position=position))


def unfinished(session: Session, run: Run) -> list[Place]:
    """The chapters that are not done, in reading order."""
    recipe, version = Recipe.model_validate(run.recipe), bank_version(session, run)
    common = (run.id, run.translation_id, run.number, recipe, run.planned, version)
    query = select(RunChapter.position, RunChapter.number, RunChapter.cut_id, RunChapter.redo)
    query = query.filter_by(run_id=run.id, done=False).order_by(col(RunChapter.position))
    return [Place(*common, at, n, cut, keys, run.redo) for at, n, cut, keys in session.exec(query)]


def served_chapters(session: Session, run: Run) -> set[int | None]:
    """The positions of the chapters that have got their jobs of the run's stage, and lost none."""
    query = select(Job.position).filter_by(run_id=run.id).distinct()
    dropped = session.exec(query.filter_by(state=JobState.DROPPED))
    return {*session.exec(query.filter_by(pass_name=run.stage))} - {*dropped}


def idle_chapters(session: Session, run: Run) -> list[int]:
    """The positions of the chapters whose own next step is due."""
    query = select(RunChapter.position).where(
        RunChapter.run_id == run.id, ~col(RunChapter.done), ~_open(run.id, RunChapter.position)
    )
    ordered = query.order_by(col(RunChapter.position))
    return list(session.exec(ordered)) if run.stage == CHAPTERS else []


def chapters_left(session: Session, run: Run) -> int:
    query = select(func.count()).select_from(RunChapter).filter_by(run_id=run.id, done=False)
    return session.exec(query).one()


def bank_version(session: Session, run: Run) -> int:
    return session.get_one(Translation, run.translation_id).bank_version


def raised_samples(session: Session, place: Place, pass_name: str) -> dict[str, int]:
    """By segment key. A failed job that `rerun` dropped hands its sample on to its successor."""
    dropped = rows(session, _RERUN, run=place.run_id, position=place.position)
    return {key: n for keys, n, name in dropped if name == pass_name for key in keys}


def add_jobs(session: Session, jobs: Sequence[Mapping[str, Any]]) -> None:
    change(session, _ADD, *({**job, "result": None, "published_at": UNPUBLISHED} for job in jobs))


def mark_chapter(session: Session, run_id: str, position: int, done: bool) -> None:
    change(session, _MARK, {"run": run_id, "place": position, "done": done})


def complete(session: Session, run_id: str) -> bool:
    """Whether a running run has nothing left but to end."""
    return bool(rows(session, _COMPLETE, run=run_id))


def end(session: Session, run: Run) -> None:
    gaps = exists().where(
        col(Job.run_id) == run.id, col(Job.state) == JobState.FAILED, col(Job.pass_name) == DRAFTING
    )
    run.state = RunState.GAPS if _any(session, gaps) else RunState.DONE
    run.finished_at, run.other_outputs = now(session), []


def _any(session: Session, condition: ColumnElement[bool]) -> bool:
    return bool(session.scalar(select(condition)))
