"""The settings of a run: from the options, and from what its translation had before."""

from collections.abc import Sequence

from config.errors import InputError
from config.knobs import Knobs
from config.languages import language
from config.models import CUSTOM, Model
from config.recipe import Recipe
from config.resolve import parse_model, resolve_models
from orchestrator.files.inputs import read_brief
from orchestrator.planning.options import Options
from waves.book import SourceChapter
from waves.language.detect import detect_language


def new_recipe(
    options: Options,
    models: Sequence[Model],
    sources: Sequence[SourceChapter],
    before: Recipe | None,
    brief: str,
) -> Recipe:
    named = options.source or (before.source if before else None)
    source, target = language(named) if named else detect_language(sources), language(options.to)
    if source.tag == target.tag:
        raise InputError(f"the book is already in {target.name}; if it is not, give --from")
    draft, editor, *fallback = models
    if len({model.profile.pretend for model in models}) > 1:
        raise InputError("a rehearsal cannot be mixed with a real model")
    knobs, templates = options.configuration()
    chosen = tuple(knobs.flat(only_chosen=True))
    if before and "passes.dialogue" not in chosen:
        # A book's speech stays set as in the chapters that its readers have seen.
        knobs = _with_dialogue(knobs, before.knobs)
    if before:
        knobs = knobs.model_copy(update={"leave_out": knobs.leave_out.over(before.knobs.leave_out)})
    return Recipe(
        source=source.tag,
        target=target.tag,
        draft=draft,
        editor=editor,
        fallback=next(iter(fallback), None),
        brief=read_brief(options.brief) if options.brief else brief,
        knobs=knobs,
        chosen=chosen,
        templates=templates,
    )


def resumed_recipe(frozen: Recipe, given: Recipe) -> Recipe:
    """A run keeps the values that it began with, except for how its models are reached, and
    for the layout of speech and the rules for leaving out, which shape no request."""
    knobs = frozen.knobs.model_copy(
        update={"calls": given.knobs.calls, "leave_out": given.knobs.leave_out}
    )
    update = {role: getattr(given, role) for role in ("draft", "editor", "fallback")}
    update["knobs"] = _with_dialogue(knobs, given.knobs)
    return frozen.model_copy(update=update)


def stand_in(
    recipe: Recipe, name: str | None, base_url: str | None, price: str | None
) -> Model | None:
    """Another model for a part of a run's work, if one is named. A custom one is at the run's
    own server, unless an address is given."""
    if name is None:
        if base_url or price:
            raise InputError("--base-url and --price describe a --model, and none is given")
        return None
    named, own = parse_model(name), recipe.draft
    if named.provider == own.provider == CUSTOM:
        base_url = base_url or own.base_url
    beside = (named.provider, base_url) == (own.provider, own.base_url)
    if beside and named.name == own.name and price is None:
        return own
    (model,) = resolve_models([name], base_url, price, own.server if beside else None)
    if model.profile.pretend != recipe.rehearsal:
        raise InputError("a rehearsal cannot be mixed with a real model")
    return model


def _with_dialogue(knobs: Knobs, other: Knobs) -> Knobs:
    passes = knobs.passes.model_copy(update={"dialogue": other.passes.dialogue})
    return knobs.model_copy(update={"passes": passes})
