"""Two Throttles stand for two workers. No test waits: they read the pauses that they are given."""

from itertools import count

import pytest

from config.knobs.calls import Calls
from config.models import Model
from workers.calls.rate_limits import ROUNDS, SUSPECTS, RateLimits
from workers.llm.client import Endpoint
from workers.llm.reply import CallError, Trouble

MODEL = Model(provider="custom", name="m")
ONE, TWO = (Endpoint("http://127.0.0.1/v1", key) for key in ("one", "two"))


class Lanes:
    def __init__(self, redis, keys=(ONE,), **knobs):
        self.workers, self.keys = [RateLimits(redis), RateLimits(redis)], keys
        self.knobs, self.ids, self.out = Calls(**{"retry_seconds": 0, **knobs}), count(), []

    def enter(self, tokens=0):
        number = next(self.ids)
        key, seconds = self.workers[number % 2].enter(
            str(number), MODEL, self.keys, tokens, self.knobs
        )
        self.out += [(str(number), key)] * bool(key)
        return key, seconds

    def fill(self, most=64):
        while len(self.out) < most and self.enter()[0]:
            pass
        return len(self.out)

    def succeed(self, unused=0):
        call, key = self.out.pop(0)
        self.workers[0].succeed(call, MODEL, key, unused, self.knobs)

    def fail(self, trouble, after=None, job="job"):
        call, key = self.out.pop(0)
        error = CallError(trouble, "", usage=None, retry_after=after)
        keys = sorted(self.keys, key=lambda each: each != key)
        return self.workers[1].fail(call, MODEL, keys, error, job, self.knobs)


def test_requests_a_minute_are_shared_by_workers_and_counted_for_each_key(redis):
    lanes = Lanes(redis, (ONE, TWO), requests_per_minute=1)
    assert [lanes.enter()[0] for _ in range(3)] == [ONE, TWO, None]


def test_tokens_are_charged_ahead_and_the_unused_ones_returned(redis):
    lanes = Lanes(redis, tokens_per_minute=1000)
    assert [lanes.enter(5000)[0] for _ in range(2)] == [ONE, None]
    lanes.succeed(unused=5000)
    assert lanes.enter(5000)[0] == ONE


def test_a_burst_of_429s_halves_the_window_once_and_it_grows_back(redis):
    lanes = Lanes(redis)
    assert lanes.fill(32) == 32
    for _ in range(32):
        lanes.fail(Trouble.BUSY)
    assert lanes.fill() == 16
    for _ in range(32):
        lanes.succeed()
        lanes.fill()
    assert lanes.fill() == 32


def test_retry_after_pauses_one_key_for_every_worker(redis):
    lanes = Lanes(redis, (ONE, TWO))
    lanes.enter()
    lanes.fail(Trouble.BUSY, after=900)
    assert lanes.enter()[0] == TWO
    lanes.fail(Trouble.BUSY, after=600)
    assert lanes.enter() == (None, pytest.approx(600, abs=100))


def test_an_open_breaker_lets_one_probe_through_and_a_success_closes_it(redis):
    lanes = Lanes(redis)
    for _ in range(2):
        lanes.enter()
        lanes.fail(Trouble.UNREACHABLE)
    assert lanes.fill() == 1
    lanes.succeed()
    assert lanes.fill() == 64


def test_the_breaker_gives_up_only_when_every_key_has(redis):
    lanes = Lanes(redis, (ONE, TWO))
    verdicts = []
    for _ in range(ROUNDS):
        assert lanes.fill(2) == 2
        verdicts += [lanes.fail(Trouble.BUSY) for _ in "ab"]
    assert verdicts == [False] * (2 * ROUNDS - 1) + [True]
    assert redis.keys() == []


def test_server_errors_open_the_breaker_only_when_many_jobs_meet_them(redis):
    lanes = Lanes(redis, retry_seconds=60)
    for attempt in range(3 * (SUSPECTS - 1)):
        assert lanes.enter()[0]
        lanes.fail(Trouble.FAILED, job=str(attempt % (SUSPECTS - 1)))
    lanes.enter()
    lanes.fail(Trouble.FAILED, job="one more")
    assert lanes.enter()[0] is None
