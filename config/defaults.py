"""The options that a user need not repeat: the target language, and a model with its server."""

from collections.abc import Mapping
from typing import Any

from config.models import CUSTOM
from config.settings import look_up, sources

# By option.
VARIABLES = {name: f"WAVEBOOK_{name.upper()}" for name in ("to", "model", "base_url", "price")}
_SERVER = ("base_url", "price")
_OTHER_MODELS = ("editor_model", "fallback_model")


def with_defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in given.items() if value is not None}
    for name in ("to", "model"):
        if found := look_up(VARIABLES[name]):
            values.setdefault(name, found.value)
    # Beside a custom model, --base-url and --price would describe that one.
    if _is_custom(values.get("model")) or not any(map(_is_custom, map(values.get, _OTHER_MODELS))):
        values |= _updated(_server_of(values.get("model")), values)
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
        if named and named == model:
            server = _updated(server, {name: source.get(VARIABLES[name]) for name in _SERVER})
    return server


def _updated(server: dict[str, str], options: Mapping[str, Any]) -> dict[str, str]:
    """A price holds only at its address: that of a free server would lift every cap elsewhere."""
    given = {name: options[name] for name in _SERVER if options.get(name)}
    moved = "base_url" in server and given.get("base_url") not in (None, server["base_url"])
    return given if moved else server | given
