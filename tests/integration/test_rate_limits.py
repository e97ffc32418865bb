import pytest

from tests.support.gate import ONE, TWO, Callers
from workers.calls.rate_limits import ROUNDS, SUSPECTS
from workers.llm.reply import Trouble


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
