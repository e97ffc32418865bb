"""Chapters whose text is an earlier translation."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("cut", sa.Column("import_digest", sa.String(), nullable=True))
