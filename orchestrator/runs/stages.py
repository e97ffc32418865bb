"""Moves a run from wave to wave.

Each step looks at SQL and acts only if the work before it is complete, all in one write
transaction. So a step may be tried early, twice, or by two workers at once.
"""

from collections.abc import Callable

from sqlalchemy import ColumnElement, Exists
from sqlmodel import Session, col, exists, select

from config.recipe import Recipe
from orchestrator.runs.coverage import chapter_jobs, covered
from waves.book import Chapter
from waves.contract import Pass
from waves.draft import DRAFT
from waves.pipeline import PASSES, passes
from workers.store.db import now
from workers.store.tables import OPEN, Job, JobState, Run, RunChapter, RunState
from workers.store.terms import settle_bank


def add_drafts(
    session: Session, run: Run, recipe: Recipe, entry: RunChapter, chapter: Chapter
) -> None:
    _add_jobs(session, run, entry, chapter, passes(recipe)[:1])


def consolidate(session: Session, run_id: str) -> int | None:
    """W1.5, once the last draft is in. Returns the size of the bank, or None if it is not due."""
    run = session.get_one(Run, run_id)
    if run.state != RunState.RUNNING or not bank_due(session, run):
        return None
    run.drafting = False
    return settle_bank(session, run.translation_id)


def advance(
    session: Session, run_id: str, position: int, load: Callable[[int], Chapter]
) -> list[Job]:
    """The jobs of a chapter's next pass. If it needs none, the chapter is marked done."""
    run = session.get_one(Run, run_id)
    entry = session.get_one(RunChapter, (run_id, position))
    busy = _any(session, _open(run_id, position))
    if run.state != RunState.RUNNING or run.drafting or entry.done or busy:
        return []
    editing = [each for name, each in PASSES.items() if name in run.planned and each is not DRAFT]
    jobs = _add_jobs(session, run, entry, load(entry.cut_id), editing)
    entry.done = not jobs
    return jobs


def idle_chapters(session: Session, run_id: str) -> list[int]:
    """The positions of the chapters that are not done, yet have no job under way."""
    query = select(RunChapter.position).where(
        RunChapter.run_id == run_id, ~col(RunChapter.done), ~_open(run_id, RunChapter.position)
    )
    return list(session.exec(query.order_by(col(RunChapter.position))))


def bank_due(session: Session, run: Run) -> bool:
    return run.drafting and not _any(session, _open(run.id).where(col(Job.pass_name) == DRAFT.name))


def complete(session: Session, run: Run) -> bool:
    """Whether a running run has nothing left but to end."""
    left = exists().where(col(RunChapter.run_id) == run.id, ~col(RunChapter.done))
    return run.state == RunState.RUNNING and not _any(session, left)


def end(session: Session, run: Run) -> None:
    gaps = exists().where(
        col(Job.run_id) == run.id,
        col(Job.state) == JobState.FAILED,
        col(Job.pass_name) == DRAFT.name,
    )
    run.state = RunState.GAPS if _any(session, gaps) else RunState.DONE
    run.finished_at = now(session)


def _open(run_id: str, position: int | None = None) -> Exists:
    jobs = exists().where(col(Job.run_id) == run_id, col(Job.state).in_(OPEN))
    return jobs if position is None else jobs.where(col(Job.position) == position)


def _any(session: Session, condition: ColumnElement[bool]) -> bool:
    return bool(session.scalar(select(condition)))


def _add_jobs(
    session: Session, run: Run, entry: RunChapter, chapter: Chapter, candidates: list[Pass]
) -> list[Job]:
    """Jobs for the first of the passes that has something left to do."""
    taken = chapter_jobs(session, run.translation_id, chapter.key)
    # A failed edit that `rerun` dropped hands its raised sample number on to its successor.
    rerun = select(Job).filter_by(run_id=run.id, state=JobState.DROPPED, position=entry.position)
    retries = {
        (job.pass_name, key): job.sample
        for job in session.exec(rerun.order_by(col(Job.id)))
        for key in job.segments
    }
    moment = now(session)
    for each in candidates:
        jobs = []
        for scope in each.scopes(chapter, covered(taken, each.name)):
            keys = [segment.key for segment in chapter.segments[scope.start : scope.end]]
            place = f"chapter {entry.number}" if entry.number else "front matter"
            jobs.append(
                Job(
                    translation_id=run.translation_id,
                    chapter_key=chapter.key,
                    run_id=run.id,
                    position=entry.position,
                    chunk=scope.chunk,
                    cut_id=entry.cut_id,
                    pass_name=each.name,
                    segments=keys,
                    missing=keys if each.name == DRAFT.name else [],
                    label=f"{each.wave} {each.name} · {place} · chunk {scope.chunk + 1}",
                    sample=retries.get((each.name, keys[0]), 0),
                    published_at=moment,
                )
            )
        if jobs:
            session.add_all(jobs)
            session.flush()
            return jobs
    return []
