"""Calls that belong to no run."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.errors import InputError
from config.knobs.calls import Calls
from config.money import usd
from config.resolve import resolve_models
from orchestrator.embedded.direct_calls import DirectCalls, model_asker
from prompts.prompt import Prompt
from tests.support.provider import PRICE_OPTION
from workers.llm.reply import CallError
from workers.store.runs import Interrupted

PROMPT = Prompt("Judge.", "Which is better?", 200)


def judges(provider, *names):
    return resolve_models([f"custom:{name}" for name in names], provider.url, PRICE_OPTION)


def test_threads_that_ask_the_same_pay_once_and_so_does_the_next_command(provider, monkeypatch):
    options = ("custom:a", provider.url, PRICE_OPTION, "1")
    with model_asker(*options) as ask, ThreadPoolExecutor(4) as pool:
        (text,) = {reply.text for reply in pool.map(ask, [PROMPT] * 4)}
    monkeypatch.setattr("orchestrator.embedded.direct_calls.shared_redis", None)
    with model_asker(*options) as ask:
        assert ask(PROMPT).text == text
    assert len(provider.seen) == 1


def test_each_sample_is_its_own_call(provider):
    provider.rewrite = lambda answer, messages: f"vote {len(provider.seen)}"
    with model_asker("custom:a", provider.url, "0,0,0") as ask:
        votes = [ask(PROMPT, sample).text for sample in (2, 0, 1, 0, 2)]
    assert votes == ["vote 1", "vote 2", "vote 3", "vote 2", "vote 1"]


def test_a_named_budget_covers_several_models_and_resumes(provider):
    def vote(budget):
        with DirectCalls(budget, name="trial") as direct, ThreadPoolExecutor(8) as pool:
            asks = [direct.asker_for(model) for model in judges(provider, "a", "b")]
            votes = [pool.submit(ask, PROMPT, sample) for sample in range(12) for ask in asks]
            return [each.exception() for each in votes if each.exception()], usd(direct.spent)

    errors, spent = vote("0.0015")
    assert errors
    assert all(isinstance(error, Interrupted) and "--budget" in str(error) for error in errors)
    assert 0 < spent == pytest.approx(provider.tally())
    assert spent <= 0.0015
    assert vote("0.0015")[1] == spent
    assert vote("1") == ([], pytest.approx(provider.tally()))
    assert len(provider.seen) == 24


def test_a_paid_model_needs_a_cap_and_the_daily_one_counts_earlier_commands(provider, monkeypatch):
    real, day = time.time, 24 * 3600
    since_noon = real() % day - day / 2
    monkeypatch.setattr(time, "time", lambda: real() - since_noon)
    options = ("custom:a", provider.url, PRICE_OPTION)
    with pytest.raises(InputError, match="--budget"), model_asker(*options):
        pass
    with model_asker(*options, budget="1") as ask:
        ask(PROMPT)
    # Room for the next call's worst case, were it the day's first.
    room = (len(provider.seen[0].body) + 4 * PROMPT.output_limit) / 10**6 + provider.tally() / 2
    with (
        model_asker(*options, daily_budget=room) as ask,
        pytest.raises(Interrupted, match="--daily"),
    ):
        ask(PROMPT, sample=1)
    assert len(provider.seen) == 1


def test_a_request_that_fails_or_is_refused_does_not_stop_the_others(provider):
    faults = {"fails": (500, "oops"), "is refused": (400, "Content Exists Risk")}
    provider.intercept = lambda seen: faults.get(seen.prompt)
    with DirectCalls("1", knobs=Calls(retry_seconds=0)) as direct:
        ask = direct.asker_for(*judges(provider, "a"))
        with pytest.raises(CallError, match="oops"):
            ask(Prompt("", "fails", 50))
        assert ask(Prompt("", "is refused", 50)).finish == "refused"
        assert ask(PROMPT).finish == "stop"
    assert len(provider.seen) == 3 + 1 + 1
