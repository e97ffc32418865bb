"""How a call can end."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from config.errors import WavebookError
from config.money import Usage

# The three ends that asking again with the same bytes would not change.
COMPLETE = "stop"
CUT_OFF = "length"
REFUSED = "refused"

# What reading an answer of an unexpected shape raises.
MALFORMED = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)
_UNBILLED = Usage()


@dataclass(frozen=True)
class Reply:
    # For a refusal, what the provider said.
    text: str
    finish: str
    # None when the server did not say. The call then costs its whole reservation.
    usage: Usage | None
    # About how many tokens of the output were thinking. The ledger does not keep it.
    thinking: int = field(default=0, compare=False)


class Trouble(StrEnum):
    # The request itself may be the cause: try again, then try smaller ones.
    FAILED = auto()
    # The server will not take this request. It is not stored as an answer.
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


class TooLong(CallError):
    """The request does not fit the model's context window, whose size in tokens may be known."""

    def __init__(self, cause: str, window: int | None, usage: Usage | None = _UNBILLED) -> None:
        size = f" of {window:,} tokens" if window else ""
        message = (
            f"the model's context window{size} is too small ({cause}); raise it on the server to "
            "16,384 or more, in Ollama with OLLAMA_CONTEXT_LENGTH"
        )
        super().__init__(Trouble.REFUSED, message, usage=usage)
        self.window = window
