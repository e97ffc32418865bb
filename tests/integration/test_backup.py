import gc

import pytest

from orchestrator.cli.backup_commands import backup
from tests.support.commands import SMALL_CHUNKS


def test_a_run_is_copied_at_work_finished_in_another_home_and_outlives_an_emptied_store(
    translate, offline, provider, knobs, out, tmp_path, monkeypatch, capsys
):
    knobs.write_text(
        SMALL_CHUNKS + "passes: {read: false, style: false, seam: false, reflow: false}"
    )
    copy, home = tmp_path / "copy.db", tmp_path / "another"

    def copy_during_the_fourth_call(seen):
        if seen.number == 4:
            backup(copy)
            assert capsys.readouterr().out == f"Wrote {copy}\n"

    provider.intercept = copy_during_the_fourth_call
    run = translate("--concurrency", 1).json["run"]
    book, first = out.read_bytes(), provider.bodies()

    out.unlink()
    monkeypatch.setenv("WAVEBOOK_HOME", str(home))
    monkeypatch.delenv("WAVEBOOK_REDIS_URL")
    assert offline("restore", copy).status == 0
    assert offline("status", run, "--json").json["state"] == "paused"
    finished = translate("--concurrency", 8)
    assert (finished.status, finished.json["run"], out.read_bytes()) == (0, run, book)
    assert sorted(provider.bodies(len(first))) == sorted(first[3:])

    paid = len(provider.seen)
    gc.collect()
    (home / "wavebook.db").write_bytes(b"")
    refused = translate()
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    assert "wavebook restore" in refused.err
    assert "--yes" in offline("restore").err
    assert offline("restore", "--yes").status == 0
    assert translate().json == finished.json
    assert len(provider.seen) == paid


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_postgresql_is_left_to_its_own_tools(offline, monkeypatch, command, tool):
    assert offline(command).status == 2
    monkeypatch.setenv("WAVEBOOK_DATABASE_URL", "postgresql://127.0.0.1/books")
    assert tool in offline(command).err
