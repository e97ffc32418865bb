"""A run has a stage, and a job about the whole book has no chapter.

Columns are added and dropped, never altered: SQLite would have to rebuild a table to which others
refer.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("run", sa.Column("stage", sa.String(), nullable=False, server_default="chapters"))
    op.add_column("run", sa.Column("step", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE run SET stage = 'draft', step = 1 WHERE drafting AND NOT voted")
    op.execute("UPDATE run SET stage = 'names', step = 1 WHERE drafting AND voted")
    op.execute("ALTER TABLE run DROP COLUMN drafting")
    op.execute("ALTER TABLE run DROP COLUMN voted")

    # Every run had the names pass, without listing it.
    runs = sa.table("run", sa.column("id", sa.String()), sa.column("planned", sa.JSON()))
    for run_id, planned in op.get_bind().execute(sa.select(runs)).all():
        op.execute(runs.update().where(runs.c.id == run_id).values(planned=planned | {"names": 0}))

    op.execute("ALTER TABLE job RENAME COLUMN questions TO task")
    op.drop_index("ix_job_run_id_state_position", "job")
    op.execute("ALTER TABLE job RENAME COLUMN position TO old_position")
    op.add_column("job", sa.Column("position", sa.Integer(), nullable=True))
    op.execute("UPDATE job SET position = old_position WHERE old_position >= 0")
    op.execute("ALTER TABLE job DROP COLUMN old_position")
    op.create_index("ix_job_run_id_state_position", "job", ["run_id", "state", "position"])
