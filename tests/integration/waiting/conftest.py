import shutil
from contextlib import closing

import pytest

from config.settings import Settings
from orchestrator.embedded.valkey import valkey
from tests.support.bench import Bench
from workers.app import connect
from workers.store.db import Store


@pytest.fixture(scope="session")
def parts(tmp_path_factory):
    """A Redis, which each bench empties, and a migrated home, which each bench copies."""
    folder = tmp_path_factory.mktemp("bench")
    # Kept open, so that its files do not change while they are being copied.
    store = Store(Settings(home=folder / "home", database_url=None).database)
    with valkey(folder / "valkey.log") as (url, _), connect(url) as redis:
        yield redis, folder / "home"
    del store


@pytest.fixture
def bench(parts, provider, tmp_path, monkeypatch):
    redis, home = parts
    shutil.copytree(home, Settings().home)
    with closing(Bench(redis, provider, tmp_path, monkeypatch)) as bench:
        yield bench
