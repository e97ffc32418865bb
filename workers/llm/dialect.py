"""Request bodies in a provider's dialect. Nothing about a run or a clock enters one."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from config.models import Model
from prompts.prompt import Prompt


@dataclass(frozen=True)
class Body:
    """The bytes that are stored and sent."""

    model: Model
    data: bytes

    @classmethod
    def build(cls, model: Model, prompt: Prompt) -> "Body":
        profile = model.profile
        system: Any = prompt.system
        extras = dict(profile.body)
        if profile.cache_key:
            extras["prompt_cache_key"] = _hash(prompt.system.encode())[:32]
        if profile.cache_breakpoint:
            extras["prompt_cache_options"] = mode = {"mode": "explicit"}
            system = [{"type": "text", "text": system, "prompt_cache_breakpoint": mode}]
        messages = [{"role": "system", "content": system}] if prompt.system else []
        fields = {
            "model": model.name or model.provider,
            "messages": [*messages, {"role": "user", "content": prompt.user}],
            profile.limit_field: prompt.output_limit + profile.thinking_tokens,
            "stream": True,
            "stream_options": {"include_usage": True},
            **extras,
        }
        return cls(model, _serialise(fields))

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
        if first["role"] != "system":
            return None
        return _hash(_serialise([str(self.model), self.model.base_url, first]))

    @property
    def output_limit(self) -> int:
        return int(self._fields[self.model.profile.limit_field])

    @property
    def worst_case(self) -> int:
        return self.model.price.worst_case(len(self.data), self.output_limit)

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
