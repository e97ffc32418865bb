"""Request bodies in a provider's dialect. Nothing about a run or a clock enters one."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from config.knobs.server import LIMIT_FIELDS
from config.models import Model
from config.money import Price, usd
from prompts.prompt import Prompt
from waves.language.sizes import rough_tokens

# What a chat template puts around a message.
_TURN_TOKENS = 5


@dataclass(frozen=True)
class Body:
    """The bytes that are stored and sent."""

    model: Model
    data: bytes

    @classmethod
    def build(cls, model: Model, prompt: Prompt) -> "Body":
        profile = model.profile
        messages = [{"role": "user", "content": prompt.user}]
        fields: dict[str, Any] = {
            "model": model.name or model.provider,
            "messages": messages,
            profile.limit_field: prompt.output_limit + profile.thinking_tokens,
            "stream": True,
        }
        if profile.stream_options:
            fields["stream_options"] = {"include_usage": True}
        if prompt.system:
            system: Any = prompt.system
            if profile.cache_mark:
                system = [{"type": "text", "text": system, **profile.cache_mark}]
                fields |= profile.cache_options
            if profile.cache_key_field:
                fields[profile.cache_key_field] = _hash(prompt.system.encode())[:32]
            if profile.api == "anthropic":
                fields["system"] = system
            else:
                messages.insert(0, {"role": "system", "content": system})
        fields |= profile.body
        return cls(model, _serialise({k: v for k, v in fields.items() if v is not None}))

    @property
    def sent(self) -> bytes:
        """The price is stored beside these bytes, so that a new one makes no request new."""
        if not self.model.profile.takes_max_price:
            return self.data
        price = self.model.price
        ceiling = {"max_price": {"prompt": usd(price.input), "completion": usd(price.output)}}
        routing = own if isinstance(own := self._fields.get("provider"), dict) else {}
        return self._changed({"provider": routing | ceiling}).data

    @cached_property
    def prompt(self) -> Prompt:
        """What it was built from, before any turn was added."""
        texts = {each["role"]: _text(each["content"]) for each in self._fields["messages"][::-1]}
        system = texts.get("system") or _text(self._fields.get("system", ""))
        answer = max(self.output_limit - self.model.profile.thinking_tokens, 1)
        return Prompt(system, texts["user"], answer)

    @cached_property
    def prompt_tokens(self) -> int:
        """As predicted."""
        contents = [each["content"] for each in self._fields["messages"]]
        texts = map(_text, [self._fields.get("system", ""), *contents])
        return int(sum(rough_tokens(text) + _TURN_TOKENS for text in texts))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return dict(json.loads(self.data))

    @cached_property
    def digest(self) -> str:
        return _hash(self.data)

    @cached_property
    def prefix(self) -> str | None:
        """Names the stable part that the server can cache, if there is one."""
        model = self.model
        return _prefix(
            str(model), model.base_url, self.prompt.system, model.profile.shortest_cached
        )

    @property
    def _limit_field(self) -> str:
        """Stored bytes may have another than the profile has now."""
        return str(next(name for name in LIMIT_FIELDS if name in self._fields))

    @cached_property
    def output_limit(self) -> int:
        return int(self._fields[self._limit_field])

    @property
    def tokens(self) -> int:
        """For a rate limit, not a cap: a Chinese character is three bytes, and about a token."""
        return len(self.data) // 3 + self.output_limit

    def worst_case(self, price: Price) -> int:
        return price.worst_case(len(self.data), self.output_limit)

    def unstreamed(self) -> dict[str, Any]:
        return {name: value for name, value in self._fields.items() if "stream" not in name}

    def with_limit(self, limit: int) -> "Body":
        return self if limit == self.output_limit else self._changed({self._limit_field: limit})

    def with_turn(self, reply: str, complaint: str) -> "Body":
        turns = [{"role": "assistant", "content": reply}, {"role": "user", "content": complaint}]
        return self._changed({"messages": [*self._fields["messages"], *turns]})

    def _changed(self, changes: dict[str, Any]) -> "Body":
        return Body(self.model, _serialise(self._fields | changes))


@lru_cache(maxsize=64)
def _prefix(model: str, base_url: str | None, system: str, shortest: int) -> str | None:
    if not system or rough_tokens(system) < shortest:
        return None
    return _hash(_serialise([model, base_url, system]))


def _text(content: str | list[dict[str, Any]]) -> str:
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _serialise(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
