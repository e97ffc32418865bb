"""One real Valkey and one real worker serve these tests. Commands run in this process."""

import sys
import uuid

import pytest

from config.settings import Settings
from orchestrator.cli.main import main
from orchestrator.embedded.stack import Stack
from tests.support.books import chinese_book
from tests.support.commands import SMALL_CHUNKS, Result, until_a_worker_is_up


@pytest.fixture(scope="session")
def _cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("cluster")
    with Stack(Settings(home=home, redis_url=None, database_url=None)) as stack:
        url = stack.start_redis()
        stack.start_worker(url, threads=72)
        yield {"WAVEBOOK_HOME": str(home), "WAVEBOOK_REDIS_URL": url}


@pytest.fixture
def cluster(_cluster):
    # For each test, since the one before may have emptied Redis.
    until_a_worker_is_up(_cluster["WAVEBOOK_REDIS_URL"])
    return _cluster


@pytest.fixture
def offline(monkeypatch, capsys):
    """The command line with no Redis behind it."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["wavebook", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def wavebook(cluster, offline, monkeypatch):
    for name, value in cluster.items():
        monkeypatch.setenv(name, value)
    return offline


@pytest.fixture
def book(tmp_path, request):
    """Two chapters of a few chunks. No other test has its name or its text."""
    path = tmp_path / f"{uuid.uuid4().hex}.txt"
    path.write_text(chinese_book(request.node.name), encoding="utf-8")
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.txt"


@pytest.fixture
def knobs(tmp_path):
    path = tmp_path / "knobs.yaml"
    path.write_text(SMALL_CHUNKS)
    return path


@pytest.fixture
def unread(knobs):
    """The drafts come first, with no sheet and no settled names."""
    knobs.write_text(SMALL_CHUNKS + "passes: {read: false}\n")


@pytest.fixture
def translate(wavebook, book, provider, knobs, out):
    def run(*more, path=book):
        options = [*provider.options, "--budget", "5", "--config", knobs, "-o", out, "--json"]
        return wavebook("translate", path, "--to", "ru", *options, *more)

    return run
