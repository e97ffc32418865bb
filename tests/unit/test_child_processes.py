import time

import pytest

from config.settings import Settings
from orchestrator.embedded.stack import CannotRun, Stack


def keep_alive(script):
    with Stack(Settings()) as stack:
        stack.start("worker", ["sh", "-c", script], "", {})
        for _ in range(6000):
            stack.revive()
            time.sleep(0.01)


@pytest.mark.parametrize(
    ("script", "cause", "starts"),
    [
        ("echo 'wavebook: a bad setting' >&2; exit 2", "a bad setting", 1),
        ("printf 'Traceback\\n  File\\nImportError: x\\n' >&2; exit 1", "ImportError: x", 6),
        ("echo fine; kill -9 $$", "it was killed by signal 9", 6),
        ("exit 0", "it said nothing", 6),
    ],
)
def test_a_child_that_cannot_run_is_explained_in_one_line(tmp_path, script, cause, starts):
    with pytest.raises(CannotRun, match=rf"\Athe worker process cannot run: {cause} \(see .*\)\Z"):
        keep_alive(f"echo >> starts; {script}")
    assert len((tmp_path / "starts").read_text()) == starts
