"""What goes with the text index. The index itself differs by database: see `search_index`."""

from sqlalchemy import BigInteger, Integer
from sqlmodel import Field

from workers.store.tables.base import Table

# SQLite keeps rows by their id only if its type is spelt INTEGER.
_LONG_ID: type = BigInteger().with_variant(Integer(), "sqlite")  # type: ignore[assignment]


class SearchProgress(Table, table=True):
    """How far a translation has been indexed."""

    __tablename__ = "search_progress"

    translation_id: int = Field(foreign_key="translation.id", primary_key=True)
    last_cut: int = 0
    last_revision: int = 0
    bank_version: int = -1


class SearchEntry(Table, table=True):
    """Gives an id in the index to a source segment, or to one spelling of a term."""

    __tablename__ = "search_entry"

    id: int = Field(primary_key=True, sa_type=_LONG_ID, sa_column_kwargs={"autoincrement": False})
    translation_id: int = Field(foreign_key="translation.id")
    # The segment's key, or the term's source form.
    key: str
    target: str | None = None
