"""What the store already has of a book: its files, chapters, cuts, translations and runs."""

import hashlib
from collections.abc import Sequence

from sqlmodel import Session, col, select

from config.recipe import Recipe
from waves.book import Chapter, SourceChapter, digest
from waves.chunking.chapter_identity import Identity
from waves.chunking.packing import cut_chapter
from waves.chunking.profile import Profile
from workers.store import tables
from workers.store.chapters import load_cut
from workers.store.tables import (
    Book,
    Cut,
    Edition,
    Run,
    Translation,
)


def stored_edition(session: Session, book: Book, data: bytes) -> int | None:
    query = select(Edition.id).where(
        Edition.book_id == book.id, Edition.digest == file_digest(data)
    )
    return session.exec(query).first()


def stored_translation(
    session: Session, book: Book, target: str, rehearsal: bool
) -> Translation | None:
    query = select(Translation).filter_by(book_id=book.id, language=target, rehearsal=rehearsal)
    return session.exec(query).first()


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def last_run(session: Session, translation_id: int) -> Run | None:
    query = select(Run).where(Run.translation_id == translation_id)
    return session.exec(query.order_by(col(Run.number).desc()).limit(1)).first()


def known_chapters(session: Session, book: Book) -> list[Identity]:
    query = select(tables.Chapter).where(tables.Chapter.book_id == book.id)
    rows = session.exec(query.order_by(col(tables.Chapter.key)))
    return [Identity(row.key, row.title, tuple(row.prints)) for row in rows]


def pinned_cut(
    session: Session,
    translation: Translation | None,
    key: str,
    source: SourceChapter,
    recipe: Recipe,
    profile: Profile,
    recut: bool,
) -> tuple[Chapter, str, int | None]:
    """The chapter's cut, the digest of its text, and the cut's id if it is a stored one."""
    text_digest = digest(source.heading or "", f"{source.paratext:d}", *source.paragraphs)
    versions: Sequence[tuple[int, str]] = []
    if translation:
        query = select(Cut.id, Cut.digest).filter_by(translation_id=translation.id, chapter_key=key)
        versions = session.exec(query.order_by(col(Cut.id).desc())).all()
    same = next((cut_id for cut_id, its_digest in versions if its_digest == text_digest), None)
    stored = load_cut(session, same or versions[0][0]) if versions else None
    if stored and same and not recut:
        return stored, text_digest, same
    fresh = cut_chapter(key, source, recipe.pair, recipe.knobs.chunker, stored, profile)
    return fresh, text_digest, same if fresh == stored else None
