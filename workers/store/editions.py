"""The files that a book came in. What two of them have in common is stored once, since a serial
is often downloaded whole every day."""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence

from sqlalchemy import insert
from sqlmodel import Session, col, select, update

from workers.store.tables import Book, BookChapter, Cut, Edition, Piece, Run, RunChapter

# A piece ends where the bytes before a line's or a tag's end say so, and not at a set offset. So
# an insertion changes only the pieces around it. They come to about 10 KiB.
_EDGE = re.compile(b"[\n>]")
_SHORTEST_PIECE, _LOOK_BACK, _ONE_EDGE_IN = 4096, 32, 32


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def find_edition(session: Session, book: Book, data: bytes) -> int | None:
    query = select(Edition.id).filter_by(book_id=book.id, digest=file_digest(data))
    return session.exec(query).first()


def edition_name(session: Session, edition_id: int) -> str:
    return session.exec(select(Edition.file_name).filter_by(id=edition_id)).one()


def edition_cuts(session: Session, run: Run, edition_id: int, paratext: bool) -> list[int]:
    """Of a file's chapters, or of its other matter, as the run's translation last cut them."""
    readers = select(Run.id).filter_by(translation_id=run.translation_id, edition_id=edition_id)
    planned = col(Run.id).in_(readers) & ~col(RunChapter.borrowed)
    unchanged = select(BookChapter.chapter_key).where(col(BookChapter.file_run_id).in_(readers))
    query = select(Cut.chapter_key, Cut.id).join(RunChapter).join(Run)
    query = query.where(Run.translation_id == run.translation_id, Cut.paratext == paratext)
    query = query.where(planned | col(Cut.chapter_key).in_(unchanged))
    found = session.exec(query.order_by(col(Run.number), col(RunChapter.position)))
    return list(dict(found.all()).values())


def edition_file(session: Session, edition_id: int) -> tuple[str, bytes]:
    """Its name and its bytes."""
    edition = session.get_one(Edition, edition_id)
    if edition.pieces is None:
        return edition.file_name, edition.whole
    query = select(Piece.data).filter_by(book_id=edition.book_id).order_by(col(Piece.number))
    stretches = (query.where(col(Piece.number).between(a, b)) for a, b in edition.pieces)
    pieces = (zlib.decompress(data) for each in stretches for data in session.exec(each))
    return edition.file_name, b"".join(pieces)


def save_edition(session: Session, book: Book, file_name: str, data: bytes) -> int:
    if (stored := find_edition(session, book, data)) is not None:
        return stored
    edition = Edition(
        book_id=book.id,
        digest=file_digest(data),
        file_name=file_name,
        size=len(data),
        pieces=_save_pieces(session, book.id, data),
    )
    session.add(edition)
    session.flush()
    return edition.id


def cut_whole_editions(session: Session) -> None:
    """An earlier release stored each file as it came."""
    query = select(Edition.id, Edition.book_id, Edition.pieces).order_by(col(Edition.id))
    for edition_id, book_id, pieces in session.exec(query).all():
        if pieces is None:
            whole = session.exec(select(Edition.whole).filter_by(id=edition_id)).one()
            cut = {"pieces": _save_pieces(session, book_id, whole), "whole": b""}
            session.exec(update(Edition).filter_by(id=edition_id).values(**cut))


def largest_editions(session: Session, book: Book, count: int) -> Sequence[Run]:
    """For each, the last run that read it."""
    last = select(Run).order_by(col(Run.created_at).desc())
    query = select(Edition.id).filter_by(book_id=book.id)
    largest = session.exec(query.order_by(col(Edition.size).desc(), col(Edition.id)).limit(count))
    runs = (session.exec(last.filter_by(edition_id=each)).first() for each in largest.all())
    return [run for run in runs if run]


def _save_pieces(session: Session, book_id: int, data: bytes) -> list[list[int]]:
    """Returns the first and the last number of each stretch of them."""
    known = dict(session.exec(select(Piece.digest, Piece.number).filter_by(book_id=book_id)).all())
    stretches: list[list[int]] = []
    new = []
    for piece in _pieces(data):
        if (digest := file_digest(piece)[:32]) not in known:
            known[digest] = len(known)
            row = {"digest": digest, "number": known[digest], "data": zlib.compress(piece)}
            new.append({"book_id": book_id, **row})
        if stretches and stretches[-1][1] + 1 == known[digest]:
            stretches[-1][1] += 1
        else:
            stretches.append([known[digest]] * 2)
    if new:
        session.connection().execute(insert(Piece), new)
    return stretches


def _pieces(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        edges = (edge.end() for edge in _EDGE.finditer(data, start + _SHORTEST_PIECE))
        ends = (at for at in edges if not zlib.crc32(data[at - _LOOK_BACK : at]) % _ONE_EDGE_IN)
        end = next(ends, len(data))
        yield data[start:end]
        start = end
