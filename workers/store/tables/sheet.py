"""The story sheet."""

from sqlalchemy import Index
from sqlmodel import Field

from workers.store.tables.base import Table


class Fact(Table, table=True):
    """See `waves.sheet.facts`. A change to one raises the bank's version."""

    __table_args__ = (
        Index(None, "translation_id", "about", "subject", "other"),
        Index(None, "translation_id", "status"),
    )

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id", index=True)
    about: str
    subject: str
    other: str
    value: str
    # It holds from this segment of this chapter, or with no chapter, from the start.
    chapter_key: str
    segment: int
    quote: str
    weight: int
    status: str
    changed_in: int = 0
