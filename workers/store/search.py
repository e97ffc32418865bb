"""Narrows a search down in SQL, so that the rest of a book or a glossary is never read."""

from collections.abc import Container, Iterable, Sequence

from sqlalchemy import ColumnElement, literal, tuple_
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, exists, or_, select

from workers.store.tables import Cut, Revision, RunChapter, Segment, Term, Translation

# A phrase. Each place has a letter, a class such as [Аа], or None for any character. SQLite's
# LIKE ignores the case of ASCII only, so each letter lists its own forms.
Letters = Sequence[str | None]

# For more strings than this, one pass over the text is quicker than a search for each.
_MOST_SEARCHES = 50


def next_chapter_with(
    session: Session, translation: Translation, run_id: str, letters: Letters, position: int
) -> RunChapter | None:
    """The first from this position on whose source, or any revision, may have the phrase."""
    in_source = exists().where(
        col(Segment.book_id) == translation.book_id,
        col(Segment.chapter_key) == Cut.chapter_key,
        _has(session, col(Segment.text), letters),
    )
    in_any_revision = exists().where(
        col(Segment.book_id) == translation.book_id,
        col(Segment.chapter_key) == Cut.chapter_key,
        col(Revision.segment_key) == Segment.key,
        # The sum keeps SQLite from going through all the translation's revisions by their index.
        col(Revision.translation_id) + 0 == translation.id,
        _has(session, col(Revision.text), letters),
    )
    query = select(RunChapter).join(Cut).where(RunChapter.run_id == run_id)
    query = query.where(in_source | in_any_revision, RunChapter.position >= position)
    return session.exec(query.order_by(col(RunChapter.position)).limit(1)).first()


def terms_with(
    session: Session,
    translation_id: int,
    letters: Letters,
    start: tuple[int, int] | None,
    count: int,
) -> Sequence[Term]:
    """In the order for reviewing, from a rank and id on. With no letters, any term will do."""
    query = select(Term).filter_by(translation_id=translation_id, ignored=False)
    order = col(Term.rank), col(Term.id)
    if letters:
        forms = col(Term.source), col(Term.target)
        query = query.where(or_(*(_has(session, form, letters) for form in forms)))
    if start:
        query = query.where(tuple_(*order) >= tuple_(*map(literal, start)))
    return session.exec(query.order_by(*order).limit(count)).all()


def segments_with(
    session: Session, book_id: int, strings: Sequence[str]
) -> Iterable[tuple[str, str]]:
    """The chapter key and the text of the source segments that may have any of these."""
    query = select(Segment.chapter_key, Segment.text).where(Segment.book_id == book_id)
    if len(strings) <= _MOST_SEARCHES:
        # A placeholder may stand inside a name.
        likes = (col(Segment.text).contains(text, autoescape=True) for text in (*strings, "<"))
        query = query.where(or_(*likes))
    return session.exec(query)


def revised_texts(session: Session, translation_id: int) -> Iterable[tuple[str, str]]:
    """The segment key and the text of every revision."""
    query = select(Revision.segment_key, Revision.text)
    return session.exec(query.where(Revision.translation_id == translation_id))


def chapters_of(session: Session, book_id: int, keys: Container[str]) -> set[str]:
    query = select(Segment.chapter_key, Segment.key).where(Segment.book_id == book_id)
    return {chapter for chapter, key in session.exec(query) if key in keys}


def _has(session: Session, column: Mapped[str], letters: Letters) -> ColumnElement[bool]:
    sqlite = session.get_bind().dialect.name == "sqlite"
    pattern = "".join(letter or ("?" if sqlite else ".") for letter in letters)
    return column.bool_op("GLOB")(f"*{pattern}*") if sqlite else column.regexp_match(pattern)
