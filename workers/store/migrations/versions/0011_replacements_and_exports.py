"""Replacements, and the times at which a book was exported."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("revision", sa.Column("replacement_id", sa.Integer(), nullable=True))
    _create_table(
        "replacement",
        sa.Column("find", sa.String(), nullable=False),
        sa.Column("replacement", sa.String(), nullable=False),
        sa.Column("whole_words", sa.Boolean(), nullable=False),
        sa.Column("standing", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
    )
    _create_table(
        "export",
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
    )
    unlisted = "INSERT INTO export (translation_id, format, created_at) SELECT id, '', :now"
    op.execute(sa.text(f"{unlisted} FROM translation").bindparams(now=time.time()))


def _create_table(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("translation_id", sa.Integer(), nullable=False),
        *columns,
        sa.ForeignKeyConstraint(
            ["translation_id"], ["translation.id"], name=f"fk_{name}_translation_id"
        ),
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
    )
    op.create_index(f"ix_{name}_translation_id", name, ["translation_id"])
