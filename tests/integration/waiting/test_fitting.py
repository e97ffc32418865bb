"""Models that think by default, and servers with a small context window."""

import json

import pytest
from sqlmodel import select

from tests.support import quirks
from workers.store import run_summary
from workers.store.plain_sql import reader_of
from workers.store.tables import Job, JobState, RunState

VLLM = "This model's maximum context length is 4096 tokens. However, you requested 6001 tokens."
DRAFTS = "passes: {read: false, fidelity: false, style: false, seam: false, reflow: false}\n"


def notes(bench):
    with bench.store.reading() as session:
        return "\n".join(run_summary.notes(reader_of(session), bench.run.id))


def answered(provider):
    return [seen for seen in provider.seen if not seen.refused]


def nothing_asked_twice(provider):
    asked = [json.dumps(seen.messages) for seen in answered(provider)]
    return len(asked) == len(set(asked))


def test_a_book_goes_through_every_wave_in_a_small_window(bench, provider):
    quirks.refuse_beyond(provider, 4096, VLLM)
    bench.submit(paragraphs=90, yaml="passes: {style: false, reflow: true}")
    assert bench.finish() == RunState.DONE
    assert len(provider.seen) - len(answered(provider)) <= 2
    assert nothing_asked_twice(provider)
    assert "window of 4,096 tokens" in notes(bench)
    assert "skipped" not in notes(bench)
    read = "\n".join(seen.chapter for seen in answered(provider))
    assert len(read.split("\n[")) == 91
    with bench.store.reading() as session:
        jobs = session.exec(select(Job)).all()
    assert {job.state for job in jobs} == {JobState.DONE}
    assert {"read", "settle"} <= {job.pass_name for job in jobs if job.result}


@pytest.mark.parametrize(
    "server",
    [
        lambda provider: quirks.refuse_beyond(provider, 4096, VLLM, weight=1.5),
        lambda provider: quirks.refuse_beyond(provider, 4096, "Context size has been exceeded."),
        lambda provider: quirks.stop_when_full(provider, 3072),
    ],
    ids=["a wasteful tokenizer", "no size in the error", "a reply that ends early"],
)
def test_other_ways_to_learn_the_window(bench, provider, server):
    server(provider)
    bench.submit(paragraphs=60, yaml=DRAFTS)
    assert bench.finish() == RunState.DONE
    assert 1 < len(provider.seen) < 12


def test_an_answer_to_a_prompt_that_ollama_cut_is_not_taken(bench, provider):
    cut = quirks.cut_prompts(provider, 4096)
    bench.submit("ollama:x", 60, price=None, yaml=DRAFTS.replace("fidelity: false, ", ""))
    assert bench.finish() == RunState.DONE
    assert len(cut) == 1
    assert "OLLAMA_CONTEXT_LENGTH" in notes(bench)
    edited = "\n".join(seen.source for seen in provider.seen[cut[0].number :])
    assert all(line.partition(" ")[2] in edited for line in cut[0].source.splitlines())


def test_what_cannot_fit_is_skipped_with_a_note(bench, provider):
    bench.submit(paragraphs=2, yaml="server: {context_tokens: 2048, thinking_tokens: 1800}")
    assert bench.finish() == RunState.DONE
    assert "a part was skipped" in notes(bench)


def test_a_useless_window_halts_the_run_until_it_is_raised(bench, provider):
    quirks.refuse_beyond(provider, 1024, VLLM.replace("4096", "1024"))
    bench.submit(yaml=DRAFTS)
    assert (bench.finish(), len(provider.seen)) == (RunState.HALTED, 1)
    assert "raise it on the server" in bench.run.reason
    provider.intercept = lambda seen: None
    bench.resume()
    assert (bench.finish(), len(provider.seen)) == (RunState.DONE, 2)


def test_the_parts_of_a_request_are_not_paid_for_again_after_a_halt(bench, provider):
    quirks.refuse_beyond(provider, 4096, VLLM)
    small = provider.intercept
    provider.intercept = lambda seen: (402, "no money") if seen.number == 3 else small(seen)
    bench.submit(paragraphs=60, yaml=DRAFTS)
    assert bench.finish() == RunState.HALTED
    bench.restart()
    bench.resume()
    assert bench.finish() == RunState.DONE
    drafts = [seen.source for seen in answered(provider) if seen.kind == "draft"]
    assert len("\n".join(drafts).splitlines()) == 61


@pytest.mark.parametrize("shown", [True, False])
def test_thinking_is_given_room_after_one_reply_and_is_remembered(bench, provider, shown):
    cut = quirks.think(provider, 2500, shown)
    bench.submit(paragraphs=6, read=False)
    assert bench.finish() == RunState.DONE
    bench.restart()
    bench.submit(paragraphs=8, read=False)
    assert (bench.finish(), len(cut)) == (RunState.DONE, 1)
    assert bench.paid_once()


def test_endless_thinking_halts_the_run_and_the_remedy_works(bench, provider):
    quirks.think(provider, 10**6, shown=False)
    for calls in (4, 5):
        bench.submit(paragraphs=3, yaml=DRAFTS)
        assert (bench.finish(), len(provider.seen)) == (RunState.HALTED, calls)
        assert "server.body" in bench.run.reason
    remedy = "server: {body: {enable_thinking: false}, limit_field: max_completion_tokens}"
    bench.submit(paragraphs=3, yaml=DRAFTS + remedy)
    assert bench.finish() == RunState.DONE
    again = provider.seen[5]
    assert (again.messages, again.limit) == (provider.seen[0].messages, provider.seen[0].limit)
    assert b'"max_tokens"' not in again.body


def test_a_halt_for_thinking_ends_when_the_server_is_mended(bench, provider):
    quirks.think(provider, 10**6, shown=False)
    bench.submit(paragraphs=3, yaml=DRAFTS)
    assert bench.finish() == RunState.HALTED
    quirks.think(provider, 0, shown=False)
    bench.resume()
    assert bench.finish() == RunState.DONE
