"""Outages, refused keys and a database that is full or away."""

import re
from contextlib import suppress
from types import SimpleNamespace

import pytest
from sqlalchemy import text
from sqlmodel import func, select

from config.settings import Settings
from tests.support.commands import until
from tests.support.postgres import Postgres
from workers.calls.caller import Caller
from workers.calls.rate_limits import ROUNDS
from workers.locks import Locks
from workers.store import jobs
from workers.store.db import Store, StoreUnavailable
from workers.store.tables import Job


def test_an_outage_is_waited_out_and_no_passage_is_blamed(bench, provider):
    provider.intercept = lambda seen: 1 < len(provider.seen) <= ROUNDS and (503, "overloaded")
    bench.submit("deepseek:deepseek-flash")
    assert (bench.finish(), bench.paid_once()) == ("done", True)
    assert len({seen.body for seen in provider.seen if seen.refused}) == 1


def test_an_outage_that_does_not_end_halts_the_run_resumably(bench, provider):
    provider.intercept = lambda seen: len(provider.seen) > 1 and (429, "slow down")
    bench.submit()
    assert (bench.finish(), len(provider.seen)) == ("halted", 1 + ROUNDS)
    provider.intercept = lambda seen: len(provider.seen) == ROUNDS + 2 and (429, "slow down")
    bench.resume()
    assert (bench.finish(), bench.paid_once()) == ("done", True)


def test_drafts_go_to_the_fallback_while_the_breaker_is_open_and_edits_wait(bench, provider):
    def down(seen):
        return (
            len(provider.seen) > 1 and b'"first"' in seen.body and (429, "", {"Retry-After": 600})
        )

    provider.intercept = down
    bench.submit("custom:first", read=False, fallback_model="custom:second")
    bench.tick()
    by_second = [seen.kind for seen in provider.seen if b'"second"' in seen.body]
    assert by_second == ["draft"] * (bench.run.chunks - 1)
    assert (sum(seen.refused for seen in provider.seen), bench.run.stage) == (1, "chapters")

    provider.intercept = lambda seen: None
    bench.restart()
    assert (bench.finish(60), bench.paid_once()) == ("done", True)


def test_a_quota_that_ends_at_request_5_stops_the_run_and_changes_no_byte(bench, provider):
    provider.intercept = lambda seen: len(provider.seen) > 4 and (429, "insufficient_quota")
    bench.submit(paragraphs=24, output=bench.folder / "broken.txt")
    assert (bench.finish(), len(provider.seen)) == ("halted", 5)
    assert "the balance is empty" in bench.run.reason
    provider.intercept = lambda seen: None
    bench.restart()
    bench.resume()
    assert (bench.finish(), bench.paid_once()) == ("done", True)

    bench.submit("custom:another", 24, book="clean", output=bench.folder / "clean.txt")
    assert bench.finish() == "done"
    assert (bench.folder / "broken.txt").read_bytes() == (bench.folder / "clean.txt").read_bytes()


def test_three_paragraphs_for_one_are_repaired(bench, provider):
    provider.rewrite = lambda answer, messages: (
        len(provider.seen) == 1 and answer.text.replace("\n[3]", "\n[2] Лишнее.\n[2] Лишнее.\n[3]")
    )
    bench.submit(paragraphs=3, read=False)
    assert (bench.finish(), len(provider.seen[1].messages)) == ("done", 4)
    assert "Лишнее" not in (bench.folder / "book.ru.txt").read_text(encoding="utf-8")


def test_a_model_that_only_talks_nonsense_is_stopped_early(bench, provider):
    provider.rewrite = lambda answer, messages: "As a language model, I have thoughts."
    bench.submit(paragraphs=240)
    assert bench.finish() == "halted"
    # Searching every chunk for its faulty segment would ask about all 240.
    assert len({line for seen in provider.seen for line in re.findall(r"\d+天", seen.source)}) < 40


def test_the_run_goes_on_until_its_last_key_is_refused(bench, provider, monkeypatch):
    monkeypatch.setenv("CUSTOM_API_KEY", "sk-revoked, sk-poor")

    def account(seen):
        if "revoked" in seen.key:
            return 401, f"Incorrect key: {seen.key}"
        return len(provider.seen) > 4 and (402, f"No balance on {seen.key}")

    provider.intercept = account
    bench.submit()
    assert bench.finish() == "halted"
    keys = [seen.key.removeprefix("Bearer sk-") for seen in provider.seen]
    assert keys == ["revoked", *["poor"] * 4, "revoked"]
    stored = [path.read_bytes() for path in Settings().home.rglob("*") if path.is_file()]
    stored += [
        name.encode() + bench.redis.execute_command("DUMP", name, NEVER_DECODE=[])
        for name in bench.redis.scan_iter()
    ]
    assert not any(b"sk-revoked" in data or b"sk-poor" in data for data in stored)

    provider.intercept = lambda seen: None
    bench.resume()
    assert (bench.finish(), bench.paid_once()) == ("done", True)


