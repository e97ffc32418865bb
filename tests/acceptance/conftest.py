"""These tests start `wavebook` as a user does, so each has its own Valkey and worker."""

from contextlib import closing

import pytest

from tests.support.books import chinese_book
from tests.support.commands import Machine


@pytest.fixture
def machine(tmp_path):
    (tmp_path / "book.txt").write_text(chinese_book("acceptance"), encoding="utf-8")
    for stray in ("config.py", "prompts.py"):
        (tmp_path / stray).write_text("raise SystemExit('a stray module was imported')")
    with closing(Machine(tmp_path)) as machine:
        yield machine


@pytest.fixture
def translation(provider):
    options = ["--to", "ru", "--budget", "5", "--config", "small.yaml", "--json"]
    return ["translate", "book.txt", *provider.options, *options]
