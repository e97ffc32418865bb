"""Narrows a search down in SQL, so that the rest of a book or a glossary is never read."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Select, literal, tuple_, union_all
from sqlmodel import Session, col, func, or_, select

from waves.language.searching import Phrase
from workers.store.search_index import Kind, ids, is_current, matching
from workers.store.tables import Chapter, Revision, SearchEntry, Segment, Term, Translation

# For more strings than this, one pass over the text is quicker than a search for each.
_MOST_SEARCHES = 50
# With more matches than this, reading on finds a page of them sooner than sorting them all.
_MOST_SORTED = 1000
_TERMS_READ_ON = 500


class TextSearch:
    """For a phrase in one translation. The index is asked once, unless the phrase is common."""

    def __init__(self, session: Session, translation: Translation, phrase: Phrase) -> None:
        self._session, self._translation, self._phrase = session, translation, phrase

    @property
    def is_common(self) -> bool:
        return None in self._few.values()

    def ranks(self, start: int) -> Iterator[int]:
        """From this one on: of the chapters whose source, or any revision, has the phrase."""
        if all(found == [] for found in self._few.values()):
            return
        sources = self._placed(Segment.text, SearchEntry.key, SearchEntry.id, Kind.SOURCE)
        revisions = self._placed(Revision.text, Revision.segment_key, Revision.id, Kind.REVISION)
        # A union's columns have the types of its first part, and revisions need unpacking.
        with self._session.execute(union_all(revisions, sources).order_by("rank")) as found:
            for rank, text in found:
                if rank >= start and self._phrase.is_in(text):
                    start = rank + 1
                    yield rank

    @cached_property
    def _few(self) -> dict[Kind, list[int] | None]:
        kinds = Kind.SOURCE, Kind.REVISION
        return {kind: _if_few(self._session, self._matching(kind)) for kind in kinds}

    def _matching(self, kind: Kind) -> Select[Any]:
        if kind is Kind.REVISION:
            return _revision_ids(self._session, self._translation.id, self._phrase)
        return matching(self._session, ids(self._translation.id, kind), self._phrase)

    def _placed(self, text: Any, key: Any, own_id: Any, kind: Kind) -> Any:
        few = self._few[kind]
        held = (Segment.book_id == self._translation.book_id) & (Segment.key == key)
        holder = (col(Chapter.book_id) == Segment.book_id) & (Chapter.key == Segment.chapter_key)
        query = select(func.coalesce(Chapter.rank, -1).label("rank"), text).select_from(key.class_)
        # Outer joins keep SQLite from starting with all the book's chapters or segments.
        query = query.outerjoin(Segment, held).outerjoin(Chapter, holder)
        return query.where(own_id.in_(self._matching(kind) if few is None else few))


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

    if _if_few(session, matching(session, ids(translation_id, Kind.TERM), phrase)) is None:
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


def _revision_ids(session: Session, translation_id: int, phrase: Phrase) -> Select[Any]:
    own = ids(translation_id, Kind.REVISION)
    found = matching(session, own, phrase)
    return found.with_only_columns(found.selected_columns.rowid - own[0])


def _if_few(session: Session, query: Select[Any]) -> list[int] | None:
    found = list(session.scalars(query.limit(_MOST_SORTED)))
    return found if len(found) < _MOST_SORTED else None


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
        found = _revision_ids(session, translation_id, phrase)
        return session.exec(query.where(col(Revision.id).in_(found)))
    return session.exec(query.where(Revision.translation_id == translation_id))


def chapters_of(session: Session, book_id: int, keys: Collection[str]) -> set[str]:
    query = select(Segment.chapter_key, Segment.key).where(Segment.book_id == book_id)
    if len(keys) <= _MOST_SORTED:
        query = query.where(col(Segment.key).in_(keys))
    return {chapter for chapter, key in session.exec(query) if key in keys}