def test_a_reply_with_no_content_and_one_past_its_deadline_are_asked_again(
    bench, provider, monkeypatch
):
    provider.rewrite = lambda *_: len(provider.seen) == 1 and "\n"
    # The second call takes 200 s, and the others no time.
    clock = SimpleNamespace(monotonic=lambda: 200 * (len(provider.seen) >= 2))
    monkeypatch.setattr("workers.llm.client.time", clock)
    bench.submit(paragraphs=3, calls="deadline_seconds: 199")
    assert bench.finish() == "done"
    assert len(set(provider.bodies()[:3])) == 1


def test_a_step_between_waves_that_keeps_crashing_halts_the_run(bench, provider, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("waves.passes.names.Names._vote", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            bench.submit(paragraphs=3)
        for _ in range(8):
            # Finding another worker at it is no success.
            with Locks(bench.redis).take(bench.run.id):
                bench.tick()
            with suppress(ZeroDivisionError):
                bench.tick()
    assert (bench.run.state, "ZeroDivisionError" in bench.run.reason) == ("halted", True)
    bench.resume()
    assert (bench.finish(), bench.paid_once()) == ("done", True)


def test_a_full_disk_puts_jobs_off(bench, provider, monkeypatch):
    def allow_pages(pages):
        with bench.store.writing() as session:
            session.execute(text(f"PRAGMA max_page_count = {pages}"))

    def record_and_fill_up(*args, record=Caller._record):
        """A paid reply waits for room. Nothing else gets any."""
        allow_pages(1)
        recorded = record(*args)
        allow_pages(1)
        return recorded

    monkeypatch.setattr("workers.calls.caller.sleep", lambda seconds: allow_pages(10**6))
    with monkeypatch.context() as full:
        full.setattr(Caller, "_record", record_and_fill_up)
        bench.submit(paragraphs=20, read=False)
        bench.tick(5, times=2)
    calls = len(provider.seen)
    assert bench.run.state == "running"
    allow_pages(10**6)
    assert (bench.finish(), bench.paid_once(), len(provider.seen) > calls) == ("done", True, True)


def test_postgresql_may_be_away_at_any_moment(bench, provider, monkeypatch):
    with Postgres() as server:
        monkeypatch.setenv("WAVEBOOK_DATABASE_URL", server.url)
        bench.restart()
        with pytest.raises(StoreUnavailable), bench.store.writing() as session:
            session.execute(text("SELECT 1")) and server.stop()
        with pytest.raises(StoreUnavailable), bench.store.reading() as session:
            session.execute(text("SELECT 1"))
        server.start()
        for code in ("disk_full", "admin_shutdown"):
            with pytest.raises(StoreUnavailable), bench.store.writing() as session:
                session.execute(text(f"DO 'BEGIN RAISE {code}; END'"))

        provider.intercept = lambda seen: len(provider.seen) == 2 and server.stop()
        monkeypatch.setattr("workers.calls.caller.sleep", lambda seconds: server.start())
        bench.submit("openai:gpt-4o", paragraphs=3)
        assert (bench.finish(), bench.paid_once()) == ("done", True)
        assert bench.spent == pytest.approx(provider.tally())
        # PostgreSQL keeps its own time, so any wait would be real.
        monkeypatch.setattr("workers.store.batches._STILL_SECONDS", 0)
        bench.submit("openai:gpt-4o-mini", paragraphs=3, book="batched", batch=True)
        assert until(lambda: bench.tick() or bench.run.state == "done")
        with (
            pytest.raises(Exception, match="syntax") as mistake,
            Store(server.url).reading() as session,
        ):
            session.execute(text("SELEKT"))
        assert not isinstance(mistake.value, StoreUnavailable)


def test_a_failed_draft_is_not_split_while_the_model_is_unproven(bench, provider):
    provider.rewrite = lambda answer, messages: len(provider.seen) <= 2 and "I have thoughts."

    def another_worker_takes_the_last_chunk(seen):
        if seen.number == 1:
            with bench.store.writing() as session:
                taken.append(jobs.claim(session, session.exec(select(func.max(Job.id))).one()))

    taken, provider.intercept = [], another_worker_takes_the_last_chunk
    bench.submit(paragraphs=8, read=False)
    # The first chunk's request and its repair, and nothing for its halves.
    assert (len(provider.seen), taken[0].missing != []) == (2, True)
    assert bench.finish() == "done"
