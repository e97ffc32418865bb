"""Runs that find the provider's limit on calls at once."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("run", sa.Column("finds_limit", sa.Boolean(), nullable=True))
