"""Chapters in SQL: their cuts, and the text that they have so far."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, Protocol

from sqlalchemy import bindparam, insert
from sqlmodel import Session, col, func, or_, select

from waves import book
from waves.layout import VERBATIM, Setting
from waves.passes.common.reply_forms import PARAGRAPHS
from waves.passes.order import PASSES
from workers.store.db import rows
from workers.store.facts import chapter_ranks
from workers.store.moves import HELD, shared_segments
from workers.store.tables import (
    PERSON,
    Cut,
    Job,
    Revision,
    Run,
    RunChapter,
    Segment,
    Translation,
)

# Whether a job, joined to the run that made it, counts for the run with this number.
_STANDS = (col(Run.number) <= bindparam("number")) & or_(
    col(Job.dropped_in).is_(None), col(Job.dropped_in) > bindparam("number")
)
# The same of a revision, which may have no job.
COUNTS = or_(col(Job.id).is_(None), _STANDS)
_EVERY_REVISION = (
    select(Revision.segment_key, Revision.author, Revision.text)
    .outerjoin(Job)
    .outerjoin(Run)
    # The sum keeps SQLite from going through all the translation's revisions by their index.
    .where(Revision.translation_id + 0 == bindparam("translation"))
    .order_by(col(Revision.id))
)
_REVISIONS = _EVERY_REVISION.where(COUNTS)
_REVISIONS_IN_REDO = _EVERY_REVISION.where(
    or_(COUNTS, col(Run.number) == bindparam("number")),
    col(Revision.segment_key).in_(bindparam("keys")),
)
_REVISIONS_OF_CHAPTER = _REVISIONS.where(col(Revision.segment_key).in_(HELD))
_REVISIONS_OF_KEYS = _REVISIONS.where(col(Revision.segment_key).in_(bindparam("keys")))
_VERBATIM = select(Revision.segment_key).where(
    Revision.translation_id + 0 == bindparam("translation"),
    col(Revision.segment_key).in_(HELD),
    col(Revision.verbatim),
)
LAYING_OUT = [name for name, each in PASSES.items() if each.reply_form is PARAGRAPHS]
_LAYOUTS = (
    select(Job.result, Job.segments)
    .join(Run)
    .where(Job.translation_id == bindparam("translation"))
    .where(col(Job.chapter_key).in_(bindparam("homes")))
    .where(or_(*(Job.pass_name == name for name in LAYING_OUT)), _STANDS)
    .order_by(col(Job.id))
)
_CUT = select(Cut, Translation.book_id).join(Translation).where(Cut.id == bindparam("cut"))
_DISSOLVED = select(Translation.book_id, Translation.dissolved).filter_by(
    id=bindparam("translation")
)
_SEGMENTS = select(Segment.key, Segment.text).where(
    Segment.book_id == bindparam("book"), Segment.chapter_key == bindparam("chapter")
)
_IMPORTED = select(func.max(Cut.id)).where(
    Cut.translation_id == bindparam("translation"),
    Cut.chapter_key == bindparam("chapter"),
    col(Cut.import_digest).is_not(None),
)
_KINDS = {None: book.Kind.PROSE} | {str(each): each for each in book.Kind}
_PLACEMENTS = {str(each): each for each in book.Placement}
_ADD_SEGMENTS, _ADD_CUT = insert(Segment), insert(Cut).returning(col(Cut.id))


class Numbered(Protocol):
    """A run's place among those of its translation."""

    @property
    def translation_id(self) -> int: ...

    @property
    def number(self) -> int: ...


def run_chapters(session: Session, run: Run) -> Sequence[RunChapter]:
    """In reading order."""
    query = select(RunChapter).where(RunChapter.run_id == run.id)
    return session.exec(query.order_by(col(RunChapter.position))).all()


