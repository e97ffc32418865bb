from tests.support.commands import until
from workers.calls.warmup import Warmup, hand_over


def test_two_warmers_go_in_a_row_and_then_everyone(redis):
    first, second, third, fourth = (Warmup(redis, "prefix", 2, name) for name in "abcd")
    assert [each.may_go() for each in (first, second, third)] == [True, False, False]
    assert Warmup(redis, "another prefix", 2, "e").may_go()
    first.first_token()
    assert [each.may_go() for each in (second, third)] == [True, False]
    second.first_token()
    assert [each.may_go() for each in (third, fourth)] == [True, True]


def test_a_warmer_that_fails_hands_over(redis):
    first, second, third = (Warmup(redis, "prefix", 1, name) for name in "abc")
    assert first.may_go()
    first.close()
    assert [each.may_go() for each in (second, third)] == [True, False]


def test_a_warmer_that_hangs_hands_over(redis, monkeypatch):
    monkeypatch.setattr("workers.calls.warmup.HANDOVER_SECONDS", 0.05)
    assert Warmup(redis, "prefix", 1, "a").may_go()
    assert until(Warmup(redis, "prefix", 1, "b").may_go)


def test_a_warmer_that_has_died_hands_over_and_a_live_one_does_not(redis):
    assert Warmup(redis, "one", 1, "dead").may_go()
    assert Warmup(redis, "two", 1, "alive").may_go()
    hand_over(redis, {"dead"})
    assert [Warmup(redis, prefix, 1, "next").may_go() for prefix in ("one", "two")] == [True, False]
