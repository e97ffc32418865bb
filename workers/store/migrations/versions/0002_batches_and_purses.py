"""Batches, and calls that belong to no run."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "batch",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=True),
        sa.Column("file_id", sa.String(), nullable=True),
        sa.Column("remote_id", sa.String(), nullable=True),
        sa.Column("too_large", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_batch_run_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_batch")),
    )
    op.create_index(op.f("ix_batch_run_id"), "batch", ["run_id"], unique=False)
    op.create_index(op.f("ix_batch_due_at"), "batch", ["due_at"], unique=False)
    with op.batch_alter_table("call") as call:
        call.add_column(sa.Column("purse", sa.String(), nullable=True))
        call.add_column(sa.Column("batch_id", sa.Integer(), nullable=True))
        call.add_column(sa.Column("trouble", sa.String(), nullable=True))
        call.create_foreign_key(op.f("fk_call_batch_id"), "batch", ["batch_id"], ["id"])
        call.create_index(op.f("ix_call_batch_id"), ["batch_id"], unique=False)
