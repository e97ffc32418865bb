"""How a call can end."""

from dataclasses import dataclass
from enum import StrEnum, auto

from config.errors import WavebookError
from config.money import Usage

# The three ends that asking again with the same bytes would not change.
COMPLETE = "stop"
CUT_OFF = "length"
REFUSED = "refused"

# What reading an answer of an unexpected shape raises.
MALFORMED = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)


@dataclass(frozen=True)
class Reply:
    # For a refusal, what the provider said.
    text: str
    finish: str
    # None when the server did not say. The call then costs its whole reservation.
    usage: Usage | None


class Trouble(StrEnum):
    # The request itself may be the cause: try again, then try smaller ones.
    FAILED = auto()
    # The server will not take this request. It is not billed, so it is not stored as an answer.
    REFUSED = auto()
    # Wait for the server. No passage is to blame.
    UNREACHABLE = auto()
    BUSY = auto()
    # A bad key, an empty balance, an unknown model: try the next key, or stop the run at once.
    FATAL = auto()


class CallError(WavebookError):
    def __init__(
        self,
        trouble: Trouble,
        message: str,
        *,
        usage: Usage | None,
        retry_after: float | None = None,
        status: int | None = None,
    ) -> None:
        super().__init__(message)
        self.trouble = trouble
        self.usage = usage
        self.retry_after = retry_after
        self.status = status
