"""The schema. Every change needs a migration, and a test compares the two.

Money is in nano-dollars and time in Unix seconds. States are stored as plain strings, so that a
new one needs no migration.
"""

from workers.store.states import CHAPTERS, FINISHED, OPEN, STOPPED, JobState, RunState
from workers.store.tables.bank import Sighting, Term
from workers.store.tables.base import Table
from workers.store.tables.books import (
    PERSON,
    Book,
    Chapter,
    Cut,
    Edition,
    Output,
    Piece,
    Revision,
    Segment,
    Translation,
)
from workers.store.tables.calls import Batch, Call, CallState, ModelTraits, Prefix, Reuse, Spending
from workers.store.tables.fixing import REPLACEMENT, Amendment, Dismissal, Export, Replacement
from workers.store.tables.runs import (
    BookChapter,
    Flag,
    Job,
    Run,
    RunChapter,
    Submission,
)
from workers.store.tables.search import SearchEntry, SearchProgress
from workers.store.tables.sheet import Fact

__all__ = [
    "CHAPTERS",
    "FINISHED",
    "OPEN",
    "PERSON",
    "REPLACEMENT",
    "STOPPED",
    "Amendment",
    "Batch",
    "Book",
    "BookChapter",
    "Call",
    "CallState",
    "Chapter",
    "Cut",
    "Dismissal",
    "Edition",
    "Export",
    "Fact",
    "Flag",
    "Job",
    "JobState",
    "ModelTraits",
    "Output",
    "Piece",
    "Prefix",
    "Replacement",
    "Reuse",
    "Revision",
    "Run",
    "RunChapter",
    "RunState",
    "SearchEntry",
    "SearchProgress",
    "Segment",
    "Sighting",
    "Spending",
    "Submission",
    "Table",
    "Term",
    "Translation",
]
