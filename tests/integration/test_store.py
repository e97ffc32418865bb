import gc
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from config.errors import InputError
from tests.support.postgres import Postgres, postgres
from workers.store.db import HEAD, Store, StoreUnavailable
from workers.store.tables import Spending, Table

# The text index differs by database, so only its migration declares it.
DECLARED = {"include_name": lambda name, *_: not str(name).startswith("search_index")}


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
