"""Runs and their jobs."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Double, Index, String, UniqueConstraint
from sqlmodel import Field

from workers.store.states import CHAPTERS, JobState
from workers.store.tables.base import Table
from workers.store.tables.packed import PackedJSON

# None is stored as NULL, so that a query can ask for it.
_OPTIONAL_JSON: Any = JSON(none_as_null=True)


class Run(Table, table=True):
    __table_args__ = (UniqueConstraint("translation_id", "number"),)

    id: str = Field(primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    # Its place among the translation's runs. Only the last can be at work.
    number: int
    edition_id: int = Field(foreign_key="edition.id")
    # The options that the edition was read with.
    reading: dict[str, Any] = Field(sa_type=JSON)
    recipe: dict[str, Any] = Field(sa_type=JSON)
    # The run's passes, each with the number of jobs expected of it.
    planned: dict[str, int] = Field(sa_type=JSON)
    chunks: int
    # For a run that was given no file: the one whose chapters `export` writes for it.
    extends: str | None = None
    # For a run of `book redo`, its `Redo`. The recipe is still the book's own.
    redo: dict[str, Any] | None = Field(default=None, sa_type=_OPTIONAL_JSON)

    state: str = Field(sa_type=String, index=True)
    reason: str | None = None
    # The pass that the whole run is at, or CHAPTERS, and how many steps it has taken there.
    stage: str = CHAPTERS
    step: int = 0

    budget: int | None = Field(default=None, sa_type=BigInteger)
    daily_budget: int | None = Field(default=None, sa_type=BigInteger)
    call_budget: int = Field(sa_type=BigInteger)
    spent: int = Field(default=0, sa_type=BigInteger)
    concurrency: int
    # It was given no concurrency, so that figure serves only for estimates. Null if the run's
    # release did not tell.
    finds_limit: bool | None = None
    # Empty for a book that was uploaded, and is to be downloaded.
    output: str
    # A `book` command made it. With no output it writes no file, and it counts chapters by their
    # headings.
    for_book: bool = False
    # The outputs of submitted tasks that are still waiting, since another was asked for.
    other_outputs: list[str] = Field(default_factory=list, sa_type=JSON)
    bilingual: bool = False
    # Editing waits until no term is disputed.
    signoff: bool = False
    # Nothing is sent before this time.
    not_before: float | None = Field(default=None, sa_type=Double)
    off_peak: bool = False
    batch: bool = False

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
    __table_args__ = (Index(None, "run_id", "done"),)

    run_id: str = Field(foreign_key="run.id", primary_key=True)
    position: int = Field(primary_key=True)
    # As --chapters counts. Front matter has 0.
    number: int
    cut_id: int = Field(foreign_key="cut.id", index=True)
    done: bool = False
    # It is a chapter of the book that the run works on, though the run's file lacks it.
    borrowed: bool = False
    # The keys of the segments to translate again, until their new text is in the book.
    redo: list[str] | None = Field(default=None, sa_type=_OPTIONAL_JSON)
    # The lines of the file that the cut lacks. Null if the run's release kept no list.
    left_out: list[str] | None = Field(default=None, sa_type=JSON)


class BookChapter(Table, table=True):
    """A chapter of a translation, in the last run that had it."""

    __tablename__ = "book_chapter"
    __table_args__ = (Index(None, "run_id", "position"),)

    translation_id: int = Field(foreign_key="translation.id", primary_key=True)
    chapter_key: str = Field(primary_key=True)
    run_id: str = Field(foreign_key="run.id")
    position: int
    # The last run that had it in its file.
    file_run_id: str = Field(foreign_key="run.id")
    # It was finished, and has yet to follow a change to the glossary or the sheet.
    amended: bool = False


class Submission(Table, table=True):
    """What became of a `wavebook.submit` or `wavebook.rerun` task."""

    id: str = Field(primary_key=True)
    run_id: str | None = Field(default=None, foreign_key="run.id")
    rejection: str | None = None
    created_at: float = Field(sa_type=Double)


class Job(Table, table=True):
    """One pass over a run of segments, or over the book. A finished job outlives its run."""

    __table_args__ = (
        Index(None, "translation_id", "chapter_key"),
        Index(None, "run_id", "state", "position"),
        Index(None, "run_id", "pass_name", "state"),
    )

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    chapter_key: str
    run_id: str = Field(foreign_key="run.id")
    # The chapter's position in the run, and the chunk's in the chapter. A job about the whole book
    # has no position and no cut, but a `task`, and `chunk` is its number among its fellows.
    position: int | None = None
    chunk: int
    cut_id: int | None = Field(default=None, foreign_key="cut.id")
    task: Any = Field(default=None, sa_type=PackedJSON, nullable=True)
    pass_name: str
    segments: list[str] = Field(sa_type=PackedJSON)
    # Those of `segments` that a draft has no text for yet.
    missing: list[str] = Field(sa_type=PackedJSON)
    # The bank's version when it was made. A term that changes later sends its chunks round again.
    bank_version: int
    label: str
    # A rerun raises it, so that no stored reply answers its own retry.
    sample: int
    # Set by `rerun --model`, in place of the run's.
    model: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    # For a job of a redo: those of `segments` that it may change.
    redo: list[str] | None = Field(default=None, sa_type=_OPTIONAL_JSON)

    state: str = Field(default=JobState.PENDING, sa_type=String, index=True)
    reason: str | None = None
    # The number of the run that dropped it. Earlier runs still export its text. A job of a redo
    # has its own run's here, until its chapter is through.
    dropped_in: int | None = None
    # The run's --base-url when it was done, which a resume can change.
    address: str | None = None
    notes: list[str] = Field(default_factory=list, sa_type=JSON)
    # What it decided besides text: a layout of paragraphs, or the answers to its questions.
    result: Any = Field(default=None, sa_type=PackedJSON)
    # Counts for the report, such as of edits applied and rejected.
    tally: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    # Whether its first request gave anything usable, and when that request began.
    first_usable: bool | None = None
    started_at: float | None = Field(default=None, sa_type=Double)
    published_at: float = Field(sa_type=Double)
    # It was put back to wait until this time.
    not_before: float | None = Field(default=None, sa_type=Double)
    # A token for each claim. Only its holder may write the job's results.
    holder: str | None = None
    lease_until: float | None = Field(default=None, sa_type=Double)


class Flag(Table, table=True):
    """Something that code found in a chapter's finished text, for a person to look at."""

    __table_args__ = (
        Index(None, "run_id", "position", "index"),
        Index(None, "name", "run_id", "position"),
    )
    id: int = Field(default=None, primary_key=True)
    run_id: str = Field(foreign_key="run.id")
    # The chapter's position in the run, and the segment's in the chapter.
    position: int
    index: int
    name: str
    detail: str
