"""Reads a server's errors. Those with an HTTP status of their own are not billed."""

import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

from config.money import Usage
from config.providers import Meaning, Profile
from config.settings import PROXY_VARIABLE, look_up
from workers.llm.overflow import is_overflow, stated_window
from workers.llm.reply import CallError, TooLong, Trouble

_PLACE = r"\b(countr(y|ies)|regions?|location|territory|your area)\b"
_DENIED = r"\b(not |un)(available|support(ed)?|allowed)\b"
# Providers give these the status of a bad request, of a bad key or of a rate limit. Codes are read
# with spaces for their underscores.
_WORDINGS: dict[Meaning, str] = {
    "no_money": r"insufficient (user )?(quota|balance|credit|fund)|credit balance|arrear"
    r"|balance is (too low|insufficient)|credits are depleted|billing not active"
    r"|(spend|billing hard) limit|spending cap|usage limit( reached| exceeded)?$"
    r"|余额不足|欠费|недостаточно средств",
    "wrong_region": rf"{_PLACE}.{{0,30}}{_DENIED}|{_DENIED}.{{0,40}}{_PLACE}"
    r"|^request not allowed|^access denied by security policy"
    r"|(地区|区域).{0,8}不(支持|可用)|不支持.{0,8}(地区|区域)|недоступ.{0,30}(регион|стран)",
    "no_account": r"\b(account|organization)\b.{0,30}"
    r"\b(suspended|deactivated|disabled|locked|banned|must be verified)",
    "no_model": r"\bmodel:? (\S+ ){0,4}(not (exist|found)|doesn't exist|decommissioned)"
    rf"|^(the )?(requested )?model (\S+ )?(is |has been )({_DENIED}|deprecated)"
    r"|\b(invalid|unknown|unsupported|no such|not a valid|unable to access) model\b(?! param)"
    r"|supported (API )?model names|模型不存在",
}
_BAD_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,12}(\.\d+)?")
# Gemini puts the wait in the body.
_RETRY_DELAY = re.compile(rf'"retryDelay":\s*"({_NUMBER.pattern})s"')
_LONGEST_WAIT = 3600
_STATUSES: dict[int, Meaning] = {
    401: "bad_key",
    402: "no_money",
    403: "bad_key",
    404: "no_model",
    405: "no_model",
    407: "bad_proxy",
    408: "failed",
    409: "failed",
    429: "busy",
    451: "wrong_region",
    499: "failed",
    529: "busy",
}
# Anthropic's error events have no code.
_STATUS_OF_TYPE = {"rate_limit_error": 429, "overloaded_error": 529}
# What is wrong, and what to do. The remedy for a key depends on where it came from.
_FATAL: dict[Meaning, tuple[str, str]] = {
    "no_money": ("the balance is empty", "Top it up, or raise the account's spending limit"),
    "no_quota": ("the quota is used up", "Go on when it is renewed"),
    "no_account": ("the account may not make calls", "See the provider's console"),
    "bad_key": ("the key was refused", ""),
    "bad_proxy": ("the proxy wants a login", "Write it as http://USER:PASSWORD@HOST:PORT"),
    "wrong_region": (
        "the provider does not serve this region or network",
        f"Check your VPN, or set {PROXY_VARIABLE}",
    ),
    "too_dear": ("nobody serves the model at the price that is known", "Give a higher --price"),
    "no_model": (
        "no such model, or no API at that address",
        "Check the name in --model, and any --base-url",
    ),
}
_PAGE = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_MARKUP = re.compile(r"<(script|style)\b.*?(</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_CODE = re.compile(r'"(?:code|type)":\s*"([\w.]+)"')


def describe(body: str) -> str:
    """The message of an error in any of the usual shapes, on one short line."""
    error: object = _MARKUP.sub(" ", body) if _PAGE.match(body) else body
    with suppress(RecursionError):
        while inner := _inner(error):
            error = inner
    return " ".join(str(error).split()).encode(errors="replace").decode()[:300]


def is_page(headers: Mapping[str, str], body: str) -> bool:
    """A page may be labelled as JSON, and JSON as a page."""
    labelled = "html" in headers.get("content-type", "")
    return bool(_PAGE.match(body)) or (labelled and not body.lstrip().startswith(("{", "[")))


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
    if is_overflow(" ".join([said, *_CODE.findall(body)])):
        return TooLong(message, stated_window(body))
    wait = _wait(headers, body)
    page = is_page(headers, body)
    meaning = (
        (_page_meaning(status) if page else _worded_meaning(profile, status, body, said, wait))
        or profile.statuses.get(status)
        or _usual_meaning(status, said, wait)
    )
    if meaning in _FATAL:
        problem, remedy = _FATAL[meaning]
        trouble = Trouble.FATAL
        message = f"{problem} ({message}). {remedy or _key_remedy(profile.key_variable)}"
    elif wait and wait > _LONGEST_WAIT:
        trouble, message = Trouble.FATAL, f"the server asks for a wait of {wait:.0f} s ({message})"
    else:
        trouble = Trouble(meaning)
    if trouble is Trouble.UNREACHABLE:
        message = f"something other than the API answers ({message}). Check the address and the VPN"
    return CallError(trouble, message, usage=Usage(), retry_after=wait, status=status)


def error_in_reply(profile: Profile, error: object, redacted: Callable[[str], str]) -> CallError:
    """After status 200, too, an empty balance or an overload is not the passage's fault."""
    fields = error if isinstance(error, dict) else {}
    code = str(fields.get("code"))
    status = int(code) if re.fullmatch(r"[45]\d\d", code) else 400
    status = _STATUS_OF_TYPE.get(str(fields.get("type")), status)
    return read_error(profile, status, {}, json.dumps(error, ensure_ascii=False), redacted)


def _inner(error: object) -> Any:
    if isinstance(error, str):
        with suppress(ValueError):
            return parsed if isinstance(parsed := json.loads(error), dict | list) else None
    if isinstance(error, list):
        return error[0] if error else None
    if not isinstance(error, dict):
        return None
    # OpenRouter says "Provider returned error", and keeps the upstream's words here.
    raw = metadata.get("raw") if isinstance(metadata := error.get("metadata"), dict) else None
    return raw or error.get("error") or error.get("message") or error.get("data")


def _page_meaning(status: int) -> Meaning | None:
    """A web page comes from a gateway, a firewall or a wrong address, not from the API."""
    if status == 403:
        return "wrong_region"
    return "unreachable" if status in (200, 400, 404, 405) else None


def _worded_meaning(
    profile: Profile, status: int, body: str, said: str, wait: float | None
) -> Meaning | None:
    for rule in profile.errors:
        fits = rule.status in (None, status) and (wait is not None or not rule.retry_after)
        if fits and re.search(rule.says, body):
            return rule.means
    # Not the whole body, which may quote the book.
    words = [each.replace("_", " ") for each in (said, *_CODE.findall(body))]
    # A server in trouble may say that its region or its model is unavailable.
    passing = status >= 500 or "temporar" in said.lower()
    for meaning, pattern in _WORDINGS.items():
        lasting = meaning == "no_money" or not passing
        if lasting and any(re.search(pattern, each, re.IGNORECASE) for each in words):
            return meaning
    return None


def _usual_meaning(status: int, said: str, wait: float | None) -> Meaning:
    if status < 400:
        return "unreachable"
    if status == 400 and _BAD_KEY.search(said):
        return "bad_key"
    if status == 503 and wait is not None:
        return "busy"
    return _STATUSES.get(status, "failed" if status >= 500 else "refused")


def _key_remedy(variable: str | None) -> str:
    if variable is None:
        return "This provider sends no key: use custom:NAME and CUSTOM_API_KEY"
    found = look_up(variable)
    if found is None:
        return (
            f"{variable} is not set: run `wavebook setup`, or put it in {Path('.env').absolute()}"
        )
    if found.only_for:
        return f"There is {found}: run `wavebook setup`, or set {variable} in the environment"
    if found.file:
        return f"It came from {found}: correct it there. Nothing needs a restart"
    return (
        f"It came from {found}, which outranks .env and `wavebook setup`: correct it there, "
        "and restart `wavebook serve` or `wavebook worker` if one is running"
    )


def _wait(headers: Mapping[str, str], body: str) -> float | None:
    if _NUMBER.fullmatch(milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if _NUMBER.fullmatch(after := headers.get("retry-after", "")):
        return float(after)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(after).timestamp() - time.time(), 0)
    return float(delay[1]) if (delay := _RETRY_DELAY.search(body)) else None
