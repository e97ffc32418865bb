"""Reads an HTTP error. None of these is billed."""

import json
import re
from collections.abc import Mapping

from config.money import Usage
from workers.llm.reply import REFUSED, CallError, Reply, Trouble

# OpenAI reports an empty balance with the status of a rate limit.
_NO_MONEY = re.compile(r"insufficient_quota|credit_balance|(spend|usage)_limit")
_LONGEST_WAIT = 120.0


def describe(error: object) -> str:
    """The message of an error object in any of the usual shapes, on one short line."""
    while isinstance(error, dict) and (inner := error.get("error") or error.get("message")):
        error = inner
    return " ".join(str(error).split())[:300]


def read_error(status: int, headers: Mapping[str, str], body: str) -> Reply | CallError:
    try:
        said = describe(json.loads(body))
    except ValueError:
        said = describe(body)
    message = f"HTTP {status}: {said}" if said else f"HTTP {status}"
    if status == 402 or _NO_MONEY.search(body):
        return CallError(Trouble.FATAL, f"the balance is empty ({message})", usage=Usage())
    if status in (401, 403):
        return CallError(Trouble.FATAL, f"the key was refused ({message})", usage=Usage())
    if status in (404, 405) or status < 400:
        return CallError(Trouble.FATAL, f"no such model or address ({message})", usage=Usage())
    if status in (408, 429) or status >= 500:
        trouble = Trouble.UNAVAILABLE if status in (429, 529) else Trouble.FAILED
        return CallError(trouble, message, usage=Usage(), retry_after=_retry_after(headers))
    return Reply(message, REFUSED, Usage())


def _retry_after(headers: Mapping[str, str]) -> float | None:
    seconds = headers.get("retry-after", "")
    return min(float(seconds), _LONGEST_WAIT) if re.fullmatch(r"\d+(\.\d+)?", seconds) else None
