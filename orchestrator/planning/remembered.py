"""What a book remembers of the options that it was last translated with."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from config.errors import InputError
from config.knobs import Knobs
from config.languages import language
from config.models import CUSTOM
from config.money import DOLLAR
from config.prices import list_price
from config.recipe import Recipe
from config.resolve import parse_model
from orchestrator.planning.options import Controls
from workers.store.books import find_book, translations
from workers.store.db import Session
from workers.store.runs import last_run
from workers.store.tables import Run, Translation

_SWITCHES = ("bilingual", "signoff", "off_peak", "batch")
_MODELS = ("model", "editor_model", "fallback_model")
# These go when another model is chosen.
_OF_THE_MODEL = ("concurrency", "off_peak", "batch")


def to_remember(
    recipe: Recipe, reading: Mapping[str, Any], controls: Run | Controls
) -> dict[str, Any]:
    """As options, with the knobs and templates in place of their file. A default is left out, so
    that a later release may improve on it."""
    models = [each for each in (recipe.draft, recipe.editor, recipe.fallback) if each]
    # The one that --base-url and --price describe.
    served = next((each for each in models if each.provider == CUSTOM), recipe.draft)
    price = (served.price.input, served.price.cached, served.price.output)
    options = {
        "to": recipe.target,
        "model": str(recipe.draft),
        "editor_model": str(recipe.editor) if str(recipe.editor) != str(recipe.draft) else None,
        "fallback_model": recipe.fallback and str(recipe.fallback),
        "base_url": served.base_url,
        "price": None if served.price == list_price(served) else ",".join(map(_dollars, price)),
        "concurrency": _chosen_concurrency(recipe, controls),
        "daily_budget": None if controls.daily_budget is None else _dollars(controls.daily_budget),
        "call_budget": None if controls.call_budget is None else _dollars(controls.call_budget),
        "encoding": reading.get("encoding"),
        "chapter_pattern": reading.get("pattern"),
        **{name: getattr(controls, name) or None for name in _SWITCHES},
    }
    knobs = recipe.knobs.model_dump(mode="json", exclude_defaults=True)
    for name in recipe.knobs.flat():
        section, knob = name.split(".")
        knobs.get(section, {}).pop(knob, None)
        if name in recipe.chosen:
            value = getattr(recipe.knobs, section).model_dump(mode="json")[knob]
            knobs.setdefault(section, {})[knob] = value
    options = {name: value for name, value in options.items() if value is not None}
    return {"options": options, "knobs": knobs, "templates": recipe.templates}


def with_remembered(session: Session, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are given, and for the rest those that the book remembers."""
    given = {option: value for option, value in given.items() if value is not None}
    translation = _likeliest(session, name, given)
    run = last_run(session, translation.id) if translation else None
    if translation is None or run is None:
        return given
    settings = translation.settings or to_remember(
        Recipe.model_validate(run.recipe), run.reading, run
    )
    options, knobs = dict(settings["options"]), dict(settings["knobs"])
    served = _served(options)
    if "model" in given and str(parse_model(given["model"])) != options.get("model"):
        rehearsing = translation.rehearsal or parse_model(given["model"]).profile.pretend
        others = ("editor_model", "fallback_model") if rehearsing else ()
        options = {k: v for k, v in options.items() if k not in (*_OF_THE_MODEL, *others)}
    now = _served(options | given)
    # A custom drafter that is new may be on any server.
    if served.isdisjoint(now) or given.get("model") in now - served:
        options = {k: v for k, v in options.items() if k not in ("base_url", "price")}
        knobs.pop("server", None)
    elif given.get("base_url", options.get("base_url")) != options.get("base_url"):
        # A price holds only at its address.
        options.pop("price", None)
    remembered = Knobs.model_validate(knobs), settings["templates"]
    return options | given | {"remembered": remembered}


def _chosen_concurrency(recipe: Recipe, controls: Run | Controls) -> int | None:
    if isinstance(controls, Controls):
        return controls.concurrency
    usual = max(recipe.draft.profile.concurrency, recipe.editor.profile.concurrency)
    untold = controls.finds_limit is None and controls.concurrency == usual
    return None if untold or controls.finds_limit else controls.concurrency


def _served(options: Mapping[str, Any]) -> set[str]:
    """The models that --base-url and --price describe: the custom ones, or else the drafter."""
    models = [parse_model(options[name]) for name in _MODELS if name in options]
    return {str(each) for each in models if each.provider == CUSTOM} or {*map(str, models[:1])}


def _likeliest(session: Session, name: str, given: Mapping[str, Any]) -> Translation | None:
    """The translation that is meant or, for a new one, another of the same book."""
    book = find_book(session, name)
    every = translations(session, book) if book else []
    pretend = "model" in given and parse_model(given["model"]).profile.pretend
    if "to" in given:
        every = [each for each in every if each.language == language(given["to"]).tag] or every
    found = [each for each in every if each.rehearsal == pretend] or every
    if "to" not in given and len(tags := sorted({each.language for each in found})) > 1:
        raise InputError(
            f"{name!r} has several translations: choose with --to, among {', '.join(tags)}"
        )
    return found[-1] if found else None


def _dollars(nanos: int) -> str:
    return f"{Decimal(nanos) / DOLLAR:f}"
