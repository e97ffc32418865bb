"""The passes of a run in order, and what each one's results depend on."""

from dataclasses import replace

from config.knobs import Knobs
from config.recipe import Recipe
from waves.book import Chapter
from waves.passes.common.contract import Covered, Pass, Scope, joined
from waves.passes.common.editor import FIDELITY, STYLE, unedited
from waves.passes.common.rewriting import REWRITING
from waves.passes.draft import DRAFT
from waves.passes.reflow import REFLOW
from waves.passes.seam import SEAM
from waves.passes.specialist import SPECIALIST_DRAFT
from waves.passes.terms import TERMS

PASSES = {each.name: each for each in (DRAFT, FIDELITY, STYLE, TERMS, SEAM, REFLOW)}
# W1.5 asks about names in jobs of this kind, which belong to no chapter.
NAMES = "names"
BEFORE_BANK = (DRAFT.name, NAMES)
# The passes that the `editing` knobs are about.
CHUNK_EDITS = (FIDELITY.name, STYLE.name)
# Where the editor's unit is the chapter, a longer one is still divided.
_LONGEST_UNIT = 16_000


def passes(recipe: Recipe) -> list[Pass]:
    """The draft, then the later passes that are on, each as the knobs have it."""
    draft = SPECIALIST_DRAFT if recipe.draft.profile.specialist else DRAFT
    wanted = recipe.knobs.passes.model_dump()
    later = [each for each in PASSES.values() if wanted.get(each.name, False) is not False]
    if recipe.editor.profile.specialist:
        # It cannot be asked for edits, but code can still put in the user's spellings.
        return [draft, *[replace(TERMS, request=lambda work: None)] * (TERMS in later)]
    return [draft, *(_tuned(each, recipe.knobs) for each in later)]


def _tuned(each: Pass, knobs: Knobs) -> Pass:
    if each is REFLOW and knobs.passes.reflow is None:
        return replace(each, scopes=_choppy_scenes)
    if each.name in CHUNK_EDITS and knobs.editing.mode == "rewrite":
        each = REWRITING[each.name]
    if each.name in CHUNK_EDITS and knobs.editing.unit == "chapter":
        each = replace(each, scopes=_whole_chapter)
    return each


def _choppy_scenes(chapter: Chapter, covered: Covered) -> list[Scope]:
    return REFLOW.scopes(chapter, covered) if chapter.line_per_sentence else []


def _whole_chapter(chapter: Chapter, covered: Covered) -> list[Scope]:
    return joined(chapter, unedited(chapter, covered), _LONGEST_UNIT)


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
    changes += [
        knob
        for knob in sorted({*old.chosen, *new.chosen})
        if old_knobs[knob] != new_knobs[knob] and _steers(knob, each)
    ]
    return changes + [
        template
        for template in sorted(old.templates | new.templates)
        if _shapes(template, each) and old.templates.get(template) != new.templates.get(template)
    ]


def pass_names(recipe: Recipe) -> list[str]:
    return [each.name for each in passes(recipe)]


def _steers(knob: str, each: Pass) -> bool:
    for_editors = knob.startswith("editing.") or knob == "context.carryover"
    return each.name in CHUNK_EDITS or not for_editors


def _shapes(template: str, each: Pass) -> bool:
    """A template's name begins with its pass or its role. The others serve every pass."""
    owner = template.removesuffix(".j2").partition("_")[0]
    if owner in ("edit", "editor"):
        return each.role == "editor" and each is not REFLOW
    if owner == "specialist":
        return each is DRAFT
    return owner == each.name or owner not in (*PASSES, NAMES, "when", "judge", "traps")
