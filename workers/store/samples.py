"""What a new file is compared with: a little of each book, however long it is."""

from collections.abc import Sequence

from sqlmodel import Session, col, exists, func, select

from workers.store.tables import Book, Chapter, Output, Run, Segment, Translation

_CHAPTERS, _SEGMENTS = 8, 150


def latest_text(session: Session, book_id: int) -> list[str]:
    """Paragraphs of its last chapters, in no order."""
    has_text = exists().where(
        col(Segment.book_id) == book_id, col(Segment.chapter_key) == Chapter.key
    )
    last = select(Chapter.key).filter_by(book_id=book_id, paratext=False).where(has_text)
    keys = session.exec(last.order_by(col(Chapter.rank).desc()).limit(_CHAPTERS)).all()
    texts = select(Segment.text).order_by(col(Segment.key)).limit(_SEGMENTS)
    return [
        text
        for key in keys
        for text in session.exec(texts.filter_by(book_id=book_id, chapter_key=key))
    ]


def recent_books(session: Session, source: str, count: int) -> Sequence[tuple[int, str]]:
    """The id and name of the books in this language that were last worked on."""
    query = select(Book.id, Book.name).join(Translation).join(Run)
    query = query.where(col(Run.recipe)["source"].as_string() == source)
    query = query.group_by(col(Book.id), col(Book.name)).order_by(func.max(Run.created_at).desc())
    return session.exec(query.limit(count)).all()


def written_digests(session: Session) -> set[str]:
    """Of what Wavebook last wrote to each path."""
    return set(session.exec(select(Output.digest)))
