"""Each profile against requests and replies in the shapes that its provider documents."""

import json
from datetime import datetime

import pytest

from config.errors import InputError
from config.models import Model
from config.money import DOLLAR, Usage
from config.providers import provider_names
from config.resolve import resolve_models
from prompts.prompt import Prompt
from tests.support.canned import canned, data, event
from tests.support.provider import Provider
from workers.llm.dialect import Body
from workers.llm.reply import Reply

PROMPT = Prompt("роль", "текст", 100)
TOKENS = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
CACHED = {**TOKENS, "prompt_tokens_details": {"cached_tokens": 64}}
DONE = "data: [DONE]\n\n"
ASKED = {"stream_options": {"include_usage": True}}
NONE, LOW = {"reasoning_effort": "none"}, {"reasoning_effort": "low"}
EPHEMERAL = [{"type": "text", "text": "роль", "cache_control": {"type": "ephemeral"}}]


def body(name, prompt=PROMPT):
    provider, _, model = name.partition(":")
    return Body.build(Model(provider=provider, name=model), prompt)


@pytest.fixture(scope="module")
def server():
    with Provider() as server:
        yield server


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("deepseek:deepseek-flash", {**ASKED, "thinking": {"type": "disabled"}}),
        ("zai:glm-5.2", {"thinking": {"type": "disabled"}}),
        ("zai:glm-5.3-flash", {"max_tokens": 4100, "reasoning_effort": "low"}),
        ("gemini:gemini-3.8-flash", {**ASKED, "max_tokens": 4100, "reasoning_effort": "low"}),
        ("gemini:gemini-2.5-flash", {**ASKED, "reasoning_effort": "none"}),
        ("mistral:mistral-small-latest", {"prompt_cache_key": ..., "reasoning_effort": "none"}),
        (
            "openrouter:deepseek/deepseek-v4-pro",
            {"session_id": ..., "reasoning": {"effort": "none"}},
        ),
        ("openrouter:anthropic/claude-opus-5.5", {"session_id": ..., "max_tokens": 4100}),
        ("ollama:qwen3:8b", {**ASKED, "reasoning_effort": "none", "temperature": 0.3}),
        ("vllm:Qwen/Qwen3-8B", {**ASKED, "chat_template_kwargs": {"enable_thinking": False}}),
        ("anthropic:claude-haiku-5-5", {"system": EPHEMERAL, "thinking": {"type": "disabled"}}),
        (
            "anthropic:claude-opus-5-5",
            {"system": EPHEMERAL, "max_tokens": 4100, "output_config": {"effort": "low"}},
        ),
    ],
)
def test_a_body_has_the_providers_fields_and_no_others(name, own):
    fields = json.loads(body(name).data)
    roles = [message["role"] for message in fields.pop("messages")]
    assert roles == (["user"] if "system" in own else ["system", "user"])
    usual = {"model": name.partition(":")[2], "max_tokens": 100, "stream": True}
    assert fields == usual | {key: fields[key] if own[key] is ... else own[key] for key in own}


@pytest.mark.parametrize(
    ("names", "switch", "room"),
    [
        (
            "anthropic:claude-sonnet-5 anthropic:claude-opus-5",
            {"thinking": {"type": "disabled"}},
            0,
        ),
        ("anthropic:claude-sonnet-5-5", {"thinking": {"type": "between_tools"}}, 0),
        ("anthropic:claude-sonnet-5-6", {"output_config": {"effort": "low"}}, 4000),
        ("openai:gpt-5.1 openai:gpt-5.4-mini openai:gpt-5.6-luna azure:gpt-6-sol", NONE, 0),
        ("openai:gpt-5 openai:gpt-5.1-codex openai:gpt-6.2-sol azure:o4-mini", LOW, 4000),
        ("openrouter:openai/gpt-5.5", {"reasoning": {"effort": "none"}}, 0),
        ("gemini:gemini-flash-latest gemini:gemini-pro-latest", LOW, 4000),
        ("mistral:mistral-large-4 mistral:mistral-large-latest mistral:zai-glm-5-3", LOW, 4000),
        ("ollama:gpt-oss:20b lmstudio:openai/gpt-oss-20b vllm:openai/gpt-oss-20b", LOW, 4000),
        ("lmstudio:qwen/qwen3.5-9b", NONE, 0),
        ("qwen:qwen3.5-plus qwen:qwen-plus", {"enable_thinking": False}, 0),
        (
            "qwen:qwq-plus qwen:qwen3.8-2.4t-a95b qwen:MiniMax-M2.5",
            {"thinking_budget": 4000, "enable_thinking": None},
            4000,
        ),
        ("openai:gpt-5.2-chat-latest openai:chat-latest", {"reasoning_effort": None}, 4000),
        ("openai:gpt-5-chat-latest mistral:magistral-small-latest", {"reasoning_effort": None}, 0),
    ],
)
def test_thinking_is_stopped_or_given_room(names, switch, room):
    for each in map(body, names.split()):
        fields = json.loads(each.data)
        assert ({name: fields.get(name) for name in switch}, each.output_limit) == (
            switch,
            100 + room,
        )


