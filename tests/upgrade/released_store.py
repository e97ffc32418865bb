"""The store that release 0e19727 wrote, kept as an SQL dump, with what the release made of it."""

import json
import lzma
import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
import yaml
from alembic.migration import MigrationContext
from alembic.operations import Operations

RELEASE = Path(__file__).with_name("release_0e19727")
PROMISES = yaml.safe_load((RELEASE / "promises.yaml").read_text(encoding="utf-8"))
(FIRST_MIGRATION,) = (Path(__file__).parents[2] / "workers").rglob("0001_*.py")
# These stand for the two things in a store that belong to a machine.
_FOLDER, _SERVER = "@FOLDER@", "@SERVER@"


def pack(database, folder, url, name="store"):
    with closing(sqlite3.connect(database)) as connection:
        dump = "\n".join(connection.iterdump())
    (RELEASE / f"{name}.sql.xz").write_bytes(
        lzma.compress(dump.replace(str(folder), _FOLDER).replace(url, _SERVER).encode())
    )


def unpack(folder, url, name="store"):
    """Returns a home, as if the release had worked in this folder with the server at `url`."""
    dump = lzma.decompress((RELEASE / f"{name}.sql.xz").read_bytes()).decode()
    home = folder / "home"
    home.mkdir()
    with closing(sqlite3.connect(home / "wavebook.db")) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(dump.replace(_FOLDER, str(folder)).replace(_SERVER, url))
    return home


def move_to_postgres(home, url):
    """The same rows, in the tables that the release would have made there."""
    database = home / "wavebook.db"
    engines = (f"sqlite:///{database}", url.replace("postgresql:", "postgresql+pg8000:"))
    old, new = (sa.create_engine(each, poolclass=sa.NullPool) for each in engines)
    with old.connect() as source, new.begin() as target:
        context = MigrationContext.configure(target)
        with Operations.context(context):
            runpy.run_path(FIRST_MIGRATION)["upgrade"]()
        target.execute(sa.text("CREATE TABLE alembic_version (version_num text PRIMARY KEY)"))
        schema = sa.MetaData()
        schema.reflect(source)
        for table in schema.sorted_tables:
            for column in table.c:
                if isinstance(column.type, sa.JSON):
                    # Copied as text, or JSON's null and SQL's would become one.
                    column.type = sa.types.NullType()
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
            if "id" in table.c and isinstance(table.c.id.type, sa.Integer):
                last = sa.func.max(table.c.id)
                target.execute(sa.select(sa.func.setval(f"{table.name}_id_seq", last)))
    database.unlink()


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8"))


def record(name, value):
    text = json.dumps(value, ensure_ascii=False, indent=1)
    (RELEASE / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
