"""Provider profiles: the dialect and habits of each kind of server."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel

from config.knobs.server import LimitField
from config.peak_hours import Peak
from config.yaml_files import parse_bundled

Meaning = Literal[
    # These halt a run, since no wait and no other passage would help.
    "no_money",
    "no_quota",
    "no_account",
    "bad_key",
    "bad_proxy",
    "wrong_region",
    "no_model",
    "too_dear",
    # These do not.
    "unreachable",
    "busy",
    "failed",
    "refused",
]


class ErrorRule(BaseModel, frozen=True, extra="forbid"):
    """What an HTTP error means, going by what comes with its status."""

    status: int | None = None
    # A pattern in the body, and whether a Retry-After must come with it.
    says: str = ""
    retry_after: bool = False
    means: Meaning


class Profile(BaseModel, frozen=True, extra="forbid"):
    base_url: str | None = None
    # A worker starts the server itself, as `python -m` with these arguments, and reads its address
    # from the first line that it prints.
    bundled_server: tuple[str, ...] = ()
    # The model is a GGUF file run on this machine's processor: the name is its path, or empty for
    # the default one. The server is given that path and a key.
    gguf: bool = False
    # No model answers and no money is real. Its text and spending are kept apart from real ones.
    pretend: bool = False
    key_variable: str | None = None
    key_required: bool = True

    api: Literal["openai", "anthropic"] = "openai"
    limit_field: LimitField = "max_tokens"
    # Whether to ask for usage. The servers that are not asked send it anyway.
    stream_options: bool = True
    # Fields added to every request body.
    body: dict[str, Any] = {}
    # Room on top of the output limit for a model that thinks before it answers.
    thinking_tokens: int = 0
    # A translation-only model: no system prompt, one segment a request, no editing.
    specialist: bool = False
    # It answers a prompt that is too long, having dropped its beginning.
    cuts_prompts: bool = False

    # Requests that go one at a time before a prefix counts as cached.
    warmers: int = 1
    # In tokens. A shorter prefix is never cached.
    shortest_cached: int = 0
    # The field that names the prefix, so that requests which share it meet in one cache.
    cache_key_field: str | None = None
    # A breakpoint: fields added to the system prompt's block, and with it to the body.
    cache_mark: dict[str, Any] = {}
    cache_options: dict[str, Any] = {}

    # The first rule that fits applies, before the wordings that all providers share.
    errors: list[ErrorRule] = []
    # What a status means when its wording tells nothing, where that is not the usual.
    statuses: dict[int, Meaning] = {}

    # The provider's name in the price table, if it has another there.
    listed_as: str | None = None
    # The model that an alias now stands for, where the price table is behind.
    alias_of: str | None = None
    free: bool = False
    # Its usage says what the call cost, in dollars.
    reports_cost: bool = False
    # It chooses among upstreams with prices of their own, so it is told the most that they may ask.
    takes_max_price: bool = False
    peak: Peak | None = None
    # The price through its Batch API, if Wavebook can use that.
    batch_percent: int | None = None

    # Calls at once: what the server can be expected to take, and how far a run may climb.
    concurrency: int = 16
    most_concurrency: int = 256
    # For the estimate, if a call takes this long whatever its size.
    call_seconds: float | None = None
    # How long a stream may send nothing at all, and how long a whole call may take.
    silence_seconds: float = 180
    deadline_seconds: float = 900


@cache
def _table() -> dict[str, dict[str, Any]]:
    return dict(parse_bundled((files("config") / "providers.yaml").read_bytes()))


def provider_names() -> list[str]:
    return list(_table())


@cache
def profile(provider: str, model: str) -> Profile:
    fields = dict(_table()[provider])
    for pattern, changes in fields.pop("models", {}).items():
        if re.search(pattern, model):
            fields |= changes
    return Profile(**fields)
