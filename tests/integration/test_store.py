import gc
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine, text

from config.errors import InputError
from tests.support.postgres import Postgres, postgres
from workers.store import upgrading
from workers.store.db import HEAD, Store, StoreUnavailable
from workers.store.tables import Spending, Table

# The text index differs by database, so only its migration declares it.
DECLARED = {"include_name": lambda name, *_: not str(name).startswith("search_index")}
_SCHEMA = (
    "SELECT type, name, iif(type = 'table' AND rootpage > 0, NULL, sql) FROM sqlite_master",
    "SELECT name, wr, strict FROM pragma_table_list",
    "SELECT t.name, c.name, c.type, c.[notnull], c.pk "
    "FROM sqlite_master AS t, pragma_table_info(t.name) AS c",
    "SELECT t.name, k.[table], k.[from], k.[to], k.on_delete "
    "FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS k",
    "SELECT * FROM alembic_version",
)


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/100% odd?/store.db"
    else:
        with postgres() as url:
            yield url


def test_migrations_give_the_declared_schema_and_writers_take_turns(address):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(Store, [address] * 4))
        with stores[0].writing() as session:
            context = MigrationContext.configure(session.connection(), opts=DECLARED)
            assert compare_metadata(context, Table.metadata) == []
            assert context.get_current_revision() == HEAD
            session.add(Spending(account="a"))

        def add_one(number):
            with stores[number % 4].writing() as session:
                session.get_one(Spending, "a").spent += 1

        list(pool.map(add_one, range(100)))
    with stores[0].reading() as session:
        assert session.get_one(Spending, "a").spent == 100


def test_a_new_sqlite_store_is_what_the_migrations_would_make(tmp_path):
    """But for the order of columns, and the defaults that filled those added later."""

    def schema(name):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            return [sorted(connection.execute(query), key=str) for query in _SCHEMA]

    Store(f"sqlite:///{tmp_path}/new.db")
    engine = create_engine(f"sqlite:///{tmp_path}/migrated.db", poolclass=NullPool)
    upgrading.migrate(engine)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts=DECLARED)
        assert compare_metadata(context, Table.metadata) == []
    assert schema("new.db") == schema("migrated.db")


def test_a_database_from_the_future_is_refused(tmp_path):
    address = f"sqlite:///{tmp_path}/store.db"
    with Store(address).writing() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer Wavebook"):
        Store(address)


# pg8000 leaves the socket of a failed handshake to the garbage collector.
@pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")
def test_only_the_errors_of_its_own_socket_mean_that_postgresql_is_away():
    def use(store, then=lambda: None):
        with store.writing() as session:
            session.execute(text("SELECT 1"))
            then()

    def another_socket_breaks():
        raise ConnectionResetError

    with Postgres() as server:
        store = Store(server.url)
        with pytest.raises(ConnectionResetError):
            use(store, another_socket_breaks)
        server.stop()
        with server.resetting(), pytest.raises(StoreUnavailable, match="reset"):
            use(store)
    gc.collect()
