"""What is kept so that a book can be fixed afterwards."""

from sqlalchemy import Double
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
