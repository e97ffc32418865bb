"""Provider profiles: the dialect and habits of each kind of server."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from pydantic import BaseModel


class Profile(BaseModel, frozen=True, extra="forbid"):
    base_url: str | None = None
    # A worker starts the server itself.
    bundled: bool = False
    key_variable: str | None = None
    key_required: bool = True
    limit_field: str = "max_tokens"
    # Fields added to every request body.
    body: dict[str, Any] = {}
    # Room on top of the output limit for a model that thinks before it answers.
    thinking_tokens: int = 0
    # Requests that go one at a time before a prefix counts as cached.
    warmers: int = 1
    cache_key: bool = False
    cache_breakpoint: bool = False
    # A translation-only model: no system prompt, one segment a request, no editing.
    specialist: bool = False
    # Calls at once, unless the user says otherwise.
    concurrency: int = 16
    # How long a stream may send nothing at all, and how long a whole call may take.
    silence_seconds: float = 180
    deadline_seconds: float = 900


@cache
def _table() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load((files("config") / "providers.yaml").read_bytes()))


def provider_names() -> list[str]:
    return list(_table())


@cache
def profile(provider: str, model: str) -> Profile:
    fields = dict(_table()[provider])
    for pattern, changes in fields.pop("models", {}).items():
        if re.search(pattern, model):
            fields |= changes
    return Profile(**fields)
