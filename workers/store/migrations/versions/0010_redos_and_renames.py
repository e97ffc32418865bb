"""Redos, and the chapters that have yet to follow a change to the glossary."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("run", sa.Column("extends", sa.String(), nullable=True))
    for table in ("run", "run_chapter", "job"):
        op.add_column(table, sa.Column("redo", sa.JSON(), nullable=True))
    op.add_column(
        "book_chapter",
        sa.Column("amended", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
