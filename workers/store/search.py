"""Narrows a search down in SQL, so that the rest of a book or a glossary is never read."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, literal, tuple_, union_all
from sqlmodel import Session, col, func, or_, select

from waves.language.searching import Phrase
from workers.store.search_index import Kind, ids, is_current, matching
from workers.store.tables import Chapter, Revision, SearchEntry, Segment, Term, Translation

# For more strings than this, one pass over the text is quicker than a search for each.
_MOST_SEARCHES = 50
# With more matches than this, reading on finds a page of them sooner than sorting them all.
_MOST_SORTED = 1000
_TERMS_READ_ON = 500


def is_common(session: Session, translation_id: int, phrase: Phrase) -> bool:
    kinds = Kind.SOURCE, Kind.REVISION
    return any(_is_common(session, ids(translation_id, kind), phrase) for kind in kinds)


def ranks_with(
    session: Session, translation: Translation, phrase: Phrase, start: int
) -> Iterator[int]:
    """From this rank on: those of the chapters whose source, or any revision, has the phrase."""
    in_chapter = (col(Chapter.book_id) == Segment.book_id) & (Chapter.key == Segment.chapter_key)

    def placed(text: Any, origin: Any, key: Any, found: Any) -> Any:
        held = (Segment.book_id == translation.book_id) & (Segment.key == key)
        # Outer joins keep SQLite from starting with all the book's chapters or segments.
        query = select(func.coalesce(Chapter.rank, -1).label("rank"), text).select_from(origin)
        return query.outerjoin(Segment, held).outerjoin(Chapter, in_chapter).where(found)

    in_source = col(SearchEntry.id).in_(matching(session, ids(translation.id, Kind.SOURCE), phrase))
    revised = _may_have(session, translation.id, phrase)
    both = union_all(
        placed(Segment.text, SearchEntry, SearchEntry.key, in_source),
        placed(Revision.text, Revision, Revision.segment_key, revised),
    )
    with session.execute(both.order_by("rank")) as found:
        for rank, text in found:
            if rank >= start and phrase.is_in(text):
                start = rank + 1
                yield rank


def terms_with(
    session: Session, translation_id: int, phrase: Phrase, start: tuple[int, int] | None, count: int
) -> Sequence[Term]:
    """In the order for reviewing, from a rank and id on. With an empty phrase, any will do."""
    order = col(Term.rank), col(Term.id)
    query = select(Term).filter_by(translation_id=translation_id, ignored=False)
    if start:
        query = query.where(tuple_(*order) >= tuple_(*map(literal, start)))
    if not phrase.grams:
        return session.exec(query.order_by(*order).limit(count)).all()

    def first(candidates: Any) -> list[Term]:
        with session.execute(candidates.execution_options(yield_per=count)) as rows:
            terms = rows.scalars()
            found = (t for t in terms if phrase.is_in(t.source) or phrase.is_in(t.target))
            return list(islice(found, count))

    if _is_common(session, ids(translation_id, Kind.TERM), phrase):
        near = first(query.order_by(*order).limit(_TERMS_READ_ON))
        if len(near) == count:
            return near
    query = query.where(_term_may_have(session, translation_id, phrase))
    # The sum keeps SQLite from going through all the terms in their order.
    return first(query.order_by(order[0] + 0, order[1]))


def spellings(session: Session, translation_id: int, phrase: Phrase) -> list[tuple[str, str]]:
    """The source and the target of every term, or at least of those with the phrase."""
    query = select(Term.source, Term.target).filter_by(translation_id=translation_id, ignored=False)
    if phrase.grams and is_current(session, translation_id, text=False):
        query = query.where(_term_may_have(session, translation_id, phrase))
    return sorted(session.exec(query))


def _term_may_have(session: Session, translation_id: int, phrase: Phrase) -> ColumnElement[bool]:
    found = col(SearchEntry.id).in_(matching(session, ids(translation_id, Kind.TERM), phrase))
    return col(Term.source).in_(select(SearchEntry.key).where(found))


def _may_have(session: Session, translation_id: int, phrase: Phrase) -> ColumnElement[bool]:
    """Of a revision that is in the index."""
    own = ids(translation_id, Kind.REVISION)
    return col(Revision.id).in_(select(matching(session, own, phrase).subquery().c.rowid - own[0]))


def _is_common(session: Session, among: range, phrase: Phrase) -> bool:
    found = matching(session, among, phrase).limit(_MOST_SORTED).subquery()
    return session.exec(select(func.count()).select_from(found)).one() == _MOST_SORTED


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


def revised_texts(
    session: Session, translation_id: int, phrase: Phrase | None = None
) -> Iterable[tuple[str, str]]:
    """The segment key and the text of every revision, or at least of those with the phrase."""
    query = select(Revision.segment_key, Revision.text)
    if phrase and phrase.grams and is_current(session, translation_id, text=True):
        return session.exec(query.where(_may_have(session, translation_id, phrase)))
    return session.exec(query.where(Revision.translation_id == translation_id))


def chapters_of(session: Session, book_id: int, keys: Collection[str]) -> set[str]:
    query = select(Segment.chapter_key, Segment.key).where(Segment.book_id == book_id)
    if len(keys) <= _MOST_SORTED:
        query = query.where(col(Segment.key).in_(keys))
    return {chapter for chapter, key in session.exec(query) if key in keys}
