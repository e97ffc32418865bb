import json
import re
from contextlib import suppress

import pytest

from orchestrator.scheduling import control
from workers.calls.batch_sender import cancel_batches
from workers.calls.gate import Gate
from workers.llm.batch_api import BatchApi
from workers.llm.reply import CallError, Trouble

OPENAI = "openai:gpt-4o"


def ordered(bench):
    """The first batch, as the server keeps it, before any of it is answered."""
    bench.provider.latency = 10**6
    bench.tick(5)
    bench.provider.latency = 0
    (batch,) = bench.provider.desk.batches.values()
    return batch


def test_a_batched_run_gives_the_same_book_at_half_price(bench, provider):
    bench.submit(OPENAI, book="live", output=bench.folder / "live.txt")
    assert bench.finish() == "done"
    live = len(provider.seen), provider.tally()
    provider.cache.clear()

    bench.submit(f"{OPENAI}-mini", batch=True, output=bench.folder / "batched.txt")
    assert "batch queue" in bench.waiting
    assert bench.finish() == "done"
    assert (bench.folder / "batched.txt").read_bytes() == (bench.folder / "live.txt").read_bytes()
    assert [entry["batch"] for entry in provider.entries] == [False] * live[0] + [True] * live[0]
    assert len(provider.desk.batches) == len({entry["pass"] for entry in provider.entries})
    assert (
        bench.spent
        == pytest.approx(provider.tally() - live[1])
        == pytest.approx(live[1] / 2, rel=0.05)
    )


class Killed(BaseException):
    pass


@pytest.mark.parametrize("fault", [Killed(), CallError(Trouble.FAILED, "no answer", usage=None)])
def test_nothing_is_paid_twice_whichever_request_is_broken_off(bench, provider, monkeypatch, fault):
    """Each kind of request fails once before it reaches the server, and once after."""
    fetch, broken = BatchApi._fetch, set()

    def break_once(*point):
        if point not in broken:
            broken.add(point)
            raise fault

    def fetch_and_break(api, method, path, **content):
        kind = re.sub("[0-9a-f]{32}", "", path)
        break_once(method, kind, "before")
        answer = fetch(api, method, path, **content)
        break_once(method, kind, "after")
        return answer

    monkeypatch.setattr(BatchApi, "_fetch", fetch_and_break)
    bench.submit(OPENAI, batch=True)
    for _ in range(12):
        with suppress(Killed):
            bench.tick(130)
        bench.restart()
    assert (bench.finish(), len(broken), bench.paid_once()) == ("done", 10, True)
    assert {batch["status"] for batch in provider.desk.batches.values()} == {"completed"}
    assert bench.spent == pytest.approx(provider.tally())


def test_the_cap_holds_by_sending_a_wave_in_parts(bench, provider):
    bench.submit(OPENAI, paragraphs=40, batch=True, budget=0.008)
    assert bench.finish() == "capped"
    assert len(provider.desk.batches) > 1
    assert 0.002 < provider.tally() <= 0.008
    bench.resume(budget=5)
    assert (bench.finish(), bench.paid_once()) == ("done", True)


def test_a_refused_paragraph_is_isolated_without_asking_anything_twice(bench, provider):
    bench.submit(OPENAI, paragraphs=5, batch=True)
    bad = (bench.folder / "book.txt").read_text(encoding="utf-8").splitlines()[2]
    provider.intercept = lambda seen: bad in seen.source and (400, "Content Exists Risk")
    assert bench.finish() == "gaps"
    assert len(provider.seen) == len(set(provider.bodies()))
    assert re.findall(
        r"UNTRANSLATED: (.*)\]", (bench.folder / "book.ru.txt").read_text("utf-8")
    ) == [bad]


def test_what_an_expired_batch_left_undone_is_free_and_goes_again(bench, provider):
    bench.submit(OPENAI, read=False, batch=True)
    batch = ordered(bench)
    first = json.loads(provider.desk.files[batch["input_file_id"]].splitlines()[0])
    line = {"custom_id": first["custom_id"], "response": None, "error": {"code": "batch_expired"}}
    provider.desk.files["errors"] = json.dumps(line).encode()
    batch |= {"status": "expired", "error_file_id": "errors"}
    assert (bench.finish(), bench.spent) == ("done", pytest.approx(provider.tally()))


@pytest.mark.parametrize(("code", "state"), [("token_limit_exceeded", "done"), ("bad", "halted")])
def test_a_failed_batch_is_halved_if_it_was_too_large(bench, provider, code, state):
    bench.submit(OPENAI, read=False, batch=True)
    ordered(bench).update(status="failed", errors={"data": [{"code": code, "message": "Why."}]})
    assert (bench.finish(), bench.spent) == (state, pytest.approx(provider.tally()))
    sizes = [
        provider.desk.files[b["input_file_id"]].count(b"\n") for b in provider.desk.batches.values()
    ]
    assert max(sizes[1:]) <= sizes[0] // 2 if state == "done" else "Why." in bench.run.reason


