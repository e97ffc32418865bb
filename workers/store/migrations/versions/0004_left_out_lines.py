"""The lines that a book has left out as a site's, and those that its user has put back."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("book", sa.Column("site_lines", sa.JSON(), nullable=True))
    op.add_column("book", sa.Column("kept_lines", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("run_chapter", sa.Column("left_out", sa.JSON(), nullable=True))
