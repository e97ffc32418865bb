"""No command takes away a translation that is on disk, or that another is waiting for."""

from pathlib import Path

import pytest

from config.settings import Settings
from orchestrator.cli.driver import Driver
from orchestrator.planning.options import Controls
from orchestrator.scheduling import control
from tests.support.books import chinese_book
from tests.support.desk import Desk
from workers.store.tables import Output, Run

BOOK = chinese_book("output", chapters=3, paragraphs=4).splitlines()


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.translate(BOOK)
    return desk


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        (BOOK[:10], True),
        (BOOK[:-2], True),
        ([*BOOK[:-1], BOOK[-1][:9]], True),
        (chinese_book("another", chapters=4).splitlines(), True),
        (chinese_book("output", chapters=4, paragraphs=4).splitlines(), False),
        ([*BOOK[:-1], BOOK[-1] + "他笑了。"], False),
    ],
)
def test_a_file_is_kept_if_the_next_has_less_of_the_book(desk, lines, kept):
    whole = desk.export().path.read_bytes()
    desk.translate(lines)
    backup = desk.export().backup
    assert (backup and backup.read_bytes()) == (whole if kept else None)
    assert desk.export().backup is None


def test_a_file_with_no_account_of_its_chapters_is_kept_if_it_is_longer(desk):
    path = desk.export().path
    with desk.store.writing() as session:
        session.get_one(Output, str(path)).contents = None
    desk.translate(BOOK[:10])
    assert desk.export().backup


def test_a_command_writes_its_own_file_whoever_joins_its_run(desk, monkeypatch, capsys):
    def joined(driver, run):
        with desk.store.writing() as session:
            run = session.get_one(Run, run.id)
            control.resume(session, run, Controls.parse({"output": "second.txt"}))
        return run

    monkeypatch.setattr(Driver, "follow", joined)
    first = desk.run.output
    assert Driver(Settings()).finish(desk.run, as_json=True) == 0
    assert (Path(first).exists(), Path("second.txt").exists()) == (True, False)
    assert "second.txt" not in capsys.readouterr().out
