"""--at and --off-peak under a controlled clock. 4 January 2027 is a Monday."""

import time
from datetime import UTC, datetime

import pytest

from config.errors import InputError
from config.money import Usage, usd
from config.resolve import resolve_models
from orchestrator.planning.discounts import check_schedule, discounted

DEEPSEEK = "deepseek:deepseek-flash"


def starts(provider):
    """By the server's own log."""
    return {f"{datetime.fromtimestamp(entry['start'], UTC):%H:%M}" for entry in provider.entries}


def peak_bill(provider):
    (model,) = resolve_models([DEEPSEEK], None, None)
    usages = [entry["usage"] for entry in provider.entries]
    return sum(
        usd(model.price.cost(Usage(each["prompt_tokens"], cached, 0, each["completion_tokens"])))
        for each in usages
        for cached in each["prompt_tokens_details"].values()
    )


def test_a_scheduled_run_starts_on_time_after_a_restart(bench, provider):
    bench.set_clock("2099-01-05T12:00Z")
    bench.submit(at="2099-01-05T18:00Z")
    bench.tick(3600, times=2)
    bench.restart()
    bench.set_clock("2099-01-05T17:59Z")
    bench.tick()
    assert (provider.seen, bench.waiting[:19]) == ([], "waiting to start at")

    bench.set_clock("2099-01-05T18:00Z")
    bench.tick(0)
    assert min(starts(provider)) == "18:00"
    assert bench.finish() == "done"


def test_an_off_peak_run_sends_nothing_in_the_peak_and_pays_half(bench, provider):
    def reach_the_peak(seen):
        if len(provider.seen) == 2:
            bench.set_clock("2027-01-04T00:58Z")

    provider.intercept = reach_the_peak
    bench.set_clock("2027-01-04T00:30Z")
    bench.submit(DEEPSEEK, price=None, off_peak=True)
    bench.tick(1800, times=3)
    bench.restart()
    bench.tick(1800, times=3)
    assert (len(provider.seen), "cheap hours" in bench.waiting) == (2, True)

    bench.set_clock("2027-01-04T04:00Z")
    assert (bench.finish(), bench.paid_once()) == ("done", True)
    assert not [start for start in starts(provider) if "00:58" < start < "04:00"]
    assert bench.spent == pytest.approx(peak_bill(provider) / 2, rel=1e-3)


def test_giving_up_off_peak_goes_on_at_once_at_the_full_price(bench, provider):
    bench.set_clock("2027-01-04T07:00Z")
    bench.submit(DEEPSEEK, price=None, off_peak=True)
    assert provider.seen == []
    bench.resume(off_peak=False)
    assert bench.finish() == "done"
    assert bench.spent == pytest.approx(peak_bill(provider))


def test_the_daily_cap_counts_other_books_until_midnight(bench, provider):
    bench.set_clock("2099-01-05T23:00Z")
    bench.submit(paragraphs=3)
    assert bench.finish() == "done"
    # Room for the same book again, were it the day's first.
    cap = provider.tally() + max(seen.worst_case for seen in provider.seen)
    bench.submit("custom:twin", paragraphs=3, book="other", daily_budget=round(cap, 6))
    assert bench.finish() == "capped"
    assert provider.tally() <= cap
    assert "--daily-budget" in bench.run.reason

    bench.set_clock("2099-01-06T00:00Z")
    bench.resume()
    assert bench.finish() == "done"


def test_a_long_retry_after_is_kept_across_a_restart(bench, provider):
    provider.intercept = lambda seen: (
        len(provider.seen) == 2 and (429, "slow", {"Retry-After": 600})
    )
    asked_at = time.time()
    bench.submit()
    assert "to try again after HTTP 429" in bench.waiting
    bench.restart()
    assert (bench.finish(60), bench.paid_once()) == ("done", True)
    assert provider.entries[1]["start"] > asked_at + 590


def test_the_options_are_refused_where_they_save_nothing_and_halve_the_price_elsewhere():
    deepseek, openai = resolve_models([DEEPSEEK, "openai:gpt-6-luna"], None, None)
    check_schedule([deepseek, openai], off_peak=True, batch=True)
    with pytest.raises(InputError, match="no cheap hours are known for openai:gpt-6-luna"):
        check_schedule([openai, openai], off_peak=True, batch=False)
    with pytest.raises(InputError, match="--batch"):
        check_schedule([deepseek], off_peak=False, batch=True)
    shares = [
        discounted(model, *options).price.output / model.price.output
        for model in (deepseek, openai)
        for options in [(True, False), (False, True)]
    ]
    assert shares == [0.5, 1, 1, 0.5]


def test_a_waiting_run_that_is_submitted_again_writes_both_outputs(bench):
    outputs = [bench.folder / name for name in ("first.txt", "second.txt")]
    bench.set_clock("2099-01-05T12:00Z")
    for output in outputs:
        bench.submit(paragraphs=2, read=False, at="2099-01-05T18:00Z", output=output)
    bench.set_clock("2099-01-05T18:00Z")
    assert bench.finish() == "done"
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
