"""Books in SQL: their files, the identities of their chapters, and their translations."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from waves.book import READER_VERSION
from waves.chapters.book_order import arranged
from waves.chapters.numbering import Numbering
from waves.chunking.chapter_identity import Identity
from workers.store.book_contents import save_order, slots
from workers.store.tables import Book, Chapter, Cut, Run, Translation


def find_book(session: Session, name: str) -> Book | None:
    return session.exec(select(Book).where(Book.name == name)).first()


def book_name(session: Session, translation_id: int) -> str:
    query = select(Book.name).join(Translation).where(Translation.id == translation_id)
    return session.exec(query).one()


def reader_versions(session: Session, book: Book) -> set[int]:
    query = select(Run.reading).join(Translation).where(Translation.book_id == book.id)
    return {reading.get("version", READER_VERSION) for reading in session.exec(query)}


def story_titles(session: Session, book: Book) -> set[str]:
    """Of the chapters that any translation has counted as story."""
    query = select(Cut.title).join(Translation).where(Translation.book_id == book.id)
    return set(session.exec(query.where(~col(Cut.paratext)))) - {""}


def find_translation(
    session: Session, book: Book, target: str, rehearsal: bool
) -> Translation | None:
    query = select(Translation).filter_by(book_id=book.id, language=target, rehearsal=rehearsal)
    return session.exec(query).first()


def book_names(session: Session) -> Sequence[str]:
    return session.exec(select(Book.name)).all()


def translations(session: Session, book: Book) -> Sequence[Translation]:
    query = select(Translation).filter_by(book_id=book.id)
    return session.exec(query.order_by(col(Translation.id))).all()


def known_chapters(session: Session, book: Book) -> list[Identity]:
    query = select(Chapter.key, Chapter.title, Chapter.prints, Chapter.paratext)
    found = session.exec(query.filter_by(book_id=book.id).order_by(col(Chapter.key)))
    return [Identity(key, title, tuple(prints), paratext) for key, title, prints, paratext in found]


def save_chapters(
    session: Session, book: Book, identities: Sequence[Identity], numbers: Sequence[Numbering]
) -> None:
    """A file's chapters take their places in the book."""
    file = [(each.key, its) for each, its in zip(identities, numbers, strict=True)]
    known = {each.key: each for each in known_chapters(session, book)}
    titles = {each.key: each.title for each in (*known.values(), *identities)}
    order = arranged(slots(session, book.id), file, titles)
    for each in identities:
        if each != known.get(each.key):
            row = Chapter(book_id=book.id, key=each.key, title="", prints=[])
            row = session.get_one(Chapter, (book.id, each.key)) if each.key in known else row
            row.title, row.prints, row.paratext = each.title, list(each.prints), each.paratext
            session.add(row)
    session.flush()
    save_order(session, book.id, order)


def cut_versions(session: Session, translation_id: int, key: str) -> Sequence[tuple[int, str]]:
    """The id and digest of each of a chapter's cuts, newest first."""
    query = select(Cut.id, Cut.digest).filter_by(translation_id=translation_id, chapter_key=key)
    return session.exec(query.order_by(col(Cut.id).desc())).all()
