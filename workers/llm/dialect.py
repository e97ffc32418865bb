"""Request bodies in a provider's dialect. Nothing about a run or a clock enters one."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from config.models import Model
from config.money import Price
from prompts.prompt import Prompt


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
        return cls(model, _serialise(fields | profile.body))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return dict(json.loads(self.data))

    @cached_property
    def digest(self) -> str:
        return _hash(self.data)

    @property
    def prefix(self) -> str | None:
        """Names the stable part that the server can cache, if there is one."""
        first = self._fields["messages"][0]
        system = first["content"] if first["role"] == "system" else self._fields.get("system")
        return _hash(_serialise([str(self.model), self.model.base_url, system])) if system else None

    @property
    def output_limit(self) -> int:
        return int(self._fields[self.model.profile.limit_field])

    @property
    def tokens(self) -> int:
        """For a rate limit, not a cap: a Chinese character is three bytes, and about a token."""
        return len(self.data) // 3 + self.output_limit

    def worst_case(self, price: Price) -> int:
        return price.worst_case(len(self.data), self.output_limit)

    def unstreamed(self) -> dict[str, Any]:
        return {name: value for name, value in self._fields.items() if "stream" not in name}

    def with_more_room(self) -> "Body":
        return self._changed({self.model.profile.limit_field: 2 * self.output_limit})

    def with_turn(self, reply: str, complaint: str) -> "Body":
        turns = [{"role": "assistant", "content": reply}, {"role": "user", "content": complaint}]
        return self._changed({"messages": [*self._fields["messages"], *turns]})

    def _changed(self, changes: dict[str, Any]) -> "Body":
        return Body(self.model, _serialise(self._fields | changes))


def _serialise(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
