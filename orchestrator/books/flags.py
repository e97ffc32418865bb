"""The flags of a run's chapters: found by code once a chapter is done, and stored."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from sqlalchemy import bindparam, insert
from sqlmodel import Session, col, delete, exists, select

from config.languages import Pair
from waves.book import Chapter
from waves.checks.audit import audit
from waves.checks.flags import Flag as Found
from waves.glossary.bank import Bank
from workers.store.chapters import Numbered, current, revisions
from workers.store.stages import Place
from workers.store.tables import PERSON, Flag, Job, Run, RunChapter, Segment, Translation

CORRECTION = "correction"


_CLEAR = delete(Flag).filter_by(run_id=bindparam("run"), position=bindparam("place"))
_ADD = insert(Flag)


def find_flags(
    session: Session, run: Numbered, chapter: Chapter, bank: Bank, pair: Pair
) -> list[Found]:
    history = revisions(session, run, chapter.key)
    flags = audit(chapter, current(history), bank, pair)
    corrected = {key: text for key, author, text in history if author == PERSON}
    return [*_orphans(session, run, chapter, corrected), *flags]


def save_flags(session: Session, run_id: str, position: int, flags: Sequence[Found]) -> None:
    session.connection().execute(_CLEAR, {"run": run_id, "place": position})
    if flags:
        place = {"run_id": run_id, "position": position}
        rows = [{**place, "index": f.index, "name": f.name, "detail": f.detail} for f in flags]
        session.connection().execute(_ADD, rows)


def inherit_flags(session: Session, place: Place, chapter_key: str) -> bool:
    """If the run has not touched the chapter, the last run's flags still hold."""
    if place.number == 1:
        return False
    touched = exists().where(
        col(Job.translation_id) == place.translation_id,
        col(Job.chapter_key) == chapter_key,
        (col(Job.run_id) == place.run_id) | (col(Job.dropped_in) == place.number),
    )
    earlier = session.exec(
        select(RunChapter)
        .join(Run)
        .where(Run.translation_id == place.translation_id, Run.number == place.number - 1)
        .where(RunChapter.cut_id == place.cut_id, col(RunChapter.done), ~touched)
    ).first()
    if earlier:
        found = select(Flag).filter_by(run_id=earlier.run_id, position=earlier.position)
        flags = [
            Found(f.name, f.detail, f.index) for f in session.exec(found.order_by(col(Flag.id)))
        ]
        save_flags(session, place.run_id, place.position, flags)
    return earlier is not None


def _orphans(
    session: Session, run: Numbered, chapter: Chapter, corrected: dict[str, str]
) -> Iterator[Found]:
    """A person's correction of a paragraph whose source has changed since is shown beside it."""
    for key in sorted(corrected.keys() - chapter.positions.keys()):
        book_id = session.get_one(Translation, run.translation_id).book_id
        sources = [segment.text for segment in chapter.segments]
        like = get_close_matches(session.get_one(Segment, (book_id, key)).text, sources, n=1)
        index = sources.index(like[0]) if like else 0
        if not like or chapter.segments[index].key not in corrected:
            detail = f"the source has changed since you corrected it to: {corrected[key]}"
            yield Found(CORRECTION, detail, index)