@pytest.mark.parametrize("name", ["azure:my-deployment", "qwen:qwen3.5-plus", "qwen:qwen4-max"])
def test_a_limit_that_covers_thinking_has_the_newer_name(name):
    assert {"max_tokens", "max_completion_tokens"} & set(json.loads(body(name).data)) == {
        "max_completion_tokens"
    }


def test_claude_is_marked_for_caching_and_warmed_by_either_road():
    routed = json.loads(body("openrouter:anthropic/claude-opus-5.5").data)
    assert routed["messages"][0]["content"] == EPHEMERAL
    native = "anthropic:claude-opus-5-5"
    one, other = (body(native, Prompt("роль " * 400, text, 5)) for text in ("один", "другой"))
    assert one.prefix == other.prefix is not None
    assert body(native, Prompt("", "текст", 5)).prefix is None


@pytest.mark.parametrize("name", ["openai:gpt-6-luna", "openrouter:openai/gpt-6-luna"])
def test_gpt_writes_only_the_shared_prefix_to_its_cache_by_either_road(name):
    fields, explicit = json.loads(body(name).data), {"mode": "explicit"}
    assert fields["messages"][0]["content"][0]["prompt_cache_breakpoint"] == explicit
    assert fields["prompt_cache_options"] == explicit


@pytest.mark.parametrize(
    ("names", "tokens"),
    [
        ("claude-opus-5 claude-fable-5.1 claude-haiku-5.5 claude-sonnet-5.5", 512),
        ("claude-sonnet-5 claude-sonnet-4.6 claude-opus-4.8 gemini-3-flash-preview", 1024),
        ("claude-opus-4.7 gemini-2.5-flash gemini-2.5-pro", 2048),
        ("claude-haiku-4.5 claude-opus-4.5 claude-opus-4.6 gemini-3.5-flash", 4096),
    ],
)
def test_the_shortest_cached_prefix_is_the_models_by_either_road(names, tokens):
    for name in names.split():
        roads = (
            (f"anthropic:{name.replace('.', '-')}", f"openrouter:anthropic/{name}")
            if name.startswith("claude")
            else (f"gemini:{name}", f"openrouter:google/{name}")
        )
        assert {body(road).model.profile.shortest_cached for road in roads} == {tokens}, name


def anthropic(stop_reason, *middle):
    usage = {"input_tokens": 30, "cache_creation_input_tokens": 6, "cache_read_input_tokens": 64}
    events = [
        {
            "type": "message_start",
            "message": {"content": [], "usage": {**usage, "output_tokens": 1}},
        },
        {"type": "content_block_start", "content_block": {"type": "thinking", "thinking": ""}},
        {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "нет"}},
        {"type": "content_block_stop"},
        {"type": "ping"},
        {"type": "content_block_start", "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": "да"}},
        *middle,
        {
            "type": "message_delta",
            "delta": {"stop_reason": stop_reason},
            "usage": {"output_tokens": 20},
        },
        {"type": "message_stop"},
    ]
    return [f"event: {each['type']}\n{data(each)}" for each in events]


THOUGHT = data({"choices": [{"delta": {"content": None, "reasoning_content": "нет"}}]})
BLOCKS = [
    {"type": "thinking", "thinking": [{"type": "text", "text": "нет"}]},
    {"type": "text", "text": "да"},
]
WRITTEN = {**TOKENS, "prompt_tokens_details": {"cached_tokens": 64, "cache_write_tokens": 6}}
HITS = {**TOKENS, "prompt_cache_hit_tokens": 64, "prompt_cache_miss_tokens": 36}
STREAMS = {
    "deepseek": (
        [": keep-alive\n\n", event("да"), event("", "stop", usage=HITS)],
        Usage(100, 64, 0, 20),
    ),
    "openai": (
        [event("да", usage=None), event(finish="stop"), data({"choices": [], "usage": WRITTEN})],
        Usage(100, 64, 6, 20),
    ),
    "zai": ([THOUGHT, event("да"), event("", "stop", usage=CACHED)], Usage(100, 64, 0, 20)),
    "gemini": ([event("да", "stop", usage={**TOKENS, "total_tokens": 500})], Usage(100, 0, 0, 400)),
    "mistral": ([event(BLOCKS), event("", "stop", usage=CACHED)], Usage(100, 64, 0, 20)),
    "openrouter": (
        [
            ": OPENROUTER PROCESSING\n\n",
            event("да", "stop"),
            event("", usage={**WRITTEN, "cost": 0.00012}),
        ],
        Usage(100, 64, 6, 20, charged=120_000),
    ),
    "ollama": ([event("да", "stop"), data({"choices": [], "usage": TOKENS})], Usage(100, 0, 0, 20)),
    "vllm": (
        [
            event("да", "stop"),
            data({"choices": [], "usage": {**TOKENS, "prompt_tokens_details": None}}),
        ],
        Usage(100, 0, 0, 20),
    ),
    # Another server's `cost` need not be in dollars.
    "custom": ([event("да", "stop", usage={**TOKENS, "cost": 0})], Usage(100, 0, 0, 20)),
    "anthropic": (anthropic("end_turn"), Usage(100, 64, 6, 20)),
}
# Azure's filter sends events of its own, before and after the text.
FILTERED = [data({"choices": [], "prompt_filter_results": []}), data({"choices": [{"index": 0}]})]
STREAMS |= {
    "azure": ([*FILTERED, *STREAMS["openai"][0], *FILTERED], STREAMS["openai"][1]),
    "qwen": STREAMS["openai"],
    "lmstudio": STREAMS["ollama"],
}


