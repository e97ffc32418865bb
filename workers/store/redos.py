"""A redo in SQL. Its jobs count as dropped until their chapter is through every pass, so the book
keeps its earlier text, whatever becomes of the run."""

from collections.abc import Sequence

from sqlmodel import Session, col, func, select, update

from config.recipe import SAMPLES_A_DRAW
from waves.passes.order import DRAFTING
from workers.store.book_contents import Listed
from workers.store.db import now
from workers.store.run_jobs import Taken, as_taken
from workers.store.stages import Place
from workers.store.tables import (
    PERSON,
    BookChapter,
    Call,
    Job,
    JobState,
    Revision,
    Run,
    RunChapter,
)

# The author of a person's revisions that count no longer: they took one back, or they left a
# segment empty and then had it filled.
WITHDRAWN = "person, withdrawn"


def last_ordinary_run(session: Session, translation_id: int) -> Run:
    query = select(Run).filter_by(translation_id=translation_id).order_by(col(Run.number).desc())
    return session.exec(query.where(col(Run.redo).is_(None)).limit(1)).one()


def earlier_redos(session: Session, translation_id: int) -> Sequence[Run]:
    """Newest first."""
    query = select(Run).filter_by(translation_id=translation_id).order_by(col(Run.number).desc())
    return session.exec(query.where(col(Run.redo).is_not(None))).all()


def unasked_sample(session: Session, first: int) -> int:
    """Of the draw that begins with `first`: one that no stored reply has, of any book."""
    in_draw = col(Call.sample).between(first, first + SAMPLES_A_DRAW - 1)
    return (session.exec(select(func.max(Call.sample)).where(in_draw)).one() or first) + 1


def add_chapters(session: Session, run: Run, chapters: Sequence[tuple[Listed, list[str]]]) -> None:
    """Each with the keys of the segments to redo. The book goes on listing their earlier runs."""
    for position, (chapter, keys) in enumerate(chapters):
        before = session.get_one(RunChapter, (chapter.run_id, chapter.position))
        entry = RunChapter(
            run_id=run.id,
            position=position,
            number=chapter.number or 0,
            cut_id=chapter.cut_id,
            left_out=before.left_out,
            borrowed=True,
            redo=keys,
        )
        session.add(entry)
    session.flush()


def redone_cuts(session: Session, run_id: str) -> set[int]:
    """Of the chapters whose redo is not over."""
    query = select(RunChapter.cut_id).filter_by(run_id=run_id)
    return set(session.exec(query.where(col(RunChapter.redo).is_not(None))))


def taken(session: Session, place: Place) -> list[Taken]:
    """The redo's jobs on the chapter so far."""
    return list(map(as_taken, _jobs(session, place)))


def _jobs(session: Session, place: Place) -> Sequence[Job]:
    query = select(Job).filter_by(run_id=place.run_id, position=place.position)
    return session.exec(query.where(Job.state != JobState.DROPPED).order_by(col(Job.id))).all()


def accept(session: Session, place: Place, chapter_key: str) -> set[str]:
    """Puts the chapter's new text in the book. Returns the keys of the segments that have one."""
    drafted = set()
    for job in _jobs(session, place):
        job.dropped_in = None
        if job.pass_name == DRAFTING:
            drafted |= set(job.segments) - set(job.missing)
    session.get_one(RunChapter, (place.run_id, place.position)).redo = None
    listed = session.get_one(BookChapter, (place.translation_id, chapter_key))
    listed.run_id, listed.position = place.run_id, place.position
    session.flush()
    return drafted


def take_up(session: Session, failed: Job) -> None:
    """Its segments are being redone again, since it is tried once more."""
    entry = session.get_one(RunChapter, (failed.run_id, failed.position))
    entry.redo = sorted({*(entry.redo or ()), *(failed.redo or ())})


def withdraw(session: Session, translation_id: int, keys: Sequence[str]) -> None:
    """What a person wrote in these segments no longer covers what a pass writes."""
    own = update(Revision).where(col(Revision.translation_id) + 0 == translation_id)
    own = own.where(col(Revision.segment_key).in_(keys), col(Revision.author) == PERSON)
    session.exec(own.values(author=WITHDRAWN, verbatim=False))


def take_back(session: Session, made: Revision, before: Revision) -> None:
    """A person's revision gives way to the one before it. Both go when that one's job does."""
    made.author, made.verbatim, made.job_id = WITHDRAWN, False, before.job_id
    if before.author != PERSON:
        again = before.model_dump(exclude={"id", "created_at"})
        session.add(Revision(**again, created_at=now(session)))
