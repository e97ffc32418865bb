"""The flags of a run's chapters in SQL."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, insert
from sqlmodel import Session, col, delete, exists, or_, select

from waves.checks.flags import Flag as Found
from workers.store.db import rows
from workers.store.stages import Place
from workers.store.tables import BookChapter, Cut, Dismissal, Flag, Job, Run, RunChapter

_CLEAR = delete(Flag).filter_by(run_id=bindparam("run"), position=bindparam("place"))
_ADD = insert(Flag)
_DISMISSED = select(Dismissal.segment_key, Dismissal.fingerprint).where(
    Dismissal.translation_id == bindparam("translation"),
    col(Dismissal.segment_key).in_(bindparam("keys")),
)
_PLACES = select(Flag.position, Flag.index).limit(1)


def save_flags(session: Session, run_id: str, position: int, flags: Sequence[Found]) -> None:
    session.connection().execute(_CLEAR, {"run": run_id, "place": position})
    if flags:
        place = {"run_id": run_id, "position": position}
        rows = [{**place, "index": f.index, "name": f.name, "detail": f.detail} for f in flags]
        session.connection().execute(_ADD, rows)


def inherit_flags(session: Session, place: Place, chapter_key: str) -> bool:
    """If the run has not touched the chapter, the flags of the last run that had it still hold."""
    if place.number == 1:
        return False
    touched = exists().where(
        col(Job.translation_id) == place.translation_id,
        col(Job.chapter_key) == chapter_key,
        (col(Job.run_id) == place.run_id) | (col(Job.dropped_in) == place.number),
    )
    listed = exists().where(col(BookChapter.translation_id) == place.translation_id)
    amended = listed.where(col(BookChapter.chapter_key) == chapter_key, col(BookChapter.amended))
    runs = select(RunChapter).join(Run).where(Run.number < place.number)
    runs = runs.where(col(RunChapter.redo).is_(None))
    runs = runs.join(Cut).where(Cut.translation_id == place.translation_id, ~touched, ~amended)
    runs = runs.where(Cut.chapter_key == chapter_key).order_by(col(Run.number).desc())
    earlier = session.exec(runs.limit(1)).first()
    if not (earlier and earlier.done and earlier.cut_id == place.cut_id):
        return False
    found = chapter_flags(session, earlier.run_id, earlier.position)
    flags = [Found(f.name, f.detail, f.index) for f in found]
    save_flags(session, place.run_id, place.position, flags)
    return True


def dismissed(session: Session, translation_id: int, keys: Collection[str]) -> set[tuple[str, str]]:
    """The key and the fingerprint of each dismissal in these segments."""
    return set(rows(session, _DISMISSED, translation=translation_id, keys=[*keys]) if keys else ())


def chapter_flags(session: Session, run_id: str, position: int) -> list[Flag]:
    """In the order in which they were found."""
    query = select(Flag).filter_by(run_id=run_id, position=position)
    return sorted(session.exec(query), key=lambda flag: flag.id)


def run_flags(session: Session, run_id: str) -> Sequence[Flag]:
    """Each chapter's are in reading order."""
    query = select(Flag).filter_by(run_id=run_id)
    return session.exec(query.order_by(col(Flag.index), col(Flag.id))).all()


def flags_beginning(
    session: Session, run_id: str, name: str, starts: Sequence[str]
) -> Sequence[Flag]:
    """Those of a name whose detail begins in one of these ways, in the run's order."""
    begins = or_(*(col(Flag.detail).startswith(start, autoescape=True) for start in starts))
    query = select(Flag).filter_by(run_id=run_id, name=name).where(begins)
    return session.exec(query.order_by(col(Flag.position), col(Flag.index))).all()


def copy_flags(session: Session, source: tuple[str, int], target: tuple[str, int]) -> None:
    """From a chapter's place in one run to its place in another."""
    flags = chapter_flags(session, *source)
    save_flags(session, *target, [Found(flag.name, flag.detail, flag.index) for flag in flags])


def first_flag_after(session: Session, run_id: str, position: int = -1) -> tuple[int, int] | None:
    """The position of its chapter, which is a later one, and the index of its segment."""
    query = _PLACES.where(Flag.run_id == run_id, Flag.position > position)
    return session.exec(query.order_by(col(Flag.position), col(Flag.index))).first()
