"""Books, their translations, and the text."""

from typing import Any

from sqlalchemy import JSON, Column, Double, Index, LargeBinary, UniqueConstraint
from sqlmodel import Field

from workers.store.tables.base import Table
from workers.store.tables.packed import PackedText

# The author of a revision that no pass wrote.
PERSON = "person"


class Book(Table, table=True):
    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    # One of each kind of line that was found to be a site's. Null if its release kept no list.
    site_lines: list[str] | None = Field(default=None, sa_type=JSON)
    # The texts given to --keep-line.
    kept_lines: list[str] = Field(default_factory=list, sa_type=JSON)


class Edition(Table, table=True):
    """The bytes of one file of a book."""

    __table_args__ = (UniqueConstraint("book_id", "digest"),)

    id: int = Field(default=None, primary_key=True)
    book_id: int = Field(foreign_key="book.id")
    digest: str
    file_name: str
    size: int
    # The first and the last number of each stretch of pieces. With none, it is stored `whole`.
    pieces: list[list[int]] | None = Field(default=None, sa_type=JSON)
    whole: bytes = Field(default=b"", sa_column=Column("data", LargeBinary, nullable=False))


class Piece(Table, table=True):
    """A compressed part of one or more of a book's files."""

    book_id: int = Field(foreign_key="book.id", primary_key=True)
    number: int = Field(primary_key=True)
    digest: str
    data: bytes


class Chapter(Table, table=True):
    """A chapter's identity, with what it last looked like, by which it is recognised."""

    __table_args__ = (Index(None, "book_id", "rank"), Index(None, "book_id", "number"))

    book_id: int = Field(foreign_key="book.id", primary_key=True)
    key: str = Field(primary_key=True)
    title: str
    prints: list[str] = Field(sa_type=JSON)
    # Rises in reading order, through all the files of the book.
    rank: int = 0
    # See `waves.chapters.book_order`. Where no heading has a number, the chapters are `counted`.
    volume: int = 1
    number: int | None = None
    counted: bool = False
    paratext: bool = False


class Segment(Table, table=True):
    """A segment in a chapter that has or had it. It keeps its key when it moves to another."""

    # Without `key` in it, SQLite would rather go through the whole book's primary keys.
    __table_args__ = (Index(None, "book_id", "chapter_key", "key"),)

    book_id: int = Field(foreign_key="book.id", primary_key=True)
    key: str = Field(primary_key=True)
    chapter_key: str = Field(primary_key=True)
    # Stored requests refer to it, so it must never change.
    text: str


class Translation(Table, table=True):
    __table_args__ = (UniqueConstraint("book_id", "language", "rehearsal"),)

    id: int = Field(default=None, primary_key=True)
    book_id: int = Field(foreign_key="book.id")
    language: str
    rehearsal: bool
    brief: str = ""
    # What `book add` goes by. If it is null, the last run's settings stand for it.
    settings: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    # The book's structure as the first run found it. A growing serial must not shift it.
    profile: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    # A hash of each row of the last --glossary. A row that is the same again is not applied, so
    # repeating the command does not undo what a person has changed since.
    seed: list[str] = Field(default_factory=list, sa_type=JSON)
    # By pass: the last of its jobs whose result a pass over the whole book has taken in.
    used_up: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    # The chapters whose text has gone to others, each with the key of the one that got the most.
    dissolved: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    # Rises with every change to the terms or the sheet, so that workers can cache them.
    bank_version: int = 0


class Cut(Table, table=True):
    """One version of a chapter's text, with its chunk boundaries. Never changed once written."""

    __table_args__ = (Index(None, "translation_id", "chapter_key"),)

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    chapter_key: str
    # Of the heading and the paragraphs.
    digest: str
    title: str
    paratext: bool
    line_per_sentence: bool
    chunks: list[dict[str, Any]] = Field(sa_type=JSON)
    # Of the earlier translation that was imported for it.
    import_digest: str | None = None


class Revision(Table, table=True):
    """Append-only. A segment's text is its newest revision by a person, if it has one, and
    otherwise its newest that no dropped job wrote."""

    __table_args__ = (Index(None, "translation_id", "chapter_key"),)

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    # Where the segment was at the time.
    chapter_key: str
    segment_key: str = Field(index=True)
    # Stored requests refer to it, so it must never change.
    text: str = Field(sa_type=PackedText)
    # The pass, a step that code took within it, or for a revision with no job, PERSON.
    author: str
    job_id: int | None = Field(default=None, foreign_key="job.id")
    created_at: float = Field(sa_type=Double)
    # From here on, a person sets the segment's paragraphs, and layout leaves it alone.
    verbatim: bool = False
    # The replacement that made it, or whose undoing did.
    replacement_id: int | None = None


class Output(Table, table=True):
    """What was last written to a path, to tell whether the user has changed it since."""

    path: str = Field(primary_key=True)
    digest: str
    # Of a book: how many characters of each chapter's source it has in translation.
    contents: dict[str, int] | None = Field(default=None, sa_type=JSON)
