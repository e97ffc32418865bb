"""The client against a real socket, with replies in the shapes that providers document."""

import json
import math
import threading
import time
from itertools import repeat

import pytest

from config.models import Model
from config.money import Usage
from prompts.prompt import Prompt
from tests.support.canned import canned, data, event
from workers.llm.dialect import Body
from workers.llm.reply import Reply, Trouble

USAGE = {"prompt_tokens": 10, "completion_tokens": 5}
BODY = Body.build(Model(provider="custom", name="x"), Prompt("role", "text", 100))


@pytest.fixture
def call(provider):
    return lambda *pieces, **options: canned(provider, BODY, *pieces, **options)


def keep_alives():
    for _ in range(3000):
        time.sleep(0.01)
        yield ": keep-alive\n\n"


def test_a_stream_with_comments_and_a_last_event_for_usage(call):
    usage = {**USAGE, "prompt_tokens_details": {"cached_tokens": 4, "cache_write_tokens": 3}}
    last = f"data: {json.dumps({'choices': [], 'usage': usage})}\n\n"
    pieces = [": hello\n\n", event("раз\u2028"), "\n", event("два"), event(finish="stop"), last]
    assert call(*pieces, "data: [DONE]\n\n") == Reply("раз\u2028два", "stop", Usage(10, 4, 3, 5))


def test_deepseek_cache_hits_and_thinking_that_shows_only_in_the_total(call):
    usage = {**USAGE, "prompt_cache_hit_tokens": 8, "total_tokens": 50}
    assert call(event("да", "stop", usage=usage)).usage == Usage(10, 8, 0, 40)


def test_a_server_that_does_not_stream(call):
    whole = {"choices": [{"message": {"content": "да"}, "finish_reason": "stop"}]}
    assert call(json.dumps(whole), kind="application/json") == Reply("да", "stop", None)


@pytest.mark.parametrize("text", ["<think>[1] нет</think>\n[1] да", "[1] нет\n</think>\n[1] д\0а"])
def test_thinking_and_control_characters_do_not_reach_the_book(call, text):
    assert call(event(text, "stop")).text == "[1] да"


@pytest.mark.parametrize(
    ("finish", "expected"), [("length", "length"), ("content_filter: SAFETY", "refused")]
)
def test_replies_that_are_not_whole(call, finish, expected):
    assert call(event("нача", finish)).finish == expected


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ([event("нача", usage=USAGE)], "broke off"),
        ([event(None, "stop")], "empty"),
        ([event("нача", "insufficient_system_resource")], "insufficient_system_resource"),
        ([event("нача"), 'data: {"error": {"message": "overloaded"}}\n\n'], "overloaded"),
        (["data: <html>\n\n"], "not a chat completion"),
        (["data: [1]\n\n"], "not a chat completion"),
    ],
)
def test_a_failure_after_status_200_costs_its_reservation(call, pieces, cause):
    error = call(*pieces)
    assert (error.trouble, error.usage) == (Trouble.FAILED, None)
    assert cause in str(error)


@pytest.mark.parametrize(
    "tail",
    ["data: <html>\n\n", "data: [1]\n\n", data({"error": "gone"}), f"data: {'[' * 9999}\n\n"],
    ids=["junk", "another shape", "error", "deep"],
)
def test_a_finished_reply_is_kept_whatever_follows(call, tail):
    assert call(event("да", "stop", usage=USAGE), tail) == Reply("да", "stop", Usage(10, 0, 0, 5))


@pytest.mark.parametrize("tail", [": keep-alive\n\n", event()])
def test_a_finished_reply_does_not_wait_for_its_stream_to_end(call, monkeypatch, tail):
    monkeypatch.setattr("workers.llm.client._USAGE_SECONDS", 0)
    endless = repeat(tail)
    assert call(event("да", "stop"), endless, deadline=math.inf) == Reply("да", "stop", None)


@pytest.mark.parametrize("usage", ["none", {"prompt_tokens": "n/a"}, {"prompt_tokens": math.inf}])
def test_a_bill_that_cannot_be_read_loses_no_text(call, usage):
    assert call(event("да", "stop", usage=usage)) == Reply("да", "stop", None)


@pytest.mark.parametrize(
    ("error", "trouble"),
    [
        ({"code": 402, "message": "Insufficient credits"}, Trouble.FATAL),
        ({"code": "credit_balance_exhausted"}, Trouble.FATAL),
        ({"code": 429}, Trouble.BUSY),
        ({"code": 400}, Trouble.FAILED),
        ({"code": 1301}, Trouble.FAILED),
    ],
)
def test_an_error_after_status_200_keeps_its_meaning(call, error, trouble):
    raised = call(data({"error": error}))
    assert (raised.trouble, raised.usage) == (trouble, None)


def test_an_overload_after_billed_thinking_counts_as_an_attempt(call):
    thought = data({"choices": [{"delta": {"reasoning_content": "Let me see"}}]})
    assert call(thought, data({"error": {"code": 429}})).trouble is Trouble.FAILED


def test_a_server_that_falls_silent_is_given_up(call):
    released = threading.Event()
    silence = iter(lambda: released.wait(60), True)
    assert "no complete reply" in str(call(silence, deadline=0.1))
    released.set()


def test_keep_alives_defeat_neither_the_deadline_nor_a_cancel(call):
    assert "no complete reply" in str(call(keep_alives(), deadline=0.5))
    cancelled = threading.Event()
    cancelled.set()
    assert str(call(keep_alives(), cancelled=cancelled)) == "cancelled"


def test_a_reply_that_never_ends_is_cut(call):
    assert call(event("ещё " * 100) for _ in range(10_000)).finish == "length"


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ([("Retry-After", "2"), ("retry-after-ms", "1500")], 1.5),
        ([("Retry-After", "Wed, 21 Oct 2015 07:28:00 GMT")], 0),
        ([("Retry-After", "soon")], None),
    ],
)
def test_the_forms_of_retry_after(call, headers, seconds):
    assert call("{}", status=429, headers=headers).retry_after == seconds


def test_a_key_is_not_quoted_from_a_stream_or_through_escapes(call):
    errors = [
        call('data: {"error": {"message": "sk-secret\\u0000 is over"}}\n\n'),
        call('{"error": "sk\\u002dsecret\\u0000 is over"}', status=401),
    ]
    assert all("[key] is over" in str(error) for error in errors)


@pytest.mark.parametrize(
    ("status", "error", "trouble"),
    [
        (429, {"type": "insufficient_quota", "message": "Pay up."}, Trouble.FATAL),
        (429, {"code": "rate_limit_exceeded"}, Trouble.BUSY),
        (402, {"message": "Insufficient Balance"}, Trouble.FATAL),
        (401, {"message": "Incorrect key: sk-secret"}, Trouble.FATAL),
        (404, {"message": "no such model"}, Trouble.FATAL),
        (500, {"message": "oops"}, Trouble.FAILED),
        (400, {"message": "Content Exists Risk"}, Trouble.REFUSED),
        (400, {"message": "API key not valid"}, Trouble.FATAL),
    ],
)
def test_http_errors_are_free_and_never_quote_the_key(call, status, error, trouble):
    raised = call(json.dumps({"error": error}), status=status, headers=[("Retry-After", "7")])
    assert (raised.trouble, raised.usage) == (trouble, Usage())
    assert raised.retry_after == 7
    assert "sk-secret" not in str(raised)


def test_hours_of_waiting_stop_the_run(call):
    assert call("{}", status=429, headers=[("Retry-After", "7200")]).trouble is Trouble.FATAL
