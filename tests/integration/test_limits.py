"""Single calls that pass a limit: of the output, of the context window or of the price."""

import json
from itertools import repeat

import pytest

from config.knobs.server import Server
from config.money import Usage
from config.resolve import resolve_models
from prompts.prompt import Prompt
from tests.support import quirks
from tests.support.canned import canned, data, event
from tests.support.commands import SMALL_CHUNKS
from tests.support.provider import Provider
from workers.llm import overflow
from workers.llm.dialect import Body
from workers.llm.reply import TooLong, Trouble


def body(name="custom:x", price="1,0.1,4", user="text", server=None):
    (model,) = resolve_models([name], "http://127.0.0.1/v1", price, server)
    return Body.build(model, Prompt("role", user, 100))


def thought(text, field="reasoning_content"):
    return data({"choices": [{"delta": {field: text}}]})


@pytest.fixture(scope="module")
def server():
    with Provider() as server:
        yield server


@pytest.mark.parametrize("piece", [event("слово "), thought("word "), thought("想", "reasoning")])
def test_a_stream_that_passes_its_limit_is_hung_up_on_and_counted(server, piece):
    sent = body()
    reply = canned(server, sent, repeat(piece, 5000), event("да", "stop"))
    assert (reply.text.replace("слово", "").strip(), reply.finish) == ("", "length")
    assert 100 < reply.usage.output < 160
    assert sent.model.price.cost(reply.usage) > sent.worst_case(sent.model.price)


def bill(output, **details):
    return {"prompt_tokens": 9, "completion_tokens": output, "completion_tokens_details": details}


@pytest.mark.parametrize(
    ("pieces", "thinks"),
    [
        ([thought("word " * 50), event("да", "stop")], True),
        ([event(f"<think>{'word ' * 50}", "length")], True),
        ([event("да " * 40, "stop", usage=bill(90, reasoning_tokens=50))], True),
        ([event("", "length", usage=bill(100))], True),
        ([event("<think>\n</think>да", "stop", usage=bill(6))], False),
        ([event("да " * 90, "length", usage=bill(100, reasoning_tokens=0))], False),
    ],
)
def test_thinking_is_noticed(server, pieces, thinks):
    assert bool(canned(server, body(), *pieces).thinking) == thinks


def test_calls_that_wait_behind_a_first_thought_get_room(translate, provider, knobs):
    knobs.write_text(
        SMALL_CHUNKS + "passes: {read: false, fidelity: false, style: false, seam: false}"
    )
    cut = quirks.think(provider, 2500)
    assert (translate().status, len(cut)) == (0, 1)


@pytest.mark.parametrize(
    ("error", "window"),
    [
        ("This model's maximum context length is 4096 tokens. However, you requested 5000", 4096),
        ("This endpoint's maximum context length is 8,192 tokens.", 8192),
        ({"message": "Too big.", "type": "exceed_context_size_error", "n_ctx": 4096}, 4096),
        ("request (53192 tokens) exceeds the available context size (50176 tokens)", 50176),
        ("the model is loaded with context length of only 7866 tokens, which is not enough", 7866),
        ("Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)", 7424),
        ("Input length 6491 exceeds context length 4000", 4000),
        ("The prompt (length 5000) is longer than the maximum model length of 4096.", 4096),
        ("The input (5000 tokens) is longer than the model's context length (4096 tokens).", 4096),
        ("`inputs` tokens + `max_new_tokens` must be <= 4096. Given: 3000", 4096),
        ("Context size has been exceeded.", None),
        ({"message": "Please shorten it.", "code": "context_length_exceeded"}, None),
        ("Prompt too long", None),
        ("Prompt exceeds max length", None),
        ("Prompt 超长", None),
        ("tokens in request more than max tokens allowed", None),
        ("Range of max_tokens should be [1, 8192]", None),
    ],
)
@pytest.mark.parametrize("status", [400, 500, 200])
def test_the_window_is_read_from_the_error(server, error, window, status):
    said = data({"error": error}) if status == 200 else json.dumps({"error": error})
    raised = canned(server, body(), said, status=status)
    assert isinstance(raised, TooLong)
    assert (raised.window, raised.usage) == (window, Usage())


@pytest.mark.parametrize(
    "message", ["context deadline exceeded", "Rate limit exceeded: 4096 tokens", "Bad max_tokens"]
)
def test_other_errors_are_no_overflow(message):
    assert not overflow.is_overflow(message)


@pytest.mark.parametrize(
    ("name", "read", "window"),
    [
        ("ollama:x", 2050, 4096),
        ("custom:x", 4096, 4096),
        ("vllm:x", 4096, None),
        ("ollama:x", 2502, 2502),
        ("custom:x", 2502, None),
        ("ollama:x", 3700, None),
        ("ollama:x", 4098, None),
        ("ollama:x", 100, None),
    ],
)
def test_a_cut_prompt_shows_in_the_count_of_tokens(name, read, window):
    sent = body(name, "0,0,0", user="字" * 6000)
    assert overflow.window_that_cut_prompt(sent, Usage(read)) == window


def test_an_odd_count_costs_no_paid_reply_and_yields_to_the_window_that_is_given():
    for price, window in (("1,1,1", None), ("0,0,0", 32768)):
        sent = body(price=price, user="字" * 6000, server=Server(context_tokens=window))
        assert overflow.window_that_cut_prompt(sent, Usage(4096)) is None


def test_openrouter_is_sent_the_reserved_price_as_its_ceiling(server):
    cheap, dear = body("openrouter:m", "0.15,0.01,0.6"), body("openrouter:m", "1,1,2")
    assert json.loads(cheap.sent)["provider"] == {"max_price": {"prompt": 0.15, "completion": 0.6}}
    assert cheap.digest == dear.digest
    said = json.dumps({"error": {"message": "No endpoints found that satisfy the max price"}})
    raised = canned(server, cheap, said, status=404)
    assert (raised.trouble, "higher --price" in str(raised)) == (Trouble.FATAL, True)
