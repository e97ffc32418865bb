from contextlib import closing

import pytest

from tests.support.bench import Bench


@pytest.fixture
def bench(redis, provider, tmp_path, monkeypatch):
    with closing(Bench(redis, provider, tmp_path, monkeypatch)) as bench:
        yield bench
