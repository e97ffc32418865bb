"""The flags that a person has dismissed."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "dismissal",
        sa.Column("translation_id", sa.Integer(), nullable=False),
        sa.Column("segment_key", sa.String(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["translation_id"], ["translation.id"], name="fk_dismissal_translation_id"
        ),
        sa.PrimaryKeyConstraint(
            "translation_id", "segment_key", "fingerprint", name="pk_dismissal"
        ),
    )