def latest_cuts(session: Session, run: Numbered) -> dict[str, int]:
    """By chapter, in reading order: the run's own cut, or else the newest."""
    entries = select(RunChapter.cut_id).join(Run).where(Run.translation_id == run.translation_id)
    own = set(session.exec(entries.where(Run.number == run.number)))
    query = select(Cut.chapter_key, Cut.id).filter_by(translation_id=run.translation_id)
    cuts = dict(sorted(session.exec(query), key=lambda cut: (cut[1] in own, cut[1])))
    ranks = chapter_ranks(session, run.translation_id)
    return {key: cuts[key] for key in sorted(cuts, key=lambda key: (ranks[key], key))}


def save_cut(session: Session, translation: Translation, chapter: book.Chapter, digest: str) -> int:
    stored = _segment_texts(session, translation.book_id, chapter.key)
    new = [
        {"book_id": translation.book_id, "chapter_key": chapter.key, "key": s.key, "text": s.text}
        for s in chapter.segments
        if s.key not in stored
    ]
    if new:
        session.connection().execute(_ADD_SEGMENTS, new)
    chunks = [
        {
            "key": chunk.key,
            "segments": [segment.key for segment in chunk.segments],
            "kinds": {s.key: s.kind for s in chunk.segments if s.kind != book.Kind.PROSE},
            "scenes": [segment.key for segment in chunk.segments if segment.scene],
            "gaps": [segment.key for segment in chunk.segments if segment.gap],
            "continuing": [segment.key for segment in chunk.segments if segment.continues],
            "imported": {s.key: s.imported for s in chunk.segments if s.imported},
            "est_out": chunk.est_out,
            "boundary": chunk.boundary,
            "flags": list(chunk.flags),
        }
        for chunk in chapter.chunks
    ]
    cut = {
        "translation_id": translation.id,
        "chapter_key": chapter.key,
        "digest": digest,
        "title": chapter.title,
        "paratext": chapter.paratext,
        "line_per_sentence": chapter.line_per_sentence,
        "chunks": chunks,
        "import_digest": chapter.import_digest,
    }
    return int(session.connection().execute(_ADD_CUT, cut).scalar_one())


def load_cut(session: Session, cut_id: int) -> book.Chapter:
    (cut,) = rows(session, _CUT, cut=cut_id)
    texts = _segment_texts(session, cut.book_id, cut.chapter_key)
    chunks = tuple(
        book.Chunk(
            key=chunk["key"],
            segments=tuple(
                book.Segment(
                    key,
                    texts[key],
                    _KINDS[chunk["kinds"].get(key)],
                    key in chunk["continuing"],
                    key in chunk["scenes"],
                    key in chunk.get("gaps", ()),
                    _PLACEMENTS.get(chunk.get("imported", {}).get(key)),
                )
                for key in chunk["segments"]
            ),
            est_out=chunk["est_out"],
            boundary=chunk["boundary"],
            flags=tuple(chunk["flags"]),
        )
        for chunk in cut.chunks
    )
    return book.Chapter(
        cut.chapter_key, cut.title, cut.paratext, chunks, cut.line_per_sentence, cut.import_digest
    )


def book_and_heirs(session: Session, translation_id: int) -> tuple[int, dict[str, str]]:
    """Its book, and for each dissolved chapter the one that got most of its text."""
    ((book_id, heirs),) = rows(session, _DISSOLVED, translation=translation_id)
    return book_id, heirs


def imported_cut(session: Session, translation_id: int, chapter_key: str) -> int | None:
    """The newest of the chapter's cuts that has an earlier translation."""
    ((cut_id,),) = rows(session, _IMPORTED, translation=translation_id, chapter=chapter_key)
    return cut_id and int(cut_id)


def _segment_texts(session: Session, book_id: int, chapter_key: str) -> dict[str, str]:
    return dict(rows(session, _SEGMENTS, book=book_id, chapter=chapter_key))


