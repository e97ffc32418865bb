"""Puts the events of a streamed completion together."""

import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from config.money import DOLLAR, MOST_DOLLARS, Usage
from config.providers import Profile
from waves.language.sizes import rough_tokens
from workers.llm.errors import describe, error_in_reply
from workers.llm.reply import (
    COMPLETE,
    CUT_OFF,
    MALFORMED,
    REFUSED,
    CallError,
    Reply,
    TooLong,
    Trouble,
)

# Some servers leave the thinking in the text, with or without its opening tag.
_THINKING = re.compile(
    r"\A\s*<think>.*?(</think>|\Z)|\A(?:(?!<think>).)*?^</think>$", re.DOTALL | re.MULTILINE
)
# PostgreSQL cannot store a NUL, nor UTF-8 half a surrogate pair; a terminal obeys an escape.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# The providers' words for how a reply ended. Any other is a failure.
_FINISHES = {
    **dict.fromkeys(("stop", "eos", "eos_token", "end_turn", "stop_sequence"), COMPLETE),
    **dict.fromkeys(
        ("length", "max_tokens", "model_length", "model_context_window_exceeded"), CUT_OFF
    ),
    **dict.fromkeys(
        ("content_filter", "refusal", "sensitive", "safety", "recitation", "prohibited_content"),
        REFUSED,
    ),
}
# A filter may stop a stream with an error instead of a finish.
_FILTERED = re.compile(r'data.?inspection.?failed|content.(policy|filter)|"refusal"', re.IGNORECASE)
# Less than this is an empty pair of tags, or the tokens that end a message.
_LEAST_THINKING = 24
_LONGEST_TOKEN = 16


def _tokens_in(piece: str) -> float:
    """An event mostly has one token of the model's, and the same ones come again and again."""
    return (_remembered if len(piece) <= _LONGEST_TOKEN else rough_tokens)(piece)


_remembered = lru_cache(maxsize=1 << 14)(rough_tokens)


def storable(text: str) -> str:
    # An emoji may arrive as two halves in two events.
    joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", joined))


