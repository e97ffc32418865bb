"""The settings of a run: from the options, and from what its translation had before."""

from collections.abc import Sequence

from config.errors import InputError
from config.knobs import Knobs
from config.languages import language
from config.models import Model
from config.recipe import Recipe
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


def _with_dialogue(knobs: Knobs, other: Knobs) -> Knobs:
    passes = knobs.passes.model_copy(update={"dialogue": other.passes.dialogue})
    return knobs.model_copy(update={"passes": passes})
