"""The record of a person's changes to the glossary and the sheet, and a sheet read by pages."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "amendment",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("id", "translation_id")),
        sa.Column("action", sa.String(), nullable=False),
        *(
            sa.Column(name, sa.JSON(), nullable=False)
            for name in ("subjects", "terms", "old_facts", "new_facts", "chapters")
        ),
        sa.Column("run_before", sa.JSON(), nullable=False),
        sa.Column("binds_text", sa.Boolean(), nullable=False),
        sa.Column("run_number", sa.Integer(), nullable=False),
        sa.Column("idle_since", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["translation_id"], ["translation.id"], name="fk_amendment_translation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_amendment"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_amendment_translation_id", "amendment", ["translation_id"])
    for columns in (["about", "subject", "other"], ["status"]):
        name = f"ix_fact_translation_id_{'_'.join(columns)}"
        op.create_index(name, "fact", ["translation_id", *columns])
