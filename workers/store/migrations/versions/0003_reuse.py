"""Which jobs were answered by other jobs' calls."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "reuse",
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("call_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["job.id"], name=op.f("fk_reuse_job_id")),
        sa.ForeignKeyConstraint(["call_id"], ["call.id"], name=op.f("fk_reuse_call_id")),
        sa.PrimaryKeyConstraint("job_id", "call_id", name=op.f("pk_reuse")),
    )
