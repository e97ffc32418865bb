"""The options that a user need not repeat: the target language, and a model with its server."""

from collections.abc import Mapping
from typing import Any

from config.models import CUSTOM
from config.settings import look_up, sources

# By option.
VARIABLES = {name: f"WAVEBOOK_{name.upper()}" for name in ("to", "model", "base_url", "price")}
_OTHER_MODELS = ("editor_model", "fallback_model")


def with_defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in given.items() if value is not None}
    for name in ("to", "model"):
        if found := look_up(VARIABLES[name]):
            values.setdefault(name, found.value)
    # Beside a custom model, --base-url and --price would describe that one.
    if _is_custom(values.get("model")) or not any(map(_is_custom, map(values.get, _OTHER_MODELS))):
        values = _server_of(values.get("model")) | values
    return values


def _is_custom(model: object) -> bool:
    return str(model).startswith(f"{CUSTOM}:")


def _server_of(model: object) -> dict[str, str]:
    """An address and a price hold only for the model that is named in their source, or in a later
    one. So no other model's key is sent there."""
    server: dict[str, str] = {}
    named = None
    for _, source in reversed(list(sources())):
        named = source.get(VARIABLES["model"]) or named
        for name in ("base_url", "price"):
            if named and named == model and (value := source.get(VARIABLES[name])):
                server[name] = value
    return server
