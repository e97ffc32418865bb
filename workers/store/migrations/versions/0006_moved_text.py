"""Segments that move between chapters, and what an output file holds."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_index("ix_segment_book_id_chapter_key", "segment")
    with op.batch_alter_table("segment") as segment:
        segment.drop_constraint("pk_segment", type_="primary")
        segment.create_primary_key("pk_segment", ["book_id", "key", "chapter_key"])
    op.create_index(
        "ix_segment_book_id_chapter_key_key", "segment", ["book_id", "chapter_key", "key"]
    )
    op.add_column(
        "translation", sa.Column("dissolved", sa.JSON(), nullable=False, server_default="{}")
    )
    op.add_column("run", sa.Column("other_outputs", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("output", sa.Column("contents", sa.JSON(), nullable=True))
