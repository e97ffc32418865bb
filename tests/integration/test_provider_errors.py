"""Each profile against the errors and finishes that its provider documents or is seen to send."""

import json
from pathlib import Path

import pytest

from config.models import Model
from config.money import Usage
from config.providers import provider_names
from prompts.prompt import Prompt
from tests.support.canned import canned, data, event
from tests.support.provider import Provider
from workers.llm.dialect import Body
from workers.llm.reply import Reply, Trouble

# A halt is known by what it tells the user. The rest are `Trouble`s.
MONEY, QUOTA, ACCOUNT = "balance is empty", "quota is used up", "account may not"
KEY, REGION, MODEL = "key was refused", "Check your VPN", "Check the name"
BUSY, FAILED, REFUSED = Trouble.BUSY, Trouble.FAILED, Trouble.REFUSED
DONE = "data: [DONE]\n\n"


def quota(name):
    details = [{"violations": [{"quotaId": name}]}, {"retryDelay": "41s"}]
    return {"message": "You exceeded your current quota, check your billing", "details": details}


def unmet(message):
    return {"message": message, "status": "FAILED_PRECONDITION"}


def upstream(message):
    raw = json.dumps({"error": {"message": message}})
    return {"message": "Provider returned error", "metadata": {"raw": raw}}


