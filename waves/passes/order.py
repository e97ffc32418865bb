"""The order of the passes, and what puts a pass's finished work out of date."""

from collections.abc import Iterator, Sequence
from importlib import import_module

from config.recipe import Recipe
from waves.passes.common.contract import BookPass, ChunkPass, Failure
from waves.passes.common.outline import OUTLINE

ORDER = tuple(each.name for each in OUTLINE)

AnyPass = ChunkPass | BookPass
PASSES: dict[str, AnyPass] = {name: import_module(f"waves.passes.{name}").PASS for name in ORDER}
# The pass that gives a segment its first text.
(DRAFTING,) = (name for name, each in PASSES.items() if each.failure is Failure.GAP)
BEFORE_DRAFTS = ORDER[: ORDER.index(DRAFTING)]
# They work on a segment's draft, and so have to take it again when it gets another.
ON_DRAFTS = [n for n, each in PASSES.items() if isinstance(each, ChunkPass) and each.needs_drafts]


def passes(recipe: Recipe) -> list[AnyPass]:
    """Those that run under the recipe."""
    return [each for each in PASSES.values() if each.runs(recipe)]


def book_wide(pipeline: Sequence[AnyPass]) -> list[str]:
    """The passes up to the last that sees the whole book. All chapters take those together."""
    last = max((n for n, each in enumerate(pipeline, 1) if isinstance(each, BookPass)), default=0)
    return [each.name for each in pipeline[:last]]


def depending_on(setting: str) -> list[str]:
    return [name for name, each in PASSES.items() if each.depends_on(setting)]


def differences(old: Recipe, new: Recipe, name: str) -> list[str]:
    """What the user has changed of all that shapes a pass. A default that an upgrade changed does
    not count, so it outdates no accepted work."""
    each = PASSES[name]
    switch = f"passes.{name}"
    if (
        switch in (*old.chosen, *new.chosen)
        and old.knobs.flat()[switch] != new.knobs.flat()[switch]
    ):
        return [f"whether the {name} pass runs"]
    return [words for setting, words in _changes(old, new, each) if each.depends_on(setting)]


def _changes(old: Recipe, new: Recipe, each: AnyPass) -> Iterator[tuple[str, str]]:
    """Each changed setting's name, and the words for it."""
    if (was := str(old.model(each.role))) != (now := str(new.model(each.role))):
        yield "model", f"the {each.role} model, from {was} to {now}"
    if old.source != new.source:
        yield "source", "the source language"
    if old.brief != new.brief:
        yield "brief", "the brief"
    old_knobs, new_knobs = old.knobs.flat(), new.knobs.flat()
    for knob in sorted({*old.chosen, *new.chosen}):
        if old_knobs[knob] != new_knobs[knob]:
            yield knob, knob
    for template in sorted(old.templates | new.templates):
        if old.templates.get(template) != new.templates.get(template):
            yield template, template
