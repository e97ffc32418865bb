"""Turns --model, --base-url and --price into models."""

from pathlib import Path
from urllib.parse import urlsplit

from config.errors import InputError
from config.knobs.server import Server
from config.models import CUSTOM, Model
from config.money import Price
from config.prices import list_price
from config.providers import profile, provider_names


def resolve_models(
    names: list[str], base_url: str | None, price: str | None, server: Server | None = None
) -> list[Model]:
    """Resolve the models of a run, the drafting one first.

    `base_url` and `price` describe the custom models if there are any. Otherwise the address is
    that of the first model's provider, and the price is the first model's own. `server` goes with
    the address.
    """
    if base_url is not None:
        check_url(base_url)
    given = Price.parse(price) if price is not None else None
    parsed = [parse_model(name) for name in names]
    described = CUSTOM if any(model.provider == CUSTOM for model in parsed) else parsed[0].provider
    return [
        _connect(
            model.model_copy(update={"server": server})
            if server and model.provider == described
            else model,
            base_url if model.provider == described else None,
            given
            if model.provider == described and (described == CUSTOM or model == parsed[0])
            else None,
        )
        for model in parsed
    ]


def parse_model(text: str) -> Model:
    provider, _, name = text.partition(":")
    if provider not in provider_names():
        raise InputError(
            f"unknown model {text!r}: write PROVIDER:NAME, where PROVIDER is one of "
            + ", ".join(provider_names())
        )
    if name and profile(provider, name).gguf:
        name = str(Path(name).expanduser().resolve())
    model = Model(provider=provider, name=name)
    if not name and not model.profile.bundled_server:
        raise InputError(f"model {text!r} lacks a name: write {provider}:NAME")
    return model


def _connect(model: Model, base_url: str | None, price: Price | None) -> Model:
    if not (base_url or model.profile.base_url or model.profile.bundled_server):
        raise InputError(f"{model} needs --base-url, the server's address up to and including /v1")
    if price is None:
        price = list_price(model)
    elif model.profile.cache_mark:
        # Those who take breakpoints charge a quarter more for what they write to the cache.
        price = price.model_copy(update={"written": price.scaled(125).input})
    if price is None:
        raise InputError(
            f"the price of {model} is unknown: give --price IN,CACHED,OUT in dollars per million "
            "tokens (0,0,0 for a free server)"
        )
    return model.model_copy(update={"base_url": base_url, "price": price})


def check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise InputError("--base-url is not an http:// or https:// address")
    if parts.username or parts.password or parts.query:
        raise InputError(
            "--base-url is stored with the run, so it may not carry a login or a query; "
            "put the key in CUSTOM_API_KEY"
        )
