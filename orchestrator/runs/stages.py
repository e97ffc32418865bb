"""Moves a run from wave to wave.

Each step looks at SQL and acts only if the work before it is complete, all in one write
transaction. So a step may be tried early, twice, or by two workers at once.
"""

from sqlalchemy import ColumnElement, Exists
from sqlmodel import Session, col, exists, func, select

from config.recipe import Recipe
from orchestrator.runs.amendments import Amendments
from orchestrator.runs.coverage import chapter_jobs, covered
from waves.book import Chapter
from waves.contract import Pass, Scope
from waves.draft import DRAFT
from waves.pipeline import BEFORE_BANK, CHUNK_EDITS, passes
from workers.store.db import now
from workers.store.jobs import UNPUBLISHED
from workers.store.tables import OPEN, Job, JobState, Run, RunChapter, RunState, Translation


def add_drafts(
    session: Session, run: Run, recipe: Recipe, entry: RunChapter, chapter: Chapter
) -> None:
    taken = chapter_jobs(session, run.translation_id, chapter.key)
    draft = passes(recipe)[0]
    _add_jobs(
        session, run, entry, chapter, draft, draft.scopes(chapter, covered(taken, draft.name))
    )


def advance(
    session: Session, run: Run, entry: RunChapter, chapter: Chapter, amendments: Amendments
) -> list[Job]:
    """The jobs of an idle chapter's next pass, if it needs one."""
    recipe = Recipe.model_validate(run.recipe)
    taken = amendments.standing(chapter, chapter_jobs(session, run.translation_id, chapter.key))
    left = (
        (each, scopes)
        for each in passes(recipe)[1:]
        if each.name in run.planned and (scopes := each.scopes(chapter, covered(taken, each.name)))
    )
    if (first := next(left, None)) is None:
        return []
    if first[0].name in CHUNK_EDITS and recipe.knobs.context.carryover == "final":
        # A chunk goes through both passes before the next one reads it.
        edits = [(each, scopes[:1]) for each, scopes in (first, *left) if each.name in CHUNK_EDITS]
        first = min(edits, key=lambda edit: edit[1][0].start)
    return _add_jobs(session, run, entry, chapter, *first)


def waiting(session: Session, run: Run, entry: RunChapter) -> bool:
    """Whether a chapter's next step is due."""
    at_work = run.state == RunState.RUNNING and not run.drafting and not entry.done
    return at_work and not _any(session, _open(run.id, entry.position))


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
    session: Session, run: Run, entry: RunChapter, chapter: Chapter, each: Pass, scopes: list[Scope]
) -> list[Job]:
    if not scopes:
        return []
    # A failed edit that `rerun` dropped hands its raised sample number on to its successor.
    rerun = select(Job.segments, Job.sample).filter_by(
        run_id=run.id, state=JobState.DROPPED, position=entry.position, pass_name=each.name
    )
    retries = {key: n for keys, n in session.exec(rerun.order_by(col(Job.id))) for key in keys}
    bank_version = session.get_one(Translation, run.translation_id).bank_version
    place = f"chapter {entry.number}" if entry.number else "front matter"
    first_sample = Recipe.model_validate(run.recipe).first_sample
    jobs = []
    for scope in scopes:
        keys = [segment.key for segment in chapter.segments[scope.start : scope.end]]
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
                bank_version=bank_version,
                label=f"{each.wave} {each.name} · {place} · chunk {scope.chunk + 1}",
                sample=retries.get(keys[0], first_sample),
                published_at=UNPUBLISHED,
            )
        )
    session.add_all(jobs)
    session.flush()
    return jobs
