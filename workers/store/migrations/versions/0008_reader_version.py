"""Runs from before the reader had versions were read by its first."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    runs = sa.table("run", sa.column("id", sa.String()), sa.column("reading", sa.JSON()))
    connection = op.get_bind()
    for run_id, reading in connection.execute(sa.select(runs)).all():
        changed = runs.update().where(runs.c.id == run_id)
        connection.execute(changed.values(reading={"version": 1, **reading}))
