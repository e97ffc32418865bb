"""What every table has in common."""

from sqlalchemy import MetaData
from sqlmodel import SQLModel


class Table(SQLModel):
    # Rows are not validated, so most tables never need Pydantic's schema.
    model_config = SQLModel.model_config | {"defer_build": True}

    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
