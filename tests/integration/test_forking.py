"""A child that is a copy of its parent keeps the promises of any other child."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support.commands import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere nothing is forked")

_PARENT = """
import atexit, fcntl, sqlite3, sys, threading, time
from pathlib import Path
from orchestrator.embedded.child_processes import Child, python

def start():
    return Child(python("child"), Path("worker.log"), {"WORD": "given"}, True, fork=True)

sys.copied = True
"""
_CHILD = """
import os, sys, time
print(hasattr(sys, "copied"), os.environ["WORD"], os.getpid(), flush=True)
if os.environ.get("END"):
    print("wavebook: a bad setting", file=sys.stderr)
    sys.exit(2)
time.sleep(600)
"""


@pytest.fixture
def parent(tmp_path):
    """Starts a process with no threads. Its output is a file, which a pipe is unlike."""
    (tmp_path / "child.py").write_text(_CHILD)
    started = []

    def start(code, **environment):
        with (tmp_path / "out").open("w") as out:
            environment |= {"PYTHONPATH": str(tmp_path), "PYTHONUNBUFFERED": "1"}
            command = [sys.executable, "-c", _PARENT + code]
            started.append(
                subprocess.Popen(command, cwd=tmp_path, stdout=out, env=os.environ | environment)
            )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def said(folder, lines=1):
    until(lambda: (folder / "out").read_text().count("\n") >= lines)
    return (folder / "out").read_text().splitlines()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.startswith("Z")


def test_copies_die_with_their_parent_even_when_frozen(parent, tmp_path):
    process = parent(
        "both = start(), start()\nfor c in both: print(c.read_line())\ntime.sleep(600)"
    )
    copies = [line.split() for line in said(tmp_path, 2)]
    assert [words[:2] for words in copies] == [["True", "given"]] * 2
    pids = [words[2] for words in copies]
    assert all(map(is_running, pids))
    os.kill(int(pids[1]), signal.SIGSTOP)
    process.kill()
    until(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize(
    "hazard",
    [
        "threading.Thread(target=time.sleep, args=[600], daemon=True).start()",
        "(db := sqlite3.connect('a')).executescript('PRAGMA journal_mode=WAL; CREATE TABLE a(b)')",
    ],
)
def test_a_process_with_a_thread_or_an_open_store_starts_its_child_anew(parent, tmp_path, hazard):
    assert parent(f"{hazard}\nchild = start()\nprint(child.read_line())").wait() == 0
    assert said(tmp_path)[0].startswith("False given")


def test_a_copy_keeps_no_lock_of_its_parent(parent, tmp_path):
    code = """
with open("lock", "w") as held:
    fcntl.flock(held, fcntl.LOCK_EX)
    child = start()
    print(child.read_line())
fcntl.flock(open("lock", "w"), fcntl.LOCK_EX | fcntl.LOCK_NB)
"""
    assert parent(code).wait() == 0
    assert said(tmp_path)[0].startswith("True")


def test_a_copy_says_why_it_ended_runs_no_clean_up_and_is_restarted_anew(parent, tmp_path):
    code = """
atexit.register(lambda: print("cleaned", file=open("cleanings", "a")))
child = start()
print(child.read_line())
while child.alive:
    time.sleep(0.01)
print(child.blames_the_input, child.why_it_ended())
child.restart()
print(child.read_line())
"""
    assert parent(code, END="1").wait() == 0
    first, why, second = said(tmp_path, 3)
    assert (first.split()[0], second.split()[0]) == ("True", "False")
    assert why == "True a bad setting (see worker.log)"
    assert (tmp_path / "cleanings").read_text() == "cleaned\n"
