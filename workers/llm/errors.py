"""Reads a server's errors. Those with an HTTP status of their own are not billed."""

import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from config.money import Usage
from config.providers import Meaning, Profile
from workers.llm.reply import CallError, Trouble

# OpenAI, and the servers that imitate it, report an empty balance with the status of a rate limit.
_NO_MONEY = re.compile(r"insufficient_quota|credit_balance|(spend|usage)_limit")
_BAD_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,12}(\.\d+)?")
# Gemini puts the wait in the body.
_RETRY_DELAY = re.compile(rf'"retryDelay":\s*"({_NUMBER.pattern})s"')
_LONGEST_WAIT = 3600
# Anthropic's error events have no code.
_STATUS_OF_TYPE = {"rate_limit_error": 429, "overloaded_error": 529}
_FATAL: dict[Meaning, str] = {
    "no_money": "the balance is empty",
    "no_quota": "today's quota is used up",
    "bad_key": "the key was refused",
    "no_model": "no such model, or no API at that address",
}


def describe(body: str) -> str:
    """The message of an error in any of the usual shapes, on one short line."""
    error = body
    with suppress(ValueError, RecursionError):
        error = json.loads(body)
    while inner := _inner(error):
        error = inner
    return " ".join(str(error).split()).encode(errors="replace").decode()[:300]


def read_error(
    profile: Profile,
    status: int,
    headers: Mapping[str, str],
    body: str,
    redacted: Callable[[str], str],
) -> CallError:
    # Before the message is cut short, and again once JSON's escapes are undone.
    said = redacted(describe(redacted(body)))
    message = f"HTTP {status}: {said}" if said else f"HTTP {status}"
    wait = _wait(headers, body)
    own = (
        rule.means
        for rule in profile.errors
        if rule.status == status
        and re.search(rule.says, body)
        and (wait is not None or not rule.retry_after)
    )
    meaning = next(own, None) or _usual_meaning(status, body, said, wait)
    if meaning in _FATAL:
        trouble, message = Trouble.FATAL, f"{_FATAL[meaning]} ({message})"
    elif wait and wait > _LONGEST_WAIT:
        trouble, message = Trouble.FATAL, f"the server asks for a wait of {wait:.0f} s ({message})"
    else:
        trouble = Trouble(meaning)
    return CallError(trouble, message, usage=Usage(), retry_after=wait, status=status)


def trouble_in_reply(profile: Profile, error: object) -> Trouble:
    """After status 200, too, an empty balance or an overload is not the passage's fault."""
    fields = error if isinstance(error, dict) else {}
    code = fields.get("code")
    status = code if isinstance(code, int) and 400 <= code < 600 else 500
    status = _STATUS_OF_TYPE.get(str(fields.get("type")), status)
    trouble = read_error(profile, status, {}, json.dumps(error), str).trouble
    # The server did take the request, so it may do better the next time.
    return Trouble.FAILED if trouble is Trouble.REFUSED else trouble


def _inner(error: object) -> Any:
    if isinstance(error, list):
        return error[0] if error else None
    return error.get("error") or error.get("message") if isinstance(error, dict) else None


def _usual_meaning(status: int, body: str, said: str, wait: float | None) -> Meaning:
    if status == 402 or _NO_MONEY.search(body):
        return "no_money"
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(said)):
        return "bad_key"
    if status in (404, 405) or status < 400:
        return "no_model"
    if status in (429, 529) or (status == 503 and wait is not None):
        return "busy"
    return "failed" if status == 408 or status >= 500 else "refused"


def _wait(headers: Mapping[str, str], body: str) -> float | None:
    if _NUMBER.fullmatch(milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if _NUMBER.fullmatch(after := headers.get("retry-after", "")):
        return float(after)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(after).timestamp() - time.time(), 0)
    return float(delay[1]) if (delay := _RETRY_DELAY.search(body)) else None
