from config.models import Model
from tests.support.commands import until
from tests.support.gate import Callers


def go(calls, *prefixes):
    return [bool(calls.goes(prefix=prefix)) for prefix in prefixes]


def test_two_warmers_go_in_a_row_and_then_everyone(redis):
    calls = Callers(redis, model=Model(provider="deepseek", name="m"))
    assert go(calls, "a", "a", "another", "a") == [True, False, True, False]
    calls.out[0].first_token()
    assert go(calls, "a", "a") == [True, False]
    calls.out[-1].first_token()
    assert go(calls, "a", "a") == [True, True]


def test_a_warmer_that_fails_hands_over(redis):
    calls = Callers(redis)
    calls.enter(prefix="a").leave()
    assert go(calls, "a", "a") == [True, False]


def test_a_warmer_that_hangs_hands_over(redis, monkeypatch):
    monkeypatch.setattr("workers.calls.warmup.HANDOVER_SECONDS", 0.05)
    calls = Callers(redis)
    assert calls.goes(prefix="a")
    assert until(lambda: calls.goes(prefix="a"))


def test_a_warmer_that_has_died_hands_over_and_a_live_one_does_not(redis):
    calls = Callers(redis)
    assert calls.goes(prefix="one", name="dead")
    assert calls.goes(prefix="two", name="alive")
    calls.gates[0].release({"dead"})
    assert go(calls, "one", "two") == [True, False]
