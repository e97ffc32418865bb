"""A person's text that is exported word for word."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "revision", sa.Column("verbatim", sa.Boolean(), nullable=False, server_default=sa.false())
    )
