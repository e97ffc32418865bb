"""A command loads what it needs and no more."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.books import chinese_book
from tests.support.commands import Machine

REHEARSED = ("book.txt", "--to", "ru", "--model", "rehearsal")
_LISTING = """
import atexit, pathlib, sys
atexit.register(lambda: pathlib.Path("modules").write_text(" ".join(sys.modules)))
from orchestrator.cli.main import main
main()
"""
NEVER = {"alembic", "flask", "numpy", "py3langid", "waves.formats.epub.reader"}
RUNNING = NEVER | {"celery", "redis", "httpx", "rich.console"}
PASSES = {"waves.passes.order", "jinja2"}
STORE = {"sqlalchemy", "sqlmodel"}


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("light")
    (folder / "book.txt").write_text(chinese_book("light"), encoding="utf-8")
    with closing(Machine(folder)) as machine:
        assert machine.run("translate", *REHEARSED).status == 0
        yield machine


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        (["--help"], RUNNING | PASSES | STORE | {"pydantic", "yaml"}),
        (["status", "book"], RUNNING | PASSES | STORE),
        (["runs"], RUNNING | PASSES | STORE),
        (["chunk", "book.txt", "--to", "ru"], RUNNING | STORE),
        (["book", "list"], RUNNING | PASSES),
        (["glossary", "list", "book"], RUNNING),
        (["book", "export", "book", "-o", "all.txt"], RUNNING),
        (["estimate", *REHEARSED], RUNNING),
        # It has nothing left to do.
        (["translate", *REHEARSED], RUNNING),
    ],
    ids=lambda value: " ".join(value[:2]) if isinstance(value, list) else "",
)
def test_what_a_command_does_not_load(machine, command, unused):
    program = [sys.executable, "-c", _LISTING, *command]
    subprocess.run(program, cwd=machine.folder, env=machine.environment, check=True)
    assert not unused & set((machine.folder / "modules").read_text().split())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere nothing is forked")
@pytest.mark.parametrize(
    "command",
    [
        ["translate", *REHEARSED, "--book", "other", "-o", "other.txt"],
        ["book", "add", "serial", *REHEARSED],
        ["book", "redo", "book", "--numbers", "1", "--yes"],
    ],
    ids=lambda value: " ".join(value[:2]),
)
def test_a_worker_and_the_rehearsal_server_import_nothing_twice(machine, command, monkeypatch):
    logs = [machine.folder / "home/logs" / name for name in ("worker.log", "rehearsal.log")]
    for log in logs:
        log.unlink(missing_ok=True)
    monkeypatch.setitem(machine.environment, "PYTHONPROFILEIMPORTTIME", "1")
    result = machine.run(*command)
    assert result.status == 0, result.err
    for log in logs:
        assert "import time:" in log.read_text()
        assert "waves.passes" not in log.read_text()
