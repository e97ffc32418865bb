import json

import pytest

from config.errors import InputError
from config.knobs import Knobs
from config.money import Price
from config.resolve import resolve_models
from orchestrator.planning.estimate import PassEstimate
from prompts.prompt import Prompt
from tests.support.books import recipe, work_on
from waves.glossary.bank import Bank, Term
from waves.passes.common.contract import Verdict
from waves.passes.common.forecast import Forecast
from waves.passes.common.whole_book import BookWork
from waves.passes.order import PASSES
from workers.llm.dialect import Body

HERE = "http://localhost:8080/v1"


def test_the_knobs_describe_the_custom_model_only():
    server = Knobs.parse(
        "server: {body: {top_k: 20, stream_options: null}, thinking_tokens: 900,"
        " limit_field: max_completion_tokens}",
        "knobs.yaml",
    ).server
    models = resolve_models(["deepseek:deepseek-flash", "custom:x"], HERE, "1,1,1", server)
    hosted, own = (json.loads(Body.build(each, Prompt("", "a", 100)).data) for each in models)
    assert own.keys() == {"model", "messages", "stream", "max_completion_tokens", "top_k"}
    assert (own["max_completion_tokens"], hosted["max_tokens"]) == (1000, 100)
    assert "top_k" not in hosted


@pytest.mark.parametrize(
    "knob",
    [
        *("body: {n: 3}", "body: {max_tokens: 9}", "body: {since: 2026-01-01}", "body: {a: .nan}"),
        *("body: [1]", "limit_field: limit", "context_tokens: 9", "thinking_tokens: -1"),
    ],
)
def test_knobs_that_would_break_a_request_or_a_cap_are_rejected(knob):
    with pytest.raises(InputError, match="server"):
        Knobs.parse(f"server: {{{knob}}}", "knobs.yaml")


@pytest.mark.parametrize(
    ("address", "price", "limits"),
    [(HERE, "0,0,0", (2, 3600)), (HERE, "1,1,1", (16, 900)), ("http://a.test", "0,0,0", (16, 900))],
)
def test_a_free_server_on_loopback_has_a_local_servers_limits(address, price, limits):
    profile = resolve_models(["custom:x"], address, price)[0].profile
    assert (profile.concurrency, profile.deadline_seconds) == limits


@pytest.mark.parametrize(
    ("name", "tokens", "cached"),
    [
        ("openai:gpt-6-luna", 700, False),
        ("openai:gpt-6-luna", 1100, True),
        ("gemini:gemini-3.8-flash", 1100, False),
        ("anthropic:claude-haiku-4-5", 1100, False),
        ("anthropic:claude-sonnet-5-5", 700, True),
        ("openrouter:google/gemini-3.8-flash", 1100, False),
        ("deepseek:deepseek-flash", 100, True),
    ],
)
def test_a_prefix_too_short_to_cache_is_neither_warmed_nor_discounted(name, tokens, cached):
    model = resolve_models([name], None, "1,0,1")[0].model_copy(
        update={"price": Price(input=10**6)}
    )
    assert bool(Body.build(model, Prompt("word" * tokens, "a", 9)).prefix) == cached
    total, job = PassEstimate("draft", "W1"), Forecast(tokens, 0, 0)
    assert [total.add(model, job) for _ in range(2)] == [tokens, 0 if cached else tokens]


def test_the_local_model_is_asked_as_its_card_says():
    (local,) = resolve_models(["local"], None, None)
    settings = recipe().model_copy(update={"draft": local})
    work = work_on(
        ["林远来了。"], settings=settings, bank=Bank([Term("林远", "Линь Юань", "person")])
    )
    fields = json.loads(Body.build(local, PASSES["draft"].request(work)).data)
    assert [message["content"] for message in fields["messages"]] == [
        "Reference the following translations:\n林远 translates to Линь Юань\n\n"
        "Translate the following text into Russian. Note that you must ONLY output the translated "
        "result without any additional explanation:\n\n林远来了。"
    ]
    sampling = [fields[name] for name in ("temperature", "top_p", "top_k", "repeat_penalty")]
    assert sampling == [0.7, 0.6, 20, 1.05]


def test_answers_about_names_keep_their_places_when_a_part_gets_none():
    names = PASSES["names"]
    work = BookWork(recipe(), ["a", "b", "c"])
    first, second = names.split(work)
    joined = names.join(work, [(first, Verdict()), (second, Verdict(result=[True, False]))])
    assert joined.result == [None, True, False]
    assert (first.key != second.key, names.split(first)) == (True, [])


def test_a_request_to_settle_is_split_by_its_entries():
    task = {"round": 1, "settled": ["known"], "entries": ["a", "b"]}
    parts = PASSES["settle"].split(BookWork(recipe(), task))
    assert [part.task for part in parts] == [task | {"entries": [each]} for each in "ab"]


def test_a_paragraph_too_long_for_the_window_is_drafted_in_pieces_or_not_at_all():
    draft, opening = PASSES["draft"], "<1>" + "他走了很远。" * 50 + "</1>天黑了。"
    work = work_on([opening + "她回来了。" * 30])
    parts = draft.split(work)
    assert "".join(part.sources[0] for part in parts) == work.sources[0]
    assert "</1>" in parts[0].sources[0]
    assert "continues the paragraph" in draft.request(parts[1]).user
    done = [
        (part, Verdict({part.segments[0].key: text}))
        for part, text in zip(parts, "АБ", strict=True)
    ]
    assert draft.join(work, done).texts == {work.segments[0].key: "А Б"}
    failed = draft.join(work, [done[0], (parts[1], Verdict(fault="refused"))])
    assert (failed.texts, failed.fault) == ({}, "refused")
