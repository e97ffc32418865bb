"""What is kept so that a book can be fixed afterwards."""

from typing import Any

from sqlalchemy import JSON, Double
from sqlmodel import Field

from workers.store.tables.base import Table

# The author of a replacement in text that no person wrote.
REPLACEMENT = "replacement"


class Replacement(Table, table=True):
    """A find and replace over a whole book."""

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id", index=True)
    find: str
    replacement: str
    whole_words: bool
    # It is a rule for later chapters.
    standing: bool
    undone: bool = False


class Export(Table, table=True):
    """When a book was written out. The revisions tell what text that file has."""

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id", index=True)
    # Its usual extension. Empty for all the exports before this time, of which there is no list.
    format: str
    created_at: float = Field(sa_type=Double)


class Dismissal(Table, table=True):
    """A person has looked at a flag, and found nothing wrong."""

    translation_id: int = Field(foreign_key="translation.id", primary_key=True)
    segment_key: str = Field(primary_key=True)
    # Of the flag, and of the text that it was for.
    fingerprint: str = Field(primary_key=True)


class Amendment(Table, table=True):
    """A person's change to the glossary or the sheet, with all that it takes to undo it."""

    # An Undo button on a stale page must not meet another change under the same id.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id", index=True)
    action: str
    # The source forms that the person named.
    subjects: list[str] = Field(sa_type=JSON)
    # By source form: the row before, or None for a new one, and the row after.
    terms: dict[str, Any] = Field(sa_type=JSON)
    old_facts: list[dict[str, Any]] = Field(sa_type=JSON)
    new_facts: list[dict[str, Any]] = Field(sa_type=JSON)
    # By key, the finished chapters that must follow it: the run and the position at which each
    # was done, or None for one that had to follow something else already.
    chapters: dict[str, Any] = Field(sa_type=JSON)
    # How the last run stood before any of the pending changes.
    run_before: dict[str, Any] = Field(sa_type=JSON)
    # Whether text has to agree with it.
    binds_text: bool
    # The last run's number once it was made, and that run's `resumed_at` unless it was at work.
    # While that time stays the same, no text has followed the change: it is pending.
    run_number: int
    idle_since: float | None = Field(default=None, sa_type=Double)
