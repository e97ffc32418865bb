"""Puts the events of a streamed completion together."""

import re
import unicodedata
from typing import Any

from config.money import Usage
from workers.llm.errors import describe
from workers.llm.reply import COMPLETE, CUT_OFF, REFUSED, CallError, Reply, Trouble

# Some servers leave the thinking in the text, with or without its opening tag.
_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)|\A.*?^</think>$", re.DOTALL | re.MULTILINE)
# PostgreSQL cannot store a NUL, nor UTF-8 half a surrogate pair; a terminal obeys an escape.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def storable(text: str) -> str:
    # An emoji may arrive as two halves in two events.
    joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", joined))


class Completion:
    def __init__(self) -> None:
        self.usage: Usage | None = None
        self.begun = False
        self.length = 0
        self._parts: list[str] = []
        self._refusal: list[str] = []
        self._finish: str | None = None

    def add(self, event: dict[str, Any]) -> None:
        if usage := event.get("usage"):
            self.usage = _read_usage(usage) or self.usage
        if event.get("error"):
            raise self.failure(f"the server reported: {describe(event)}")
        for choice in event.get("choices") or []:
            # A server that ignores `stream` sends one whole message.
            delta = choice.get("delta") or choice.get("message") or {}
            self.begun |= any(value for name, value in delta.items() if name != "role")
            self._parts.append("" + (delta.get("content") or ""))
            self._refusal.append("" + (delta.get("refusal") or ""))
            self.length += len(self._parts[-1])
            self._finish = choice.get("finish_reason") or self._finish

    @property
    def finished(self) -> bool:
        return self._finish is not None

    def failure(self, message: str) -> CallError:
        # Usage that came before the end may not be the whole bill.
        return CallError(Trouble.FAILED, message, usage=self.usage if self.finished else None)

    def reply(self) -> Reply:
        finish = str(self._finish)
        if (refusal := "".join(self._refusal)) or finish.startswith("content_filter"):
            return Reply(storable(describe(refusal or finish)), REFUSED, self.usage)
        text = _THINKING.sub("", storable("".join(self._parts)), count=1).strip()
        if finish == CUT_OFF or (finish == COMPLETE and text):
            return Reply(text, finish, self.usage)
        if finish == COMPLETE:
            raise self.failure("the reply was empty")
        raise self.failure(
            f"the reply ended with {finish}" if self.finished else "the reply broke off"
        )


def _read_usage(usage: dict[str, Any]) -> Usage | None:
    details = usage.get("prompt_tokens_details") or {}
    prompt = int(usage.get("prompt_tokens") or 0)
    # Some providers count hidden thinking only in the total.
    output = max(
        int(usage.get("completion_tokens") or 0), int(usage.get("total_tokens") or 0) - prompt
    )
    cached = int(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or 0)
    written = int(details.get("cache_write_tokens") or 0)
    if prompt <= 0 or min(output, cached, written) < 0:
        return None
    return Usage(input=prompt, cached=min(cached, prompt), written=written, output=output)
