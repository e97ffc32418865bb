"""A form's models, with the address and the price that belong to them.

A form that comes filled in says, in hidden fields, what it showed. So an address or a price that
was only left standing can be told from one that was typed for the new model.
"""

from collections.abc import Mapping
from contextlib import suppress

from config.errors import InputError
from config.models import CUSTOM
from config.money import Price
from config.network import is_loopback

MODELS = ("model", "editor_model", "fallback_model")
MODEL_FIELDS = (*MODELS, "base_url", "price")


def left_over(form: Mapping[str, str]) -> list[str]:
    """The names of the fields that still describe another model, or another server."""
    now = {name: form.get(name, "").strip() for name in MODEL_FIELDS}
    shown = {name: form.get(f"shown_{name}", "").strip() for name in MODEL_FIELDS}
    models, before = _described(now), _described(shown)
    moved = now["base_url"] != shown["base_url"]
    stale = {
        # One provider's models have one key.
        "base_url": _providers(models) != _providers(before),
        "price": not models <= before or (moved and _lifts_caps(now["price"], now["base_url"])),
    }
    return [name for name in stale if stale[name] and now[name] and now[name] == shown[name]]


def _described(values: Mapping[str, str]) -> set[str]:
    """As `resolve_models` has it: the custom models, or else the first."""
    return {values[n] for n in MODELS if values[n].startswith(f"{CUSTOM}:")} or {values["model"]}


def _providers(models: set[str]) -> set[str]:
    return {model.partition(":")[0] for model in models}


def _lifts_caps(price: str, address: str) -> bool:
    with suppress(InputError, ValueError):
        return Price.parse(price).free and not is_loopback(address)
    return False
