"""The story sheet, and the order of a book's chapters, by which its facts hold."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# The defaults of the knobs under `passes` that the stored runs knew.
_ON = ("names", "fidelity", "style", "terms", "seam", "typography")
_DEFAULTS = {**dict.fromkeys(_ON, True), "reflow": None}


def upgrade() -> None:
    op.create_table(
        "fact",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("translation_id", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.String(), nullable=False)
            for name in ("about", "subject", "other", "value", "chapter_key", "quote", "status")
        ),
        *(sa.Column(n, sa.Integer(), nullable=False) for n in ("segment", "weight", "changed_in")),
        sa.ForeignKeyConstraint(
            ["translation_id"], ["translation.id"], name=op.f("fk_fact_translation_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fact")),
    )
    op.create_index("ix_fact_translation_id", "fact", ["translation_id"])
    op.add_column(
        "translation", sa.Column("used_up", sa.JSON(), nullable=False, server_default="{}")
    )
    op.add_column("chapter", sa.Column("rank", sa.Integer(), nullable=False, server_default="0"))
    # Chapters were cut in the order in which they were given.
    op.execute(
        "UPDATE chapter SET rank = coalesce((SELECT min(cut.id) FROM cut JOIN translation"
        " ON translation.id = cut.translation_id WHERE translation.book_id = chapter.book_id"
        " AND cut.chapter_key = chapter.key), 0)"
    )

    # A stored run goes on as it was: unread, and with its speech laid out as before.
    runs = sa.table("run", sa.column("id", sa.String()), sa.column("recipe", sa.JSON()))
    for run_id, recipe in op.get_bind().execute(sa.select(runs)).all():
        passes = recipe["knobs"]["passes"]
        recipe["chosen"] += [
            f"passes.{name}" for name, usual in _DEFAULTS.items() if passes[name] != usual
        ]
        passes |= {"read": False, "dialogue": False}
        op.execute(runs.update().where(runs.c.id == run_id).values(recipe=recipe))
