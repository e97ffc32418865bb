"""A book's chapters in their order and under their numbers, whichever runs made them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, insert, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, delete, exists, func, select

from waves.book import SourceChapter, text_digest
from waves.chapters.book_order import Slot, arranged
from waves.chapters.numbering import Numbering, numbering
from waves.checks.audit import GAP
from workers.store.tables import (
    CHAPTERS,
    OPEN,
    BookChapter,
    Chapter,
    Cut,
    Flag,
    Job,
    Run,
    RunChapter,
    Segment,
    Translation,
)

NO_TEXT = {text_digest(SourceChapter(None, "", (), paratext)) for paratext in (False, True)}


@dataclass(frozen=True)
class Listed:
    """A chapter that a translation has been given."""

    key: str
    title: str
    volume: int
    # As its heading has it. Where no heading of the book has one, the chapters are counted.
    number: int | None
    rank: int
    paratext: bool
    cut_id: int
    digest: str
    # The last run that had it, which has its flags, and its place there.
    run_id: str
    position: int
    done: bool
    gaps: bool
    # The file that it was last read from, and how.
    edition_id: int
    reading: dict[str, Any]
    # It has yet to follow a change to the glossary or the sheet.
    amended: bool = False

    @property
    def left_out(self) -> bool:
        """Whether the user's rules have left nothing of it."""
        return self.digest in NO_TEXT


_file_run = aliased(Run)
_GAPS = exists().where(
    col(Flag.run_id) == BookChapter.run_id,
    col(Flag.position) == BookChapter.position,
    col(Flag.name) == GAP,
)
# An imported chapter is whole even while a run is learning from it.
_DONE = col(RunChapter.done) | col(Cut.import_digest).is_not(None)
_COLUMNS: tuple[Any, ...] = (
    *(Chapter.key, Cut.title, Chapter.volume, Chapter.number, Chapter.rank),
    *(Cut.paratext, Cut.id, Cut.digest, BookChapter.run_id, BookChapter.position, _DONE),
    *(_GAPS, _file_run.edition_id, _file_run.reading, BookChapter.amended),
)
LISTED = (
    select(*_COLUMNS)
    .select_from(Translation)
    .join(Chapter, col(Chapter.book_id) == Translation.book_id)
    .join(
        BookChapter,
        (col(BookChapter.translation_id) == Translation.id)
        & (col(BookChapter.chapter_key) == Chapter.key),
    )
    .join(
        RunChapter,
        (col(RunChapter.run_id) == BookChapter.run_id)
        & (col(RunChapter.position) == BookChapter.position),
    )
    .join(Cut, col(Cut.id) == RunChapter.cut_id)
    .join(_file_run, col(_file_run.id) == BookChapter.file_run_id)
    .where(col(Translation.id) == bindparam("translation"))
    .order_by(col(Chapter.rank))
)
_MOVE = update(Chapter).filter_by(book_id=bindparam("book"), key=bindparam("chapter"))
_ONE: dict[str, Any] = {
    "translation_id": bindparam("translation"),
    "chapter_key": bindparam("chapter"),
}
_UNLIST, _MARK = delete(BookChapter).filter_by(**_ONE), update(BookChapter).filter_by(**_ONE)


def contents(session: Session, translation_id: int) -> list[Listed]:
    """In reading order."""
    return [Listed(*row) for row in session.execute(LISTED, {"translation": translation_id})]


def amended(session: Session, translation_id: int) -> list[Listed]:
    query = LISTED.where(col(BookChapter.amended))
    return [Listed(*row) for row in session.execute(query, {"translation": translation_id})]


def awaiting(session: Session, translation_id: int) -> set[tuple[str, int]]:
    """The run and position of the chapters that have yet to follow a change, but are as whole as
    when they were finished: nothing has begun on them."""
    begun = exists().where(
        col(Job.run_id) == BookChapter.run_id,
        col(Job.position) == BookChapter.position,
        col(Job.state).in_(OPEN),
    )
    query = select(BookChapter.run_id, BookChapter.position)
    query = query.filter_by(translation_id=translation_id, amended=True)
    query = query.join(Run, col(Run.id) == BookChapter.run_id).where(Run.stage == CHAPTERS, ~begun)
    return {(run_id, position) for run_id, position in session.exec(query)}


def mark_amended(
    session: Session, translation_id: int, keys: Iterable[str], value: bool = True
) -> None:
    if rows := [{"translation": translation_id, "chapter": key, "amended": value} for key in keys]:
        session.connection().execute(_MARK, rows)


def unplanned(session: Session, translation: Translation) -> list[Any]:
    """The title, volume, number and rank of the chapters that came in a file, but in no run."""
    listed = exists().where(
        col(BookChapter.translation_id) == translation.id,
        col(BookChapter.chapter_key) == Chapter.key,
    )
    query = select(Chapter.key, Chapter.title, Chapter.volume, Chapter.number).add_columns(
        col(Chapter.rank)
    )
    found = session.execute(query.where(col(Chapter.book_id) == translation.book_id, ~listed))
    return [row for row in found if row.key not in translation.dissolved]


def list_chapters(session: Session, run: Run, places: Iterable[tuple[str, int]]) -> None:
    """The chapters with these keys are now at these positions of the run, and from its file."""
    common = {"translation_id": run.translation_id, "run_id": run.id, "file_run_id": run.id}
    rows = [{**common, "chapter_key": key, "position": position} for key, position in places]
    unlist(session, run.translation_id, [str(row["chapter_key"]) for row in rows])
    if rows:
        session.connection().execute(insert(BookChapter), rows)


