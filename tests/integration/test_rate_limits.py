from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from config.knobs.calls import Calls
from config.models import Model
from prompts.prompt import Prompt
from tests.support.commands import PATIENCE, until
from tests.support.gate import ONE, TWO, Callers
from workers.calls.caller import Caller
from workers.calls.rate_limits import ROUNDS, SUSPECTS
from workers.calls.requesters import DirectBudget, DirectRequest
from workers.calls.resources import CallResources
from workers.calls.window import FIRST_WINDOW
from workers.llm.dialect import Body
from workers.llm.reply import Trouble
from workers.store.db import Store
from workers.store.leases import Limits


def test_requests_a_minute_are_shared_by_workers_and_counted_for_each_key(redis):
    calls = Callers(redis, (ONE, TWO), requests_per_minute=1)
    assert [calls.goes() for _ in range(3)] == [ONE, TWO, None]


def test_tokens_are_charged_ahead_and_the_unused_ones_returned(redis):
    calls = Callers(redis, tokens_per_minute=1000)
    assert [calls.goes(tokens=5000) for _ in range(2)] == [ONE, None]
    calls.succeed(unused=5000)
    assert calls.goes(tokens=5000) == ONE


def test_retry_after_pauses_one_key_for_every_worker(redis):
    calls = Callers(redis, (ONE, TWO))
    calls.enter()
    calls.fail(Trouble.BUSY, after=900)
    assert calls.goes() == TWO
    calls.fail(Trouble.BUSY, after=600)
    assert calls.enter().seconds == pytest.approx(600, abs=100)
    assert not calls.out


def test_a_refusal_pauses_only_a_server_that_has_no_other_call(redis):
    calls = Callers(redis, retry_seconds=60)
    calls.fill(3)
    calls.fail(Trouble.BUSY)
    calls.succeed()
    assert calls.fill() == 2
    calls.succeed()
    calls.fail(Trouble.BUSY)
    assert calls.enter().seconds == pytest.approx(60, abs=30)


def test_an_open_breaker_lets_one_probe_through_and_a_success_closes_it(redis):
    calls = Callers(redis)
    for _ in range(2):
        calls.enter()
        calls.fail(Trouble.UNREACHABLE)
    assert calls.fill() == 1
    calls.succeed()
    assert calls.fill() == 64


def test_the_breaker_gives_up_only_when_every_key_has(redis):
    calls = Callers(redis, (ONE, TWO))
    verdicts = []
    for _ in range(ROUNDS):
        assert calls.fill(2) == 2
        verdicts += [calls.fail(Trouble.BUSY) for _ in "ab"]
    assert verdicts == [False] * (2 * ROUNDS - 1) + [True]
    assert redis.keys("wavebook:lane:*") == []


def test_server_errors_open_the_breaker_only_when_many_jobs_meet_them(redis):
    calls = Callers(redis, retry_seconds=60)
    for attempt in range(3 * (SUSPECTS - 1)):
        assert calls.goes()
        calls.fail(Trouble.FAILED, job=str(attempt % (SUSPECTS - 1)))
    calls.enter()
    calls.fail(Trouble.FAILED, job="one more")
    assert calls.goes() is None


def test_a_hold_that_an_earlier_release_left_stops_no_call(redis):
    redis.hset("wavebook:holds", "old", "0123456789ab|rehearsal 2026-01-01|70")
    calls = Callers(redis, finds_limit=True)
    assert calls.fill() == FIRST_WINDOW
    assert "old" in calls.gates[0].holds()


def test_a_request_that_is_refused_again_and_again_lets_the_others_pass(redis, provider, tmp_path):
    """As one that is larger than a minute's allowance of tokens."""
    resources = CallResources(Store(f"sqlite:///{tmp_path}/db"), redis, start_bundled=None)
    model = Model(provider="custom", name="m", base_url=provider.url)
    budget = DirectBudget("purse", Limits(None, None, 10**12, 1, resumed_at=0))

    def ask(text):
        caller = Caller(resources, DirectRequest(budget, 0), Calls(retry_seconds=0.05))
        return caller.ask(Body.build(model, Prompt("", text, output_limit=99)), "step", 3)

    def refuse(seen):
        if seen.number == 1:
            others.append(pool.submit(ask, "small"))
            until(lambda: resources.waiting._lines)
        return (429, "slow down") if seen.prompt == "large" and seen.number < 5 else None

    others, provider.intercept = [], refuse
    with closing(resources.client), ThreadPoolExecutor(1) as pool:
        ask("large")
        others[0].result(PATIENCE)
    assert "small" in [seen.prompt for seen in provider.seen[:3]]
