"""The passes of a run in order, and what each one's results depend on."""

from config.recipe import Recipe
from waves.contract import Pass
from waves.draft import DRAFT
from waves.editing.editor import FIDELITY, STYLE
from waves.seams import SEAM
from waves.specialist import SPECIALIST_DRAFT

PASSES = {each.name: each for each in (DRAFT, FIDELITY, STYLE, SEAM)}
# W1.5 asks about names in jobs of this kind, which belong to no chapter.
NAMES = "names"
BEFORE_BANK = (DRAFT.name, NAMES)


def passes(recipe: Recipe) -> list[Pass]:
    """The draft, then the editing passes that are on."""
    draft = SPECIALIST_DRAFT if recipe.draft.profile.specialist else DRAFT
    if recipe.editor.profile.specialist:
        return [draft]
    wanted = recipe.knobs.passes.model_dump()
    return [draft, *(each for each in PASSES.values() if wanted.get(each.name))]


def differences(old: Recipe, new: Recipe, name: str) -> list[str]:
    """What the user has changed of all that shapes a pass. A default that an upgrade changed does
    not count, so it outdates no accepted work."""
    each = PASSES[name]
    if (name in pass_names(old)) != (name in pass_names(new)):
        return [f"whether the {name} pass runs"]
    was, now = str(old.model(each.role)), str(new.model(each.role))
    changes = [f"the {each.role} model, from {was} to {now}"] * (was != now)
    changes += ["the source language"] * (old.source != new.source)
    changes += ["the brief"] * (old.brief != new.brief)
    old_knobs, new_knobs = old.knobs.flat(), new.knobs.flat()
    changes += [k for k in sorted({*old.chosen, *new.chosen}) if old_knobs[k] != new_knobs[k]]
    return changes + [
        template
        for template in sorted(old.templates | new.templates)
        if _shapes(template, each) and old.templates.get(template) != new.templates.get(template)
    ]


def pass_names(recipe: Recipe) -> list[str]:
    return [each.name for each in passes(recipe)]


def _shapes(template: str, each: Pass) -> bool:
    name = template.removesuffix(".j2")
    if name in PASSES:
        return name == each.name
    if name.startswith("edit"):
        return each.role == "editor"
    return each.role == "draft" or "notes" in name
