"""Jobs taken together: a chapter's, a run's or a translation's."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, or_, select

from waves.passes.common.contract import Failure
from waves.passes.order import DRAFTING, PASSES
from workers.store.db import rows
from workers.store.moves import shared_segments
from workers.store.tables import OPEN, Call, Job, JobState

# A job of these passes is done even if it got no usable answer.
_DISPENSABLE = [name for name, each in PASSES.items() if each.failure is Failure.NOTE]


@dataclass(frozen=True)
class Taken:
    """A job, as far as planning cares."""

    id: int
    pass_name: str
    segments: Sequence[str]
    missing: Sequence[str] = ()
    state: str = JobState.DONE
    run_id: str = ""
    address: str | None = None
    bank_version: int = 0
    first_usable: bool | None = None
    redo: Sequence[str] | None = None

    @property
    def gave_up(self) -> bool:
        """Its own run leaves it at that, and a later one tries again."""
        in_vain = self.pass_name in _DISPENSABLE and self.first_usable is False
        return in_vain or self.state == JobState.FAILED

    def accepted(self) -> "Taken":
        """The part that stands if the job goes no further."""
        if self.state == JobState.DONE and not self.gave_up:
            return self
        drafted = self.segments if self.pass_name == DRAFTING else ()
        missing = set(self.missing)
        return replace(self, segments=[key for key in drafted if key not in missing], missing=())


_CHAPTER_JOBS = select(*(getattr(Job, each.name) for each in fields(Taken))).where(
    Job.translation_id == bindparam("translation"),
    Job.chapter_key == bindparam("chapter"),
    col(Job.dropped_in).is_(None),
)
_IN_READING_ORDER = (col(Job.position).nulls_first(), col(Job.chunk), col(Job.id))


def as_taken(job: Job) -> Taken:
    return Taken(*(getattr(job, each.name) for each in fields(Taken)))


def chapter_jobs(
    session: Session,
    translation_id: int,
    chapter_key: str,
    coming: Mapping[str, set[str]] | None = None,
) -> list[Taken]:
    """With those that took its segments in other chapters. `coming` are such segments that are not
    yet stored as its own, by those chapters' keys."""

    def of(key: str) -> list[Taken]:
        found = rows(session, _CHAPTER_JOBS, translation=translation_id, chapter=key)
        return [Taken(*row) for row in found]

    shared = shared_segments(session, translation_id, chapter_key)
    for other, keys in (coming or {}).items():
        shared[other] = shared.get(other, set()) | keys
    others = [
        job
        for other, keys in shared.items()
        for job in of(other)
        if not keys.isdisjoint(job.segments)
    ]
    return sorted([*of(chapter_key), *others], key=lambda job: job.id)


def open_or_failed(session: Session, translation_id: int) -> Sequence[Job]:
    in_vain = col(Job.pass_name).in_(_DISPENSABLE) & col(Job.first_usable).is_(False)
    unfinished = or_(
        col(Job.state).in_([*OPEN, JobState.FAILED]), in_vain & (col(Job.state) == JobState.DONE)
    )
    return session.exec(select(Job).where(Job.translation_id == translation_id, unfinished)).all()


def open_drafts(session: Session, run_id: str) -> Sequence[Job]:
    query = select(Job).filter_by(run_id=run_id, pass_name=DRAFTING)
    return session.exec(query.where(col(Job.state).in_(OPEN))).all()


def failed(session: Session, run_id: str, most: int | None = None) -> Sequence[Job]:
    query = select(Job).filter_by(run_id=run_id, state=JobState.FAILED)
    return session.exec(query.order_by(*_IN_READING_ORDER).limit(most)).all()


def failed_drafts(session: Session, translation_id: int, chapter_key: str) -> list[Job]:
    query = select(Job).filter_by(translation_id=translation_id, chapter_key=chapter_key)
    # Not in the query, where the state's index might be chosen over the chapter's.
    drafts = session.exec(query.filter_by(pass_name=DRAFTING))
    return [job for job in drafts if job.state == JobState.FAILED]


def unused_sample(session: Session, translation_id: int) -> int:
    highest = select(func.max(Job.sample)).where(Job.translation_id == translation_id)
    return (session.exec(highest).one() or 0) + 1


def chapter_notes(session: Session, translation_id: int, chapter_key: str) -> list[tuple[str, str]]:
    """Each with its pass: the edits that were rejected or undone, and the like."""
    query = select(Job.pass_name, Job.notes).filter_by(
        translation_id=translation_id, chapter_key=chapter_key
    )
    found = session.exec(query.where(Job.state != JobState.DROPPED).order_by(col(Job.id)))
    return [(name, note) for name, own in found for note in own]


def tallies(session: Session, run_id: str) -> defaultdict[str, Counter[str]]:
    """By pass: the sum of what its jobs have counted."""
    query = select(Job.pass_name, Job.tally).where(Job.run_id == run_id)
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, tally in session.exec(query.where(Job.state != JobState.DROPPED)):
        totals[name].update(tally)
    return totals


def next_due(session: Session, run_id: str) -> float | None:
    """When the first of the jobs that were put back is to be tried again."""
    query = select(func.min(Job.not_before)).filter_by(run_id=run_id, state=JobState.PENDING)
    return session.exec(query).one()


def present_trouble(session: Session, run_id: str) -> tuple[str | None, str | None]:
    """The kind and the words of an error, if the jobs under way met one in their last call."""
    under_way = select(Job.id).filter_by(run_id=run_id, state=JobState.RUNNING)
    query = select(Call.trouble, Call.error).where(col(Call.job_id).in_(under_way))
    ended = query.where(col(Call.ended_at).is_not(None)).order_by(col(Call.ended_at).desc())
    return session.exec(ended.limit(1)).first() or (None, None)


def last_error(session: Session, run_id: str) -> str | None:
    """That of the run's newest call, if it failed."""
    query = select(Call.error).where(Call.run_id == run_id).order_by(col(Call.started_at).desc())
    return session.exec(query.limit(1)).first()
