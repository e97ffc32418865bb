"""Reads an HTTP error. None of these is billed."""

import json
import re
from collections.abc import Mapping

from config.money import Usage
from workers.llm.reply import CallError, Trouble

# OpenAI reports an empty balance with the status of a rate limit.
_NO_MONEY = re.compile(r"insufficient_quota|credit_balance|(spend|usage)_limit")
_BAD_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)
_LONGEST_WAIT = 120.0


def describe(error: object) -> str:
    """The message of an error object in any of the usual shapes, on one short line."""
    while isinstance(error, dict) and (inner := error.get("error") or error.get("message")):
        error = inner
    return " ".join(str(error).split())[:300]


def read_error(status: int, headers: Mapping[str, str], body: str) -> CallError:
    try:
        said = describe(json.loads(body))
    except ValueError:
        said = describe(body)
    message = f"HTTP {status}: {said}" if said else f"HTTP {status}"
    seconds = headers.get("retry-after", "")
    wait = float(seconds) if re.fullmatch(r"\d+(\.\d+)?", seconds) else None
    if status == 402 or _NO_MONEY.search(body):
        trouble, message = Trouble.FATAL, f"the balance is empty ({message})"
    elif status in (401, 403) or (status == 400 and _BAD_KEY.search(said)):
        trouble, message = Trouble.FATAL, f"the key was refused ({message})"
    elif status in (404, 405) or status < 400:
        trouble, message = Trouble.FATAL, f"no such model, or no API at that address ({message})"
    elif wait and wait > _LONGEST_WAIT:
        trouble, message = Trouble.FATAL, f"the server asks for a wait of {seconds} s ({message})"
    elif status in (429, 529):
        trouble = Trouble.BUSY
    else:
        trouble = Trouble.FAILED if status == 408 or status >= 500 else Trouble.REFUSED
    return CallError(trouble, message, usage=Usage(), retry_after=wait)
