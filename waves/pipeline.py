"""The passes of a run in order, and what each one's results depend on."""

import json

from config.recipe import Recipe
from waves.book import digest
from waves.contract import Pass
from waves.draft import DRAFT
from waves.editing.editor import FIDELITY, STYLE
from waves.seams import SEAM
from waves.specialist import SPECIALIST_DRAFT

PASSES = {each.name: each for each in (DRAFT, FIDELITY, STYLE, SEAM)}


def passes(recipe: Recipe) -> list[Pass]:
    """The draft, then the editing passes that are on."""
    draft = SPECIALIST_DRAFT if recipe.draft.profile.specialist else DRAFT
    if recipe.editor.profile.specialist:
        return [draft]
    wanted = recipe.knobs.passes.model_dump()
    return [draft, *(each for each in PASSES.values() if wanted.get(each.name))]


def signatures(recipe: Recipe) -> dict[str, str]:
    """For each pass, a hash of the user's choices that shape it.

    Defaults are left out, so an upgrade that changes one outdates no accepted work.
    """
    knobs = recipe.knobs.model_dump(include={"chunker", "context"}, exclude_defaults=True)
    result = {}
    for each in passes(recipe):
        templates = {name: text for name, text in recipe.templates.items() if _shapes(name, each)}
        choices = [recipe.source, str(recipe.model(each.role)), recipe.brief, knobs, templates]
        result[each.name] = digest(json.dumps(choices, sort_keys=True))
    return result


def _shapes(template: str, each: Pass) -> bool:
    name = template.removesuffix(".j2")
    if name in PASSES:
        return name == each.name
    if name.startswith("edit"):
        return each.role == "editor"
    return each.role == "draft" or "notes" in name
