from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tests.support.books import chinese_book
from tests.support.commands import paragraphs, until
from tests.support.gate import Callers
from workers.app import connect
from workers.calls.cost_caps import over
from workers.calls.gate import Denial
from workers.store.leases import Limits
from workers.store.ledger import Held, Totals


def test_a_third_of_the_price_is_nearly_used_and_never_passed(wavebook, provider, book, out, knobs):
    book.write_text(chinese_book("capped", chapters=24, paragraphs=10), encoding="utf-8")
    knobs.write_text("chunker: {target_output_tokens: 400}\n")
    options = [book, "--to", "ru", *provider.options, "--config", knobs, "--concurrency", "64"]
    cap = wavebook("estimate", *options, "--json").json["usd"] / 3
    provider.latency = 0.2

    capped = wavebook("translate", *options, "--budget", cap, "-o", out, "--json")
    assert (capped.status, capped.json["state"]) == (4, "capped")
    assert "would fit" in capped.err
    spent = provider.tally()
    assert not out.exists()

    assert wavebook("export", capped.json["run"]).status == 3
    assert paragraphs(out)[0].startswith("[UNFINISHED")

    assert wavebook("resume", capped.json["run"], "--budget", "5").status == 0
    assert len(provider.seen) == len(set(provider.bodies()))
    assert len(paragraphs(out)) == len(paragraphs(book))
    # The call that did not fit has been made by now, whichever it was.
    assert cap - max(seen.worst_case for seen in provider.seen) <= spent <= cap


def test_the_cap_holds_while_redis_keeps_losing_its_counters(translate, provider, book, cluster):
    book.write_text(chinese_book("amnesia", chapters=6), encoding="utf-8")
    provider.latency = 0.2
    with connect(cluster["WAVEBOOK_REDIS_URL"]) as redis:

        def forget(seen):
            redis.delete("wavebook:holds", *redis.keys("wavebook:spent:*"))

        provider.intercept = forget
        result = translate("--budget", "0.02", "--concurrency", "64")
    assert result.status == 4
    until(lambda: len(provider.entries) == len(provider.seen))
    assert 0 < provider.tally() <= 0.02


def test_a_call_over_the_call_cap_is_not_sent(translate, provider):
    result = translate("--call-budget", "0.001")
    assert (result.status, provider.seen) == (4, [])
    assert "--call-budget" in result.json["reason"]


def test_a_yes_to_the_estimate_still_sets_a_cap(wavebook, provider, book):
    options = [book, "--to", "ru", *provider.options, "--chapters", "1"]
    refused = wavebook("translate", *options)
    assert (refused.status, provider.seen) == (2, [])
    assert "--budget" in refused.err
    agreed = wavebook("translate", *options, "--yes")
    assert agreed.status == 0
    assert " of $0.1" in agreed.err


def test_a_server_that_bills_past_the_worst_case_halts_the_run(translate, provider, monkeypatch):
    monkeypatch.setattr(
        "orchestrator.rehearsal.server._prompt_tokens", lambda text, _: 99 * len(text)
    )
    result = translate("--concurrency", "1")
    assert (result.status, len(provider.seen)) == (4, 1)
    assert "no cap can be promised" in result.json["reason"]


def test_many_threads_cannot_reserve_past_the_cap(redis):
    calls = Callers(redis)
    calls.limits, calls.totals = replace(calls.limits, budget=1000), Totals("r", 300, "today", 300)
    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(lambda _: calls.enter(amount=30), range(200)))
    assert (len(calls.out), answers.count(Denial())) == (23, 177)

    # Settling frees what was not used. A stale total from SQL cannot lower what Redis knows.
    for permit in calls.out:
        permit.leave(Totals("r", 960, "today", 960))
    assert calls.enter(amount=41) == Denial(cap="budget")
    assert calls.goes(amount=40)


def test_sql_counts_the_calls_in_flight_of_the_run_and_of_the_day():
    run = Limits(100, 200, 100, concurrency=2, resumed_at=0)
    totals = Totals("r", 50, "today", 120)
    assert over(30, run, totals, Held(own=20, day=20)) is None
    assert over(31, run, totals, Held(own=15, day=15), Held(own=5, day=5)) == "budget"
    assert over(30, run, totals, Held(day=51)) == "daily_budget"
    assert over(0, run, totals, Held(own=999)) is None
