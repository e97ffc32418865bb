"""The bank, and what it was made from."""

from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from workers.store.tables.base import Table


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
    """One source form of an entity. The rows of an entity share its kind, gender and note."""

    __table_args__ = (
        UniqueConstraint("translation_id", "source"),
        Index(None, "translation_id", "entity"),
        Index(None, "translation_id", "status"),
        Index(None, "translation_id", "rank", "id"),
    )

    id: int = Field(default=None, primary_key=True)
    translation_id: int = Field(foreign_key="translation.id")
    source: str
    target: str
    kind: str
    gender: str | None = None
    note: str = ""
    status: str
    entity: str
    votes: list[Any] = Field(default_factory=list, sa_type=JSON)
    former: list[str] = Field(default_factory=list, sa_type=JSON)
    # A person has said that its gender is to stay unknown.
    withheld: bool = False
    # A person has said that it is no term. The row keeps the drafts from bringing it back.
    ignored: bool = False
    # The bank's version when a person last changed its spelling or gender, and its gender.
    changed_in: int = 0
    regendered_in: int = 0
    # How many segments have the source form, and the keys of the first few.
    mentions: int = 0
    evidence: list[str] = Field(default_factory=list, sa_type=JSON)
    # The order for reviewing: disputed terms first, and then the commonest.
    rank: int = 0