# An error is its message, or its fields.
ERRORS = {
    "anthropic": [
        (400, "Your credit balance is too low to access the Anthropic API.", MONEY),
        (400, "You have reached your specified API usage limits. Access returns on", MONEY),
        (400, "This organization has been disabled.", ACCOUNT),
        (400, "Output blocked by content filtering policy", REFUSED),
        (401, {"type": "authentication_error", "message": "invalid x-api-key"}, KEY),
        (402, {"type": "billing_error"}, MONEY),
        (403, {"type": "forbidden", "message": "Request not allowed"}, REGION),
        (403, {"type": "permission_error"}, KEY),
        (404, {"type": "not_found_error", "message": "model: claude-x"}, MODEL),
        (409, {"type": "conflict_error"}, FAILED),
        (413, {"type": "request_too_large"}, REFUSED),
        (429, {"details": {"error_code": "enforced_spend_limit_reached"}}, MONEY),
        (429, "You have reached your API usage limits: your organization has crossed", MONEY),
        (429, {"type": "rate_limit_error"}, BUSY),
        (500, {"type": "api_error"}, FAILED),
        (529, {"type": "overloaded_error"}, BUSY),
    ],
    "azure": [
        (400, {"code": "content_filter", "message": "The response was filtered"}, REFUSED),
        (401, "Access denied due to invalid subscription key or wrong API endpoint.", KEY),
        (404, {"code": "DeploymentNotFound"}, MODEL),
        (429, {"code": "429", "message": "Requests have exceeded token rate limit"}, BUSY),
        (503, "The service is temporarily unavailable in this region", BUSY),
    ],
    "custom": [
        (400, "The model `llama3-70b` has been decommissioned", MODEL),
        (400, "模型不存在，请检查模型代码。", MODEL),
        (400, "Access is not allowed from unsupported countries, regions, or territories", REGION),
        (400, "region not supported", REGION),
        (400, "Our service does not support your country", REGION),
        (400, "Модель недоступна в вашем регионе", REGION),
        (400, 'The requested model "a/b" is not supported', MODEL),
        (400, "Sorry, your account balance is insufficient", MONEY),
        (400, "Unsupported model parameter: x", REFUSED),
        (429, "The model is temporarily unavailable in this region", BUSY),
        (400, "Unsupported parameter: 'x' is not supported with this model.", REFUSED),
        (403, {"code": "insufficient_user_quota"}, MONEY),
        (403, "This model is not available in your country.", REGION),
        (429, {"code": "insufficient_quota", "message": "See error-code#token-limit"}, BUSY),
        (429, "Your account is suspended", ACCOUNT),
        (451, "", REGION),
        (502, "Bad Gateway", FAILED),
    ],
    "deepseek": [
        (400, "Content Exists Risk", REFUSED),
        (400, "Model Not Exist", MODEL),
        (401, "Authentication Fails", KEY),
        (402, "Insufficient Balance", MONEY),
        (422, "Invalid Parameters", REFUSED),
        (429, "Rate Limit Reached", BUSY),
        (500, "Server Error", FAILED),
        (503, "Server Overloaded", BUSY),
    ],
    "gemini": [
        (400, "API key not valid.", KEY),
        (400, unmet("User location is not supported for the API use."), REGION),
        (400, unmet("Gemini API free tier is not available in your country."), REGION),
        (400, unmet("Billing is disabled."), ACCOUNT),
        (404, "models/gemini-x is not found for API version v1beta", MODEL),
        (429, quota("GenerateRequestsPerDayPerProject"), QUOTA),
        (429, quota("GenerateRequestsPerMinutePerProject"), BUSY),
        (429, "Your project has exceeded its monthly spending cap.", MONEY),
        (429, "Your prepayment credits are depleted.", MONEY),
        (499, "The operation was cancelled.", FAILED),
        (503, "The model is overloaded.", BUSY),
    ],
    "lmstudio": [
        (400, "No models loaded. Please load a model.", MODEL),
        (400, {"code": "model_not_found"}, MODEL),
        (200, "Unexpected endpoint or method. (POST /chat/completions)", MODEL),
        (401, {"code": "invalid_api_key"}, KEY),
    ],
    "local": [(503, "Loading model", FAILED), (401, "Invalid API Key", KEY)],
    "mistral": [
        (400, {"type": "invalid_model", "message": "Invalid model: mistral-x"}, MODEL),
        (401, "Unauthorized", KEY),
        (422, {"message": {"detail": [{"msg": "Extra inputs"}]}}, REFUSED),
        (429, "Requests rate limit exceeded", BUSY),
    ],
    "ollama": [(404, 'model "x" not found, try pulling it', MODEL), (503, "server busy", BUSY)],
    "openai": [
        (400, "Your organization must be verified to stream this model.", ACCOUNT),
        (400, {"code": "billing_hard_limit_reached"}, MONEY),
        (401, {"code": "invalid_api_key"}, KEY),
        (401, {"code": "account_deactivated"}, ACCOUNT),
        (403, "Country, region, or territory not supported", REGION),
        (403, {"code": "unsupported_country_region_territory"}, REGION),
        (403, {"code": "model_not_found", "message": "Project has no access to it"}, MODEL),
        (404, "The model `gpt-x` does not exist", MODEL),
        (429, {"code": "credit_balance_exhausted"}, MONEY),
        (429, {"code": "organization_usage_limit_exceeded"}, MONEY),
        (429, {"code": "slow_down"}, BUSY),
        (429, "Request too large for gpt-6-luna", REFUSED),
        (500, "The server had an error", FAILED),
        (503, "The engine is currently overloaded", BUSY),
    ],
    "openrouter": [
        (400, "x/y is not a valid model ID", MODEL),
        (400, upstream("User location is not supported for the API use."), REGION),
        (401, "User not found.", KEY),
        (402, "Insufficient credits", MONEY),
        (403, "This model is not available in your region.", REGION),
        (403, upstream("Request not allowed"), REGION),
        (403, "Access denied by security policy.", REGION),
        (403, "Forbidden", KEY),
        (403, "Request blocked: prompt injection patterns detected", REFUSED),
        (403, {"message": "Forbidden", "metadata": {"error_type": "refusal"}}, REFUSED),
        (403, "Key limit exceeded", MONEY),
        (403, {"message": "Flagged", "metadata": {"flagged_input": "credit balance"}}, REFUSED),
        (404, "No endpoints found for x/y", MODEL),
        (408, "Timed out", FAILED),
        (429, "Rate limit exceeded: free-models-per-day", QUOTA),
        (429, upstream("x/y is temporarily rate-limited upstream"), BUSY),
        (502, "The model is down", BUSY),
        (503, "No provider is available", BUSY),
    ],
    "qwen": [
        (400, {"code": "Arrearage", "message": "Access denied"}, MONEY),
        (400, {"code": "data_inspection_failed"}, REFUSED),
        (400, "Model not exist.", MODEL),
        (400, "The product is not activated, please confirm", ACCOUNT),
        (401, {"code": "invalid_api_key"}, KEY),
        (403, {"code": "AllocationQuota.FreeTierOnly"}, MONEY),
        (403, {"code": "AccessDenied.Unpurchased"}, ACCOUNT),
        (404, {"code": "model_not_found"}, MODEL),
        (429, {"code": "insufficient_quota", "message": "See error-code#token-limit"}, BUSY),
        (429, {"code": "insufficient_quota", "message": "You exceeded your current quota"}, BUSY),
        (429, {"code": "insufficient_quota", "message": "Free allocated quota exceeded."}, MONEY),
        (429, "week allocated quota exceeded", QUOTA),
        (429, {"code": "PrepaidBillOverdue"}, MONEY),
        (429, {"code": "PostpaidBillOverdue"}, MONEY),
        (429, {"code": "BudgetLimitExceeded"}, MONEY),
        (429, {"code": "CommodityNotPurchased"}, ACCOUNT),
        (429, {"code": "Throttling.RateQuota"}, BUSY),
        (503, {"code": "ModelUnavailable"}, BUSY),
    ],
    "rehearsal": [(400, "not a request", REFUSED)],
    "vllm": [(404, "The model `x` does not exist.", MODEL), (401, "Unauthorized", KEY)],
    "zai": [
        (400, {"code": "1211"}, MODEL),
        (400, {"code": "1221"}, MODEL),
        (400, {"code": "1301"}, REFUSED),
        (401, {"code": "1002"}, KEY),
        (429, {"code": "1113", "message": "Please recharge."}, MONEY),
        (429, {"code": "1121"}, ACCOUNT),
        (429, {"code": "1302", "message": "Request 1113 came too fast."}, BUSY),
        (429, {"code": "1304"}, QUOTA),
        (429, {"code": "1305"}, BUSY),
        *((429, {"code": str(code)}, QUOTA) for code in (1308, 1310, *range(1316, 1322))),
        (429, {"code": "1311"}, ACCOUNT),
        (429, {"code": "1312"}, BUSY),
        (429, {"code": "1314"}, MONEY),
        (429, {"code": "1315"}, ACCOUNT),
    ],
}
USUAL = {"stop": "stop", "length": "length", "tool_calls": "failed"}
FILTERED = {**USUAL, "content_filter": "refused"}
FINISHES = {
    "anthropic": {
        "end_turn": "stop",
        "stop_sequence": "stop",
        "max_tokens": "length",
        "model_context_window_exceeded": "length",
        "refusal": "refused",
        "pause_turn": "failed",
    },
    **dict.fromkeys(("azure", "openai"), FILTERED),
    "custom": {**FILTERED, "eos": "stop", "eos_token": "stop", "STOP": "stop", "SAFETY": "refused"},
    "deepseek": {**FILTERED, "insufficient_system_resource": "failed", "aborted": "failed"},
    "gemini": {**USUAL, "content_filter: RECITATION": "refused"},
    **dict.fromkeys(("lmstudio", "local", "ollama", "qwen", "rehearsal"), USUAL),
    "mistral": {**USUAL, "model_length": "length", "error": "failed"},
    "openrouter": {**FILTERED, "error": "failed"},
    "vllm": {**USUAL, "abort": "failed"},
    "zai": {
        **USUAL,
        "sensitive": "refused",
        "network_error": "failed",
        "model_context_window_exceeded": "length",
    },
}


