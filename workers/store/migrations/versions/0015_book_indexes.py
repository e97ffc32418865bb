"""Indexes for a book's chapters by number and by run, and for its gaps."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_index("ix_chapter_book_id_number", "chapter", ["book_id", "number"])
    op.create_index("ix_book_chapter_run_id_position", "book_chapter", ["run_id", "position"])
    op.create_index("ix_flag_name_run_id_position", "flag", ["name", "run_id", "position"])
