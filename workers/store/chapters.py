"""Chapters in SQL: their cuts, and the text that they have so far."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, insert
from sqlmodel import Session, col, or_, select

from waves import book
from waves.layout import Setting
from waves.reflow import REFLOW
from workers.store.tables import PERSON, Cut, Job, Revision, Run, RunChapter, Segment, Translation


def run_chapters(session: Session, run: Run) -> Sequence[RunChapter]:
    """In reading order."""
    query = select(RunChapter).where(RunChapter.run_id == run.id)
    return session.exec(query.order_by(col(RunChapter.position))).all()


def save_cut(session: Session, translation: Translation, chapter: book.Chapter, digest: str) -> int:
    stored = _segment_texts(session, translation.book_id, chapter.key)
    rows = [
        {"book_id": translation.book_id, "chapter_key": chapter.key, "key": s.key, "text": s.text}
        for s in chapter.segments
        if s.key not in stored
    ]
    if rows:
        session.execute(insert(Segment), rows)
    cut = Cut(
        translation_id=translation.id,
        chapter_key=chapter.key,
        digest=digest,
        title=chapter.title,
        paratext=chapter.paratext,
        line_per_sentence=chapter.line_per_sentence,
        chunks=[
            {
                "key": chunk.key,
                "segments": [segment.key for segment in chunk.segments],
                "kinds": {s.key: s.kind for s in chunk.segments if s.kind != book.Kind.PROSE},
                "scenes": [segment.key for segment in chunk.segments if segment.scene],
                "continuing": [segment.key for segment in chunk.segments if segment.continues],
                "est_out": chunk.est_out,
                "boundary": chunk.boundary,
                "flags": list(chunk.flags),
            }
            for chunk in chapter.chunks
        ],
    )
    session.add(cut)
    session.flush()
    return cut.id


def load_cut(session: Session, cut_id: int) -> book.Chapter:
    cut, book_id = session.exec(
        select(Cut, Translation.book_id).join(Translation).where(Cut.id == cut_id)
    ).one()
    texts = _segment_texts(session, book_id, cut.chapter_key)
    chunks = tuple(
        book.Chunk(
            key=chunk["key"],
            segments=tuple(
                book.Segment(
                    key,
                    texts[key],
                    book.Kind(chunk["kinds"].get(key, book.Kind.PROSE)),
                    key in chunk["continuing"],
                    key in chunk["scenes"],
                )
                for key in chunk["segments"]
            ),
            est_out=chunk["est_out"],
            boundary=chunk["boundary"],
            flags=tuple(chunk["flags"]),
        )
        for chunk in cut.chunks
    )
    return book.Chapter(cut.chapter_key, cut.title, cut.paratext, chunks, cut.line_per_sentence)


def _segment_texts(session: Session, book_id: int, chapter_key: str) -> dict[str, str]:
    query = select(Segment.key, Segment.text).where(
        Segment.book_id == book_id, Segment.chapter_key == chapter_key
    )
    return dict(session.exec(query).all())


def revisions(
    session: Session, run: Run, chapter_key: str, keys: list[str] | None = None
) -> list[tuple[str, str, str]]:
    """The segment key, author and text of the revisions that count for a run, oldest first.

    What a later run wrote or dropped does not change an earlier run's book.
    """
    query = (
        select(Revision.segment_key, Revision.author, Revision.text)
        .outerjoin(Job)
        .outerjoin(Run)
        .where(Revision.translation_id == run.translation_id, Revision.chapter_key == chapter_key)
        .where(or_(col(Job.id).is_(None), _stands(run)))
        .order_by(col(Revision.id))
    )
    if keys is not None:
        query = query.where(col(Revision.segment_key).in_(keys))
    return list(session.exec(query))


def current(history: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """The text of each segment. No pass's revision covers a person's."""
    return {key: text for key, _, text in sorted(history, key=lambda row: row[1] == PERSON)}


def layout(session: Session, run: Run, chapter_key: str) -> dict[str, Setting]:
    query = (
        select(Job.result)
        .join(Run)
        .where(Job.translation_id == run.translation_id, Job.chapter_key == chapter_key)
        .where(Job.pass_name == REFLOW.name, _stands(run))
    )
    results = session.exec(query.order_by(col(Job.id)))
    return {key: setting for result in results for key, setting in (result or {}).items()}


def _stands(run: Run) -> ColumnElement[bool]:
    """Whether a job, joined to the run that made it, counts for this run."""
    undropped = or_(col(Job.dropped_in).is_(None), col(Job.dropped_in) > run.number)
    return undropped & (col(Run.number) <= run.number)