@pytest.fixture(scope="module")
def call():
    def call(name, *pieces, **options):
        body = Body.build(Model(provider=name, name="m"), Prompt("роль", "текст", 100))
        return canned(server, body, *pieces, **options)

    with Provider() as server:
        yield call


def end(outcome):
    return outcome.finish if isinstance(outcome, Reply) else outcome.trouble


def means(error, meaning):
    if isinstance(meaning, Trouble):
        return error.trouble is meaning
    return error.trouble is Trouble.FATAL and meaning in str(error)


@pytest.mark.parametrize("name", provider_names())
def test_the_errors_of_a_provider(call, name):
    for status, error, meaning in ERRORS[name]:
        said = {"error": {"message": error} if isinstance(error, str) else error}
        body = json.dumps([said] if name == "gemini" else said)
        raised = call(name, body, status=status, kind="application/json")
        assert means(raised, meaning), (error, raised.trouble, str(raised))
        assert raised.retry_after == (41 if "retryDelay" in body else None)


@pytest.mark.parametrize("name", provider_names())
def test_the_finishes_of_a_provider(call, name):
    def stream(finish):
        message = {"type": "message", "content": "да", "stop_reason": finish}
        return data(message) if name == "anthropic" else event("да", finish)

    assert {finish: end(call(name, stream(finish))) for finish in FINISHES[name]} == FINISHES[name]