def read_from(session: Session, run: Run, keys: Iterable[str]) -> None:
    """The run's file has these chapters too. An export then opens one file, and not each day's."""
    rows = [{"translation": run.translation_id, "chapter": k, "file_run_id": run.id} for k in keys]
    if rows:
        session.connection().execute(_MARK, rows)


def unlist(session: Session, translation_id: int, keys: Iterable[str]) -> None:
    session.flush()
    if rows := [{"translation": translation_id, "chapter": key} for key in keys]:
        session.connection().execute(_UNLIST, rows)


def borrow(session: Session, run: Run, chapters: Iterable[Listed]) -> list[int]:
    """Gives the last run chapters that are not in its file, as not done. Returns the position of
    each in it. Those that it has already stay as they are."""
    last = session.exec(select(func.max(RunChapter.position)).filter_by(run_id=run.id)).one()
    free, positions = 0 if last is None else last + 1, []
    for chapter in chapters:
        listed = session.get_one(BookChapter, (run.translation_id, chapter.key))
        if listed.run_id != run.id:
            before = session.get_one(RunChapter, (listed.run_id, listed.position))
            entry = RunChapter(
                run_id=run.id,
                position=free,
                number=chapter.number or 0,
                cut_id=before.cut_id,
                left_out=before.left_out,
                borrowed=True,
            )
            session.add(entry)
            listed.run_id, listed.position, free = run.id, free, free + 1
        positions.append(listed.position)
    session.flush()
    return positions


def give_back(session: Session, run: Run, key: str, run_id: str, position: int) -> None:
    """Undoes `borrow`: the chapter is at this earlier place again."""
    listed = session.get_one(BookChapter, (run.translation_id, key))
    session.exec(delete(Flag).filter_by(run_id=run.id, position=listed.position))
    session.exec(delete(RunChapter).filter_by(run_id=run.id, position=listed.position))
    listed.run_id, listed.position = run_id, position
    session.flush()


def slots(session: Session, book_id: int) -> list[Slot]:
    """In reading order, with only the numbers that headings gave."""
    query = select(Chapter.key, Chapter.volume, Chapter.number, Chapter.counted)
    found = session.exec(query.filter_by(book_id=book_id).order_by(col(Chapter.rank)))
    return [Slot(key, volume, None if counted else n) for key, volume, n, counted in found]


def save_order(session: Session, book_id: int, order: Sequence[Slot]) -> None:
    names = ("rank", "volume", "number", "counted")
    query = select(Chapter.key, Chapter.paratext).add_columns(*(getattr(Chapter, n) for n in names))
    stored = {row[0]: row[1:] for row in session.execute(query.filter_by(book_id=book_id))}
    counted, count, rows = all(slot.number is None for slot in order), 0, []
    for rank, slot in enumerate(order):
        paratext, *before = stored[slot.key]
        count += not paratext
        values = [rank, slot.volume, count if counted and not paratext else slot.number, counted]
        if values != before:
            rows.append(
                {"book": book_id, "chapter": slot.key, **dict(zip(names, values, strict=True))}
            )
    if rows:
        session.connection().execute(_MOVE, rows)


def list_earlier_books(session: Session) -> None:
    """For runs from before books had contents: as if their files were given again, in turn."""
    unlisted = ~exists().where(col(BookChapter.translation_id) == Run.translation_id)
    query = select(Translation.book_id, Run).join(Run).where(unlisted)
    runs = defaultdict(list)
    for book_id, run in session.exec(query.order_by(col(Run.created_at), col(Run.number))).all():
        runs[book_id].append(run)
    for book_id, its_runs in runs.items():
        _list_earlier_book(session, book_id, its_runs)


def _list_earlier_book(session: Session, book_id: int, runs: Sequence[Run]) -> None:
    heading = select(Segment.text).where(
        Segment.book_id == book_id,
        Segment.chapter_key == Cut.chapter_key,
        Segment.key == col(Cut.chunks)[0, "segments", 0].as_string(),
    )
    chapters = {row.key: row for row in session.exec(select(Chapter).filter_by(book_id=book_id))}
    # By edition and chapter: its place in that file, and its numbers.
    files: dict[int, dict[str, tuple[int, Numbering]]] = defaultdict(dict)
    for run in runs:
        query = select(RunChapter, Cut.chapter_key, Cut.paratext, heading.scalar_subquery())
        query = query.join_from(RunChapter, Cut).where(RunChapter.run_id == run.id)
        found = session.exec(query.order_by(col(RunChapter.position))).all()
        list_chapters(session, run, [(key, entry.position) for entry, key, *_ in found])
        for entry, key, paratext, first in found:
            title, chapters[key].paratext = chapters[key].title, paratext
            numbers = (
                Numbering() if paratext else numbering(title, first if title in first else None)
            )
            files[run.edition_id][key] = entry.number, numbers
    order: list[Slot] = []
    titles = {key: row.title for key, row in chapters.items()}
    for file in files.values():
        in_order = sorted(file, key=lambda key: file[key][0])
        order = arranged(order, [(key, file[key][1]) for key in in_order], titles)
    rest = chapters.keys() - {slot.key for slot in order}
    later = [(key, numbering(chapters[key].title)) for key in sorted(rest)]
    later.sort(key=lambda chapter: chapter[1].number or 0)
    save_order(session, book_id, arranged(order, later, titles))
    for translation in session.exec(select(Translation).filter_by(book_id=book_id)).all():
        unlist(session, translation.id, translation.dissolved)