def revisions(
    session: Session, run: Numbered, chapter_key: str, keys: list[str] | None = None
) -> list[tuple[str, str, str]]:
    """The segment key, author and text of the revisions that count for a run, oldest first.

    They may have been written while the segment was in another chapter.
    What a later run wrote or dropped does not change an earlier run's book.
    """
    query = _REVISIONS_OF_CHAPTER if keys is None else _REVISIONS_OF_KEYS
    return rows(session, query, keys=keys, **_place(run, chapter_key))


def revisions_in_redo(
    session: Session, run: Numbered, keys: list[str], redone: Container[str]
) -> list[tuple[str, str, str]]:
    """As the run's redo sees them: with its own, and without a person's where it fills in."""
    history = rows(session, _REVISIONS_IN_REDO, keys=keys, **_place(run, ""))
    filled = {key for key, text in by_a_person(history).items() if key in redone and not text}
    return [row for row in history if row[0] not in filled or row[1] != PERSON]


def by_a_person(history: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    return {key: text for key, author, text in history if author == PERSON}


def current(history: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """The text of each segment. No pass's revision covers a person's."""
    return {key: text for key, _, text in sorted(history, key=lambda row: row[1] == PERSON)}


def source_texts(session: Session, book_id: int, keys: Sequence[str]) -> dict[str, str]:
    """Of a few segments, from any chapters."""
    query = select(Segment.key, Segment.text).filter_by(book_id=book_id)
    return dict(session.exec(query.where(col(Segment.key).in_(keys))).all())


def newest_texts(session: Session, translation_id: int, keys: Sequence[str]) -> dict[str, str]:
    """The translation of a few segments, from any chapters and whichever run made it."""
    query = (
        select(Revision.translation_id, Revision.segment_key, Revision.author, Revision.text)
        .outerjoin(Job)
        .where(col(Revision.segment_key).in_(keys))
        .where(col(Job.dropped_in).is_(None))
    )
    # Picked out here, or SQLite would go through all the translation's revisions.
    found = session.exec(query.order_by(col(Revision.id)))
    return current(row[1:] for row in found if row[0] == translation_id)


def corrected_keys(
    session: Session, translation_id: int, keys: Sequence[str] | None = None
) -> set[str]:
    """The segments that have a person's text: of a few, or of all."""
    query = select(Revision.segment_key).filter_by(author=PERSON)
    if keys is None:
        return set(session.exec(query.filter_by(translation_id=translation_id)))
    query = query.where(col(Revision.segment_key).in_(keys))
    return set(session.exec(query.where(Revision.translation_id + 0 == translation_id)))


def corrected_chapters(session: Session, translation_id: int) -> set[str]:
    query = select(Revision.chapter_key).filter_by(translation_id=translation_id, author=PERSON)
    return set(session.exec(query.distinct()))


def add_corrections(
    session: Session,
    translation_id: int,
    chapter_key: str,
    texts: Mapping[str, tuple[str, bool]],
    time: float,
) -> None:
    """By segment key: the text, and whether it is verbatim."""
    common: dict[str, Any] = {"translation_id": translation_id, "chapter_key": chapter_key}
    common |= {"author": PERSON, "created_at": time}
    session.add_all(
        Revision(**common, segment_key=key, text=text, verbatim=verbatim)
        for key, (text, verbatim) in texts.items()
    )


def verbatim_keys(session: Session, translation_id: int, chapter_key: str) -> set[str]:
    found = rows(session, _VERBATIM, translation=translation_id, chapter=chapter_key)
    return {key for (key,) in found}


def layout(session: Session, run: Numbered, chapter_key: str) -> dict[str, Setting]:
    homes = [chapter_key, *shared_segments(session, run.translation_id, chapter_key)]
    results = rows(session, _LAYOUTS, homes=homes, **_place(run, chapter_key))
    plans = {key: result[key] for result, keys in results for key in keys if key in (result or {})}
    return plans | dict.fromkeys(verbatim_keys(session, run.translation_id, chapter_key), VERBATIM)


def _place(run: Numbered, chapter_key: str) -> dict[str, Any]:
    return {"translation": run.translation_id, "number": run.number, "chapter": chapter_key}