def usage(output):
    return data({"choices": [], "usage": {"prompt_tokens": 9, "completion_tokens": output}})


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([event("да"), DONE], "stop"),
        ([event("да", ""), usage(5), DONE], "stop"),
        ([event("да"), usage(5)], "stop"),
        ([event("да"), usage(100), DONE], "length"),
        ([event("да")], "failed"),
        ([usage(0), event("да")], "failed"),
        ([event(""), DONE], "failed"),
        ([event("да"), data({"error": "gone"}), DONE], "failed"),
    ],
)
def test_a_reply_with_no_finish_is_whole_if_the_server_ends_it(call, pieces, expected):
    assert end(call("custom", *pieces)) == expected


def test_a_whole_message_needs_no_finish(call):
    whole = json.dumps({"choices": [{"message": {"content": "да"}}]})
    assert call("custom", whole, kind="application/json") == Reply("да", "stop", None)


def test_a_wrong_region_halts_after_status_200_too(call):
    error = {"code": 403, **upstream("Country, region, or territory not supported")}
    assert means(call("openrouter", data({"error": error})), REGION)


@pytest.mark.parametrize(
    ("name", "error", "meaning"),
    [
        ("qwen", {"code": "data_inspection_failed"}, REFUSED),
        ("qwen", {"code": "InternalError.DataInspection"}, FAILED),
        ("openai", {"code": "content_policy_violation"}, REFUSED),
        ("openrouter", {"code": 403, "metadata": {"error_type": "refusal"}}, REFUSED),
    ],
)
def test_a_filter_that_stops_a_stream_refuses_and_is_not_free(call, name, error, meaning):
    raised = call(name, event("да"), data({"error": error}))
    assert (raised.trouble, raised.usage) == (meaning, None)


def test_openrouter_asks_for_a_wait_with_the_status_of_an_empty_balance(call):
    said = '{"error": "Insufficient credits"}'
    assert call("openrouter", said, status=402, headers=[("Retry-After", "3")]).trouble is BUSY


@pytest.mark.parametrize(
    ("status", "kind", "meaning"),
    [
        (200, "text/html", Trouble.UNREACHABLE),
        (200, "text/plain", Trouble.UNREACHABLE),
        (200, "application/json", Trouble.UNREACHABLE),
        (302, "text/html", Trouble.UNREACHABLE),
        (404, "text/html", Trouble.UNREACHABLE),
        (403, "text/html", REGION),
        (502, "text/html", BUSY),
    ],
)
def test_a_web_page_is_free_and_is_not_the_providers_answer(call, status, kind, meaning):
    page = "<html><style>h1 {}</style><h1>Bad Gateway</h1></html>"
    raised = call("openrouter", page, status=status, kind=kind)
    assert (means(raised, meaning), raised.usage) == (True, Usage())
    assert f"HTTP {status}: Bad Gateway" in str(raised)


def test_a_refused_key_is_traced_to_its_source(call, monkeypatch):
    def advice():
        return str(call("custom", "{}", status=401))

    file = Path(".env").absolute()
    assert advice().endswith(f"is not set: run `wavebook setup`, or put it in {file}")
    file.write_text("CUSTOM_API_KEY=sk-new")
    assert advice().endswith(f"CUSTOM_API_KEY in {file}: correct it there. Nothing needs a restart")
    monkeypatch.setenv("CUSTOM_API_KEY", "sk-old")
    assert "CUSTOM_API_KEY in the environment, which outranks .env" in advice()
    assert "restart `wavebook serve`" in advice()
