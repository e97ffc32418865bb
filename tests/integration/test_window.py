"""Finding a provider's limit. Servers here are rules that refuse; time is counted in calls."""

from random import Random

import pytest

from config.models import Model
from tests.support.gate import MODEL, ONE, TWO, Callers
from workers.calls.window import FIRST_WINDOW
from workers.llm.reply import Trouble

CEILING = MODEL.profile.most_concurrency


def work(calls, count, refuses=lambda out: False):
    """The calls in flight at the end of each of so many, and how many requests were refused."""
    flight, refused = [], 0
    while len(flight) < count:
        while calls.goes():
            if refuses(len(calls.out)):
                refused += 1
                calls.fail(Trouble.BUSY)
            elif len(calls.out) > 1:
                calls.out[-2].first_token()
        flight.append(len(calls.out))
        calls.succeed()
    return flight, refused


@pytest.mark.parametrize("limit", [1, 3, 8, 40, 200])
def test_a_run_settles_just_under_the_limit_and_is_seldom_refused(redis, limit):
    flight, refused = work(Callers(redis, finds_limit=True), 800, lambda out: out > limit)
    assert sum(flight[400:]) / 400 >= 0.9 * limit
    assert 0 < refused < 0.02 * 800


def test_it_starts_low_and_stops_at_the_ceiling(redis):
    calls = Callers(redis, finds_limit=True)
    assert calls.fill() == FIRST_WINDOW
    assert max(work(calls, 700)[0]) == CEILING
    assert calls.gates[0].found_slots(["run", "unseen"]) == {"run": CEILING, "unseen": FIRST_WINDOW}


def test_a_server_on_the_users_machine_gets_no_more_than_its_profile_says(redis):
    calls = Callers(redis, model=Model(provider="ollama", name="m"), finds_limit=True)
    # Those of the same run's hosted model do not count.
    assert Callers(redis, finds_limit=True).fill() == FIRST_WINDOW
    assert max(work(calls, 50)[0]) == 2


def test_a_window_that_is_not_in_use_does_not_widen(redis):
    calls = Callers(redis, finds_limit=True)
    for _ in range(100):
        calls.enter()
        calls.succeed()
    assert calls.fill() == FIRST_WINDOW


def test_it_follows_a_limit_that_rises_or_falls(redis):
    calls = Callers(redis, finds_limit=True)
    for limit in (10, 60, 20):
        flight, _ = work(calls, 600, lambda out, limit=limit: out > limit)
        assert 0.9 * limit <= flight[-1] <= limit


@pytest.mark.parametrize("finds_limit", [True, False])
def test_it_comes_back_after_every_call_was_refused(redis, finds_limit):
    calls = Callers(redis, finds_limit=finds_limit)
    work(calls, 1)
    while calls.out:
        calls.fail(Trouble.BUSY)
    assert calls.fill() == 1
    assert work(calls, 200)[0][-1] > 64


def test_refusals_that_have_nothing_to_do_with_the_load_do_not_wear_it_down(redis):
    chance = Random(0)
    flight, _ = work(Callers(redis, finds_limit=True), 1500, lambda _: chance.random() < 0.05)
    assert sum(flight[500:]) / 1000 >= MODEL.profile.concurrency


def test_a_server_that_queues_is_not_given_more_than_the_usual(redis, monkeypatch):
    calls = Callers(redis, finds_limit=True)
    assert work(calls, 150)[0][-1] > 64
    clock = iter(range(0, 10**9, 100))
    monkeypatch.setattr("workers.calls.gate.monotonic", lambda: 10**9 + next(clock))
    assert work(calls, 500)[0][-1] == MODEL.profile.concurrency


def test_each_key_has_a_limit_of_its_own(redis):
    calls = Callers(redis, (ONE, TWO), finds_limit=True)

    def refuses(_):
        return sum(each.endpoint == calls.out[-1].endpoint for each in calls.out) > 12

    assert work(calls, 400, refuses)[0][-1] == 24


def test_a_run_with_its_own_concurrency_neither_waits_for_a_window_nor_shuts_another_out(redis):
    finding, fixed = Callers(redis, finds_limit=True), Callers(redis, run="another")
    finding.fill(1)
    assert fixed.fill(30) == 30
    for _ in range(60):
        fixed.succeed()
        fixed.fill(30)
    assert finding.fill() > 1


def test_a_run_with_its_own_concurrency_gets_it_back_from_a_slow_server(redis, monkeypatch):
    clock = iter(range(0, 10**9, 100))
    monkeypatch.setattr("workers.calls.gate.monotonic", lambda: next(clock))
    calls = Callers(redis)
    calls.fill(40)
    calls.fail(Trouble.BUSY)
    assert work(calls, 300)[0][-1] > 64
