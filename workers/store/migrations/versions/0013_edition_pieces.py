"""Files in pieces, which a book's editions share."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "piece",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("book_id", "number")),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.id"], name=op.f("fk_piece_book_id")),
        sa.PrimaryKeyConstraint("book_id", "number", name=op.f("pk_piece")),
    )
    op.add_column("edition", sa.Column("pieces", sa.JSON(), nullable=True))
    op.add_column("edition", sa.Column("size", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE edition SET size = length(data)")