def test_a_batch_that_only_another_key_can_see_is_not_ordered_again(bench, provider, monkeypatch):
    bench.submit(OPENAI, batch=True)
    batch = ordered(bench)
    with monkeypatch.context() as other_account:
        other_account.setenv("OPENAI_API_KEY", "sk-second")
        other_account.setattr(provider.desk, "batches", {})
        bench.tick(3600, times=3)
        assert (provider.desk.batches, bench.spent) == ({}, 0)
    assert (bench.finish(130), batch["status"], bench.paid_once()) == ("done", "completed", True)


def test_a_batch_that_the_provider_has_lost_counts_as_spent(bench, provider):
    bench.submit(OPENAI, batch=True)
    ordered(bench)
    provider.desk.batches.clear()
    assert bench.finish() == "done"
    assert bench.spent > 1.5 * provider.tally()


def test_a_paused_run_orders_nothing_and_a_cancelled_one_cancels_its_batch(bench, provider):
    bench.submit(OPENAI, batch=True)
    bench.change(control.pause)
    bench.tick(100)
    assert provider.desk.files == {}
    bench.resume()
    batch = ordered(bench)
    provider.latency = 10**6
    bench.change(lambda session, run: control.cancel(run))
    bench.tick(100, times=2)
    assert (batch["status"], bench.spent) == ("cancelled", 0)


def test_a_cancel_reaches_the_provider_with_no_worker(bench, provider, monkeypatch):
    bench.submit(OPENAI, paragraphs=3, batch=True)
    batch = ordered(bench)
    provider.latency = 10**6
    with monkeypatch.context() as elsewhere:
        elsewhere.delenv("OPENAI_API_KEY")
        (problem,) = cancel_batches(bench.store, bench.run.id)
    assert (batch["status"], "OPENAI_API_KEY" in problem) == ("in_progress", True)
    assert (cancel_batches(bench.store, bench.run.id), batch["status"]) == ([], "cancelled")


def test_the_batch_of_a_replaced_run_is_cancelled(bench, provider):
    bench.submit(OPENAI, paragraphs=3, batch=True)
    batch = ordered(bench)
    provider.latency = 10**6
    bench.change(control.pause)
    bench.submit(f"{OPENAI}-mini", paragraphs=3, batch=True, redo="changed")
    bench.tick(100)
    assert batch["status"] == "cancelled"


def test_gathered_calls_wait_for_a_time_that_is_set_later(bench, provider):
    bench.set_clock("2099-01-05T12:00Z")
    bench.submit(OPENAI, paragraphs=3, batch=True)
    bench.resume(at="2099-01-05T18:00Z")
    bench.tick(100, times=2)
    assert provider.desk.files == {}
    bench.set_clock("2099-01-05T18:00Z")
    assert (bench.finish(), bench.paid_once()) == ("done", True)


def test_a_run_whose_key_may_not_use_batches_can_go_on_without(bench, provider, monkeypatch):
    fetch = BatchApi._fetch

    def files_only(api, method, path, **content):
        if path.startswith("batches"):
            raise CallError(Trouble.FATAL, "HTTP 403", usage=None, status=403)
        return fetch(api, method, path, **content)

    monkeypatch.setattr(BatchApi, "_fetch", files_only)
    bench.submit(OPENAI, paragraphs=3, batch=True)
    assert bench.finish() == "halted"
    bench.resume(batch=False)
    assert (bench.finish(), bench.paid_once()) == ("done", True)


@pytest.mark.parametrize(
    ("path", "status"), [("files", 500), ("batches", 503), ("batches", 429), ("batches", 200)]
)
def test_a_batch_that_cannot_be_ordered_halts_the_run_resumably(bench, provider, path, status):
    class Failing(provider.RequestHandlerClass):
        def do_POST(self):
            if self.path != f"/v1/{path}":
                return super().do_POST()
            self.rfile.read(int(self.headers["Content-Length"]))
            return self.refuse(status, "Not now.")

    working, provider.RequestHandlerClass = provider.RequestHandlerClass, Failing
    bench.submit(OPENAI, paragraphs=3, batch=True)
    for _ in range(2):
        bench.tick(130, times=3)
        assert bench.run.state == "running"
        assert (bench.finish(130), bench.spent) == ("halted", 0)
        assert ("cannot be read" if status == 200 else "Not now.") in bench.run.reason
        bench.resume()
    provider.RequestHandlerClass = working
    bench.runtime.client.close()
    assert (bench.finish(130), bench.paid_once()) == ("done", True)


def test_a_lost_file_of_errors_loses_no_reply(bench, provider):
    bench.submit(OPENAI, read=False, batch=True)
    ordered(bench)["error_file_id"] = "deleted"
    assert (bench.finish(), bench.paid_once()) == ("done", True)
    assert bench.spent == pytest.approx(provider.tally())


def test_a_call_that_is_waiting_when_batches_are_turned_on_joins_one(bench, provider, monkeypatch):
    enter = Gate.enter

    def turn_batches_on(*args):
        bench.change(lambda session, run: setattr(run, "batch", True))
        return enter(*args)

    monkeypatch.setattr(Gate, "enter", turn_batches_on)
    monkeypatch.setattr("workers.calls.caller._POLL_SECONDS", 0.05)
    bench.submit(OPENAI, paragraphs=3)
    assert provider.seen == []
    assert (bench.finish(), bench.spent) == ("done", pytest.approx(provider.tally()))
