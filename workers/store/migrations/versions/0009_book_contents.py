"""A book's contents across its runs. `list_earlier_books` fills them in."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "book_chapter",
        sa.Column("translation_id", sa.Integer(), nullable=False),
        *(sa.Column(n, sa.String(), nullable=False) for n in ("chapter_key", "run_id")),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("file_run_id", sa.String(), nullable=False),
        *(
            sa.ForeignKeyConstraint([name], [other], name=op.f(f"fk_book_chapter_{name}"))
            for name, other in (
                ("translation_id", "translation.id"),
                ("run_id", "run.id"),
                ("file_run_id", "run.id"),
            )
        ),
        sa.PrimaryKeyConstraint("translation_id", "chapter_key", name=op.f("pk_book_chapter")),
    )
    op.add_column("chapter", sa.Column("volume", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("chapter", sa.Column("number", sa.Integer(), nullable=True))
    for table, name in (
        ("chapter", "counted"),
        ("chapter", "paratext"),
        ("run_chapter", "borrowed"),
        ("run", "for_book"),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("translation", sa.Column("settings", sa.JSON(), nullable=True))
    op.create_index("ix_chapter_book_id_rank", "chapter", ["book_id", "rank"])
    op.create_index("ix_run_chapter_cut_id", "run_chapter", ["cut_id"])
