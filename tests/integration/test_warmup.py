from tests.support.commands import until
from workers.warmup import Warmup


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
    monkeypatch.setattr("workers.warmup.HANDOVER_SECONDS", 0.05)
    assert Warmup(redis, "prefix", 1, "a").may_go()
    assert until(Warmup(redis, "prefix", 1, "b").may_go)