class Completion:
    """In the form of OpenAI's chat completions."""

    PATH = "chat/completions"

    def __init__(self, profile: Profile, redacted: Callable[[str], str]) -> None:
        self._profile, self._redacted = profile, redacted
        self.usage: Usage | None = None
        self.begun = False
        # Whether any output has come, be it only thinking.
        self._generated = False
        self.length = 0
        # The last event was only the bill, which closes a stream.
        self.ends_with_usage = False
        # In predicted tokens: all the output so far, and the thinking that came apart from it.
        self.tokens = self._thought = 0.0
        self._thinking_billed = 0
        self._parts: list[str] = []
        self._refusal: list[str] = []
        self._finish: str | None = None

    def add(self, event: dict[str, Any]) -> None:
        if usage := event.get("usage"):
            # A bill that cannot be read is no reason to lose the text.
            with suppress(*MALFORMED):
                self.usage = self._read_usage(usage) or self.usage
        self.ends_with_usage = bool(usage) and not event.get("choices")
        for choice in event.get("choices") or []:
            # A server that ignores `stream` sends one whole message.
            delta = choice.get("delta") or choice.get("message") or {}
            if not self._generated and any(value for key, value in delta.items() if key != "role"):
                self.begun = self._generated = True
            self._think(delta.get("reasoning_content") or delta.get("reasoning"))
            self._write(delta.get("content"))
            self._refusal.append("" + (delta.get("refusal") or ""))
            if not event.get("error"):
                self._finish = choice.get("finish_reason") or self._finish
        self._check(event)

    def end(self, output_limit: int) -> None:
        """The server has said that this is all. Some give no finish reason for it."""
        used_up = self.usage is not None and self.usage.output >= output_limit
        self._finish = self._finish or (CUT_OFF if used_up else COMPLETE)

    @property
    def finished(self) -> bool:
        return self._finish is not None

    @property
    def thinks(self) -> bool:
        return bool(self._thought) or "".join(self._parts).lstrip().startswith("<think")

    def broken_off(self, usage: Usage | None) -> Reply:
        text = self._text()
        return Reply(text, CUT_OFF, usage, self._thinking(text))

    def failure(self, message: str, trouble: Trouble = Trouble.FAILED) -> CallError:
        # Usage that came before the end may not be the whole bill.
        usage = self.usage if self.finished else None
        return CallError(trouble, self._redacted(message), usage=usage)

    def reply(self) -> Reply:
        said = str(self._finish)
        finish = _FINISHES.get(said.lower().partition(":")[0], said)
        refusal = "".join(self._refusal)
        if refusal or finish == REFUSED:
            return Reply(self._redacted(describe(refusal or said)), REFUSED, self.usage)
        text = self._text()
        if finish == CUT_OFF or (finish == COMPLETE and text):
            return Reply(text, finish, self.usage, self._thinking(text))
        if finish == COMPLETE:
            raise self.failure("the reply was empty")
        raise self.failure(
            f"the reply ended with {finish}" if self.finished else "the reply broke off"
        )

    def _text(self) -> str:
        return _THINKING.sub("", storable("".join(self._parts)), count=1).strip()

    def _thinking(self, text: str) -> int:
        shown = self.tokens - rough_tokens(text)
        # No tokenizer makes more tokens than bytes, so the rest of the bill was hidden.
        hidden = self.usage.output - len(text.encode()) if self.usage else 0
        tokens = self._thinking_billed or max(int(shown), hidden)
        return tokens if tokens >= _LEAST_THINKING else 0

    def _think(self, thought: object) -> None:
        if isinstance(thought, str):
            self._thought += (tokens := _tokens_in(thought))
            self.tokens += tokens

    def _check(self, event: dict[str, Any]) -> None:
        if not event.get("error"):
            return
        error = error_in_reply(self._profile, event["error"], self._redacted)
        if isinstance(error, TooLong):
            error.usage = None if self._generated else error.usage
            raise error
        if error.trouble is Trouble.FATAL:
            raise self.failure(str(error), error.trouble)
        said = describe(self._redacted(json.dumps(event, ensure_ascii=False)))
        if _FILTERED.search(json.dumps(event["error"])):
            raise self.failure(said, Trouble.REFUSED)
        # An attempt that was billed must count as one. And the server did take the request, so it
        # may do better the next time.
        free_wait = error.trouble is Trouble.BUSY and not (self._generated or self.length)
        trouble = Trouble.BUSY if free_wait else Trouble.FAILED
        raise self.failure(f"the server reported: {said}", trouble)

    def _write(self, content: str | list[dict[str, Any]] | None) -> None:
        if isinstance(content, list):
            # Thinking comes in blocks of other types.
            content = "".join(part["text"] for part in content if part["type"] == "text")
        self._parts.append(text := "" + (content or ""))
        self.length += len(text)
        self.tokens += _tokens_in(text)

    def _read_usage(self, usage: dict[str, Any]) -> Usage | None:
        details = usage.get("prompt_tokens_details") or {}
        prompt = int(usage.get("prompt_tokens") or 0)
        # Some providers count hidden thinking only in the total.
        output = max(
            int(usage.get("completion_tokens") or 0), int(usage.get("total_tokens") or 0) - prompt
        )
        cached = int(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or 0)
        written = int(details.get("cache_write_tokens") or 0)
        thinking = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
        self._thinking_billed = thinking if isinstance(thinking, int) else 0
        if prompt <= 0 or min(output, cached, written) < 0:
            return None
        # With the user's own key at the upstream, the cost is only the go-between's fee.
        dollars = (
            usage.get("cost") if self._profile.reports_cost and not usage.get("is_byok") else None
        )
        charged = (
            round(dollars * DOLLAR) if dollars is not None and 0 <= dollars < MOST_DOLLARS else None
        )
        return Usage(prompt, min(cached, prompt), written, output, charged)
