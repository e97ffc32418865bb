"""The schema. Every change needs a migration, and a test compares the two.

Money is in nano-dollars and time in Unix seconds. States are stored as plain strings, so that a
new one needs no migration.
"""

from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Double, Index, MetaData, String, UniqueConstraint
from sqlmodel import Field, SQLModel


class Table(SQLModel):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class RunState(StrEnum):
    RUNNING = "running"
    # Stopped, and resumable.
    PAUSED = "paused"
    CAPPED = "capped"
    HALTED = "halted"
    # Ended.
    DONE = "done"
    GAPS = "gaps"
    CANCELLED = "cancelled"
    REPLACED = "replaced"


STOPPED = (RunState.PAUSED, RunState.CAPPED, RunState.HALTED)
FINISHED = (RunState.DONE, RunState.GAPS)


class JobState(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    # Its revisions and sightings count no longer.
    DROPPED = "dropped"


OPEN = (JobState.PENDING, JobState.RUNNING)


class CallState(StrEnum):
    SENT = "sent"
    # The reply is recorded, and is served to any request with the same key.
    ANSWERED = "answered"
    FAILED = "failed"
    # Its worker died. The reservation counts as spent.
    LOST = "lost"


class Book(Table, table=True):
    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)


class Edition(Table, table=True):
    """The bytes of one file of a book."""

    __table_args__ = (UniqueConstraint("book_id", "digest"),)

    id: int = Field(default=None, primary_key=True)
    book_id: int = Field(foreign_key="book.id")
    digest: str
    file_name: str
    data: bytes


class Chapter(Table, table=True):
    """A chapter's identity, with what it last looked like, by which it is recognised."""

    book_id: int = Field(foreign_key="book.id", primary_key=True)
    key: str = Field(primary_key=True)
    title: str
    prints: list[str] = Field(sa_type=JSON)


class Segment(Table, table=True):
    __table_args__ = (Index(None, "book_id", "chapter_key"),)

    book_id: int = Field(foreign_key="book.id", primary_key=True)
    key: str = Field(primary_key=True)
    chapter_key: str
    text: str


class Translation(Table, table=True):
    __table_args__ = (UniqueConstraint("book_id", "language", "rehearsal"),)

    id: int = Field(default=None, primary_key=True)
    book_id: int = Field(foreign_key="book.id")
    language: str
    rehearsal: bool
    brief: str = ""
    # Rises with every change to the terms, so that workers can cache them.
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
    chunks: list[dict[str, Any]] = Field(sa_type=JSON)


