"""The text index."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

# It keeps neither the text nor any position in it.
_SQLITE = [
    "CREATE VIRTUAL TABLE search_index USING fts5"
    "(grams, content='', detail=none, columnsize=0, tokenize=ascii)"
]
_POSTGRES = [
    "CREATE TABLE search_index (rowid bigint PRIMARY KEY, letters text NOT NULL)",
    """CREATE FUNCTION search_grams(letters text) RETURNS tsvector
    LANGUAGE sql IMMUTABLE STRICT COST 100000 AS $$
        SELECT array_to_tsvector(ARRAY(
            SELECT concat(one, lead(one) OVER (), CASE WHEN ascii(one) < 11904
                THEN lead(one, 2) OVER () END)
            FROM unnest(string_to_array(letters, NULL)) AS one
        ))
    $$""",
    "CREATE INDEX search_index_grams ON search_index USING gin (search_grams(letters)) "
    "WITH (gin_pending_list_limit = 256)",
]


def upgrade() -> None:
    counts = ("last_cut", "last_revision", "bank_version")
    columns = (sa.Column(name, sa.Integer(), nullable=False) for name in counts)
    _create_table("search_progress", "translation_id", *columns)
    long_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    _create_table(
        "search_entry",
        "id",
        sa.Column("id", long_id, nullable=False, autoincrement=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("target", sa.String(), nullable=True),
    )
    for statement in _SQLITE if op.get_bind().dialect.name == "sqlite" else _POSTGRES:
        op.execute(statement)


def _create_table(name: str, key: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        *columns,
        sa.Column("translation_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["translation_id"], ["translation.id"], name=f"fk_{name}_translation_id"
        ),
        sa.PrimaryKeyConstraint(key, name=f"pk_{name}"),
    )
