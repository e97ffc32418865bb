import signal
import subprocess
import threading

import pytest

from orchestrator.embedded import own_workers
from tests.support import damage
from tests.support.commands import paragraphs, until
from tests.support.postgres import postgres


def hold_call(provider, number):
    """Keeps the numbered call in flight until the second event is set."""
    arrived, released = threading.Event(), threading.Event()

    def intercept(seen):
        if seen.number == number:
            arrived.set()
            released.wait(120)

    provider.intercept = intercept
    return arrived, released


def processes():
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def descendants(pid):
    parents = processes()
    found = {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {pid}


def test_kill_9_leaves_nothing_running_and_loses_only_the_call_in_flight(
    machine, provider, translation
):
    arrived, released = hold_call(provider, 8)
    command = machine.start(*translation, "--concurrency", "1")
    until(arrived.is_set)
    children = descendants(command.pid)
    assert len(children) >= 2
    command.kill()
    until(lambda: not children & set(processes()))
    released.set()

    resumed = machine.run(*translation)
    assert resumed.status == 0, resumed.err
    bodies = provider.bodies()
    assert [body for body in set(bodies) if bodies.count(body) > 1] == [bodies[7]]
    # The lost call is charged at its worst case, so the ledger is never under the real bill.
    assert resumed.json["spent_usd"] > provider.tally()
    assert len(paragraphs(machine.folder / "book.ru.txt")) == len(
        paragraphs(machine.folder / "book.txt")
    )


def test_ctrl_c_waits_for_the_call_that_is_paid_for(machine, provider, translation):
    machine.environment["CUSTOM_API_KEY"] = "sk-only-in-the-header"
    arrived, released = hold_call(provider, 2)
    command = machine.start(*translation, "--concurrency", "1")
    until(arrived.is_set)
    command.send_signal(signal.SIGINT)
    until(lambda: "Waiting for" in command.stderr.readline())
    released.set()
    stopped = machine.wait(command)
    assert (stopped.status, stopped.json["state"], stopped.json["calls"]) == (4, "paused", 2)

    assert machine.run("resume", stopped.json["run"]).status == 0
    assert len(provider.seen) == len(set(provider.bodies()))
    assert {seen.key for seen in provider.seen} == {"Bearer sk-only-in-the-header"}
    stored = [path for path in (machine.folder / "home").rglob("*") if path.is_file()]
    assert not any(b"sk-only" in path.read_bytes() for path in stored)


def test_two_commands_at_once_on_postgresql_pay_once(machine, provider, translation):
    provider.latency = 0.3
    with postgres() as url:
        machine.environment["WAVEBOOK_DATABASE_URL"] = url
        results = [machine.wait(each) for each in [machine.start(*translation) for _ in "ab"]]
    assert [result.status for result in results] == [0, 0], results
    assert results[0].json["run"] == results[1].json["run"]
    assert len(provider.seen) == len(set(provider.bodies()))


@pytest.mark.skipif(len(own_workers.cores()) < 2, reason="one core gets one worker")
def test_many_calls_at_once_get_two_workers_and_outlive_one(machine, provider, translation):
    arrived, released = hold_call(provider, 8)
    command = machine.start(*translation, "--concurrency", "128")
    until(arrived.is_set)
    victim, _ = damage.workers(command.pid)
    damage.kill([victim])
    released.set()
    result = machine.wait(command)
    assert result.status == 0, result.err
    assert len(paragraphs(machine.folder / "book.ru.txt")) == len(
        paragraphs(machine.folder / "book.txt")
    )
    assert result.json["spent_usd"] >= round(provider.tally(), 9)