class Run(Table, table=True):
    __table_args__ = (UniqueConstraint("translation_id", "number"),)

    id: str = Field(primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    # Its place among the translation's runs. Only the last can be at work.
    number: int
    edition_id: int = Field(foreign_key="edition.id")
    recipe: dict[str, Any] = Field(sa_type=JSON)
    # The run's passes, each with the number of jobs expected of it.
    planned: dict[str, int] = Field(sa_type=JSON)
    chunks: int

    state: str = Field(sa_type=String, index=True)
    reason: str | None = None
    # True until W1.5 has settled the bank.
    drafting: bool = True

    budget: int | None = Field(default=None, sa_type=BigInteger)
    daily_budget: int | None = Field(default=None, sa_type=BigInteger)
    call_budget: int = Field(sa_type=BigInteger)
    spent: int = Field(default=0, sa_type=BigInteger)
    concurrency: int
    output: str

    # A command that watches the run renews this, and writes the output itself. If it lapses, the
    # run is paused. It is null for a run submitted as a task.
    watched_until: float | None = Field(default=None, sa_type=Double)
    # The watching command has a Redis and a worker of its own; shared workers keep off.
    private: bool = False
    created_at: float = Field(sa_type=Double)
    resumed_at: float = Field(sa_type=Double)
    finished_at: float | None = Field(default=None, sa_type=Double)


class RunChapter(Table, table=True):
    __tablename__ = "run_chapter"

    run_id: str = Field(foreign_key="run.id", primary_key=True)
    position: int = Field(primary_key=True)
    # As --chapters counts. Front matter has 0.
    number: int
    cut_id: int = Field(foreign_key="cut.id")
    done: bool = False


class Submission(Table, table=True):
    """What became of a `wavebook.submit` or `wavebook.rerun` task."""

    id: str = Field(primary_key=True)
    run_id: str | None = Field(default=None, foreign_key="run.id")
    rejection: str | None = None
    created_at: float = Field(sa_type=Double)


class Job(Table, table=True):
    """One pass over a run of segments. A finished job outlives its run."""

    __table_args__ = (
        Index(None, "translation_id", "chapter_key"),
        Index(None, "run_id", "state", "position"),
    )

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    chapter_key: str
    run_id: str = Field(foreign_key="run.id")
    # The chapter's position in the run, and the chunk's in the chapter.
    position: int
    chunk: int
    cut_id: int = Field(foreign_key="cut.id")
    pass_name: str
    segments: list[str] = Field(sa_type=JSON)
    # Those of `segments` that a draft has no text for yet.
    missing: list[str] = Field(sa_type=JSON)
    label: str
    # A rerun raises it, so that no stored reply answers its own retry.
    sample: int
    # Set by `rerun --model`, in place of the run's.
    model: dict[str, Any] | None = Field(default=None, sa_type=JSON)

    state: str = Field(default=JobState.PENDING, sa_type=String, index=True)
    reason: str | None = None
    # The number of the run that dropped it. Earlier runs still export its text.
    dropped_in: int | None = None
    # The run's --base-url when it was done, which a resume can change.
    address: str | None = None
    notes: list[str] = Field(default_factory=list, sa_type=JSON)
    # Whether its first request gave anything usable, and when that request began.
    first_usable: bool | None = None
    started_at: float | None = Field(default=None, sa_type=Double)
    published_at: float = Field(sa_type=Double)
    # A token for each claim. Only its holder may write the job's results.
    holder: str | None = None
    lease_until: float | None = Field(default=None, sa_type=Double)


class Request(Table, table=True):
    """The bytes of a request, compressed with zlib."""

    digest: str = Field(primary_key=True)
    body: bytes


class Call(Table, table=True):
    """The ledger. A row is written before its request is sent."""

    id: str = Field(primary_key=True)
    provider: str
    model: str
    # The --base-url, if any. Two servers that use one name are two models.
    address: str | None = None
    request_digest: str = Field(foreign_key="request.digest", index=True)
    sample: int
    run_id: str | None = Field(default=None, foreign_key="run.id", index=True)
    job_id: int | None = Field(default=None, foreign_key="job.id", index=True)
    # Which of the job's requests this is.
    step: str | None = None

    state: str = Field(sa_type=String, index=True)
    # The account in `spending` that it is charged to.
    account: str
    price: dict[str, int] = Field(sa_type=JSON)
    reserved: int = Field(sa_type=BigInteger)
    cost: int = Field(default=0, sa_type=BigInteger)
    usage: dict[str, int] | None = Field(default=None, sa_type=JSON)
    reply: str | None = None
    finish: str | None = None
    error: str | None = None
    started_at: float = Field(sa_type=Double)
    ended_at: float | None = Field(default=None, sa_type=Double)
    lease_until: float = Field(sa_type=Double)


class Spending(Table, table=True):
    """The total of a UTC day. A rehearsal's pretend money has accounts of its own."""

    account: str = Field(primary_key=True)
    spent: int = Field(default=0, sa_type=BigInteger)


class Revision(Table, table=True):
    """Append-only. A segment's text is its newest revision that no dropped job wrote."""

    __table_args__ = (Index(None, "translation_id", "chapter_key"),)

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    chapter_key: str
    segment_key: str = Field(index=True)
    text: str
    # The pass, or for a revision with no job, the person.
    author: str
    job_id: int | None = Field(default=None, foreign_key="job.id")
    created_at: float = Field(sa_type=Double)


class Sighting(Table, table=True):
    """A term as one draft reported it."""

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id", index=True)
    job_id: int = Field(foreign_key="job.id")
    source: str
    target: str
    kind: str
    gender: str | None = None


class Term(Table, table=True):
    __table_args__ = (UniqueConstraint("translation_id", "source"),)

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    source: str
    target: str
    kind: str
    gender: str | None = None


class Output(Table, table=True):
    """What was last written to a path, to tell whether the user has changed it since."""

    path: str = Field(primary_key=True)
    digest: str