@pytest.mark.parametrize("name", sorted({*provider_names()} - {"local", "rehearsal"}))
def test_a_whole_stream(server, name):
    pieces, usage = STREAMS[name]
    assert canned(server, body(f"{name}:m"), *pieces, DONE) == Reply("да", "stop", usage)
    path, headers = server.seen[-1]
    if name == "anthropic":
        assert (path, headers["x-api-key"]) == ("/v1/messages", "sk-secret")
        assert (headers["anthropic-version"], headers["Authorization"]) == ("2023-06-01", None)
    else:
        assert (path, headers["Authorization"]) == ("/v1/chat/completions", "Bearer sk-secret")


OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}


@pytest.mark.parametrize(
    ("name", "pieces", "end"),
    [
        (
            "gemini",
            [data({"choices": [{"finish_reason": "content_filter: RECITATION"}]})],
            "refused",
        ),
        ("openrouter", [event("да", "error", error={"code": 502, "message": "gone"})], "failed"),
        (
            "openai",
            [data({"choices": [{"delta": {"refusal": "No."}, "finish_reason": "stop"}]})],
            "refused",
        ),
        ("anthropic", anthropic("max_tokens"), "length"),
        ("anthropic", anthropic("refusal"), "refused"),
        ("anthropic", anthropic("end_turn", OVERLOADED), "failed"),
        ("anthropic", [data(OVERLOADED)], "busy"),
        ("anthropic", anthropic("end_turn")[:-2], "failed"),
    ],
)
def test_a_stream_that_is_not_whole(server, name, pieces, end):
    outcome = canned(server, body(f"{name}:m"), *pieces)
    assert (outcome.finish if isinstance(outcome, Reply) else outcome.trouble) == end


def model(name, price=None):
    return resolve_models([name], None, price)[0]


def test_prices_come_from_the_table_or_the_profile():
    hosted = ["gemini:gemini-3.5-flash-lite", "zai:glm-5.2", "mistral:mistral-small-latest"]
    assert not any(model(name).price.free for name in [*hosted, "openrouter:z-ai/glm-5.3"])
    assert all(model(name).price.free for name in ("ollama:x", "vllm:x", "zai:glm-4.7-flash"))
    for name in ("anthropic:claude-sonnet-5-5", "openai:gpt-6-luna"):
        assert model(name).price.written == model(name).price.input * 1.25
        assert model(name, "4,1,9").price.written == 5 * DOLLAR
    with pytest.raises(InputError, match="unknown"):
        model("anthropic:claude-of-the-future")


def test_a_mistral_alias_costs_what_it_stands_for():
    assert model("mistral:mistral-medium").price.output == 7.5 * DOLLAR
    assert model("mistral:mistral-large-latest").price == model("mistral:mistral-large-4").price


def test_azure_needs_its_address_and_prices_a_deployment_by_its_name():
    with pytest.raises(InputError, match="--base-url"):
        model("azure:gpt-6-luna")
    (azure,) = resolve_models(["azure:gpt-6-luna"], "https://x.openai.azure.com/openai/v1", None)
    assert azure.price == model("openai:gpt-6-luna").price


@pytest.mark.parametrize(
    ("start", "seconds", "share"),
    [
        ("2027-01-04T00:58", 60, 0.5),
        ("2027-01-04T00:58", 180, 1),
        ("2027-01-04T03:59", 120, 1),
        ("2027-01-04T04:00", 60, 0.5),
        ("2027-01-08T09:59", 1, 1),
        ("2027-01-09T02:00", 60, 0.5),
        ("2027-01-03T23:59", 3700, 1),
    ],
)
def test_deepseek_is_half_price_unless_a_call_touches_a_weekday_peak(start, seconds, share):
    listed, given = model("deepseek:deepseek-flash"), model("deepseek:deepseek-flash", "1,1,1")
    moment = datetime.fromisoformat(f"{start}Z").timestamp()
    assert listed.price_between(moment, moment + seconds).output == listed.price.output * share
    assert given.price_between(moment, moment + seconds).output == DOLLAR
