"""Works out an experiment from its options, and names it by everything that could sway it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import metadata
from pathlib import Path
from statistics import fmean
from typing import Any

from config.errors import InputError
from config.knobs import Knobs
from config.models import Model
from config.providers import profile, provider_names
from config.recipe import Recipe
from orchestrator.books.glossary import read_seed
from orchestrator.experiments.model_roles import ModelRoles, resolve_roles
from orchestrator.experiments.plan_file import (
    ANCHOR,
    TWIN,
    Arm,
    PlanFile,
    read_plan_file,
    read_yaml,
)
from orchestrator.experiments.traps import CutChapter, Trap, parse_traps
from orchestrator.files.inputs import read_book, read_brief
from orchestrator.planning.arrival import numbered
from orchestrator.planning.options import Options
from orchestrator.planning.plan import Plan
from orchestrator.planning.survey import survey
from prompts.render import bundled_names, bundled_text
from waves.book import Chapter, digest
from waves.chunking.packing import cut_chapter
from workers.store.db import Session
from workers.store.editions import file_digest


class ExperimentOptions(Options):
    plan: str
    chapters: str | None = "1-10"
    judge: tuple[str, ...] = ()
    miner: str | None = None
    rival_model: str | None = None
    traps: Path | None = None


class _ArmOptions(Options):
    """A translation's options, with the models and the knobs given as values."""

    given_models: list[Model]
    knobs: Knobs
    templates: dict[str, str]

    def models(self) -> list[Model]:
        return self.given_models

    def configuration(self) -> tuple[Knobs, dict[str, str]]:
        return self.knobs, self.templates


@dataclass(frozen=True)
class Experiment:
    name: str
    # What the name is a hash of.
    record: Mapping[str, Any]
    plan_file: PlanFile
    roles: ModelRoles
    # The anchor, the plan's arms, then the twin.
    arms: Mapping[str, Plan]
    # None if the miner is to propose them.
    traps: Sequence[Trap] | None

    @property
    def recipe(self) -> Recipe:
        return self.arms[ANCHOR].recipe

    @cached_property
    def cut_chapters(self) -> dict[str, dict[int, CutChapter]]:
        """By arm and chapter."""
        source = self.recipe.pair.source
        return {
            name: {each.number: CutChapter(each.chapter, source) for each in plan.chapters}
            for name, plan in self.arms.items()
        }


def define_experiment(session: Session, options: ExperimentOptions) -> Experiment:
    """It reads the store and changes nothing."""
    plan_file = read_plan_file(options.plan)
    roles = _roles(plan_file, options)
    traps = parse_traps(read_yaml(options.traps), options.traps.name) if options.traps else None
    own, templates = options.configuration()
    knobs = {name: plan_file.knobs(name, own) for name in (ANCHOR, *plan_file.arms, TWIN)}
    for name, arm in plan_file.arms.items():
        if knobs[name] == knobs[ANCHOR] and not arm.rival:
            raise InputError(f"the arm {name} has the anchor's own settings: nothing to compare")

    book = read_book(options.path, options.reading)
    chosen = numbered(book.chapters, options.chapters)
    seed = read_seed(options.glossary) if options.glossary else []
    bundled = {name: bundled_text(name) for name in bundled_names()}
    record = {
        "version": metadata.version("wavebook"),
        "plan": plan_file.model_dump(mode="json"),
        "knobs": {name: each.model_dump(exclude={"calls"}) for name, each in knobs.items()},
        "models": {role: _named(getattr(roles, role)) for role in ("draft", "editor", "rival")},
        "miner": _named(roles.miner),
        "judges": list(map(_named, roles.judges)),
        "book": file_digest(book.data),
        "reading": {"encoding": options.encoding, "pattern": options.chapter_pattern},
        "chapters": sorted({number for _, number in chosen if number}),
        "languages": [options.source, options.to],
        "brief": read_brief(options.brief) if options.brief else "",
        "glossary": digest(*map(repr, seed)),
        "prompts": _hash(bundled | templates),
        "traps": None if traps is None else _hash([trap.model_dump() for trap in traps]),
    }
    title = f"experiment-{_hash(record)[:10]}"

    arms: dict[str, Plan] = {}
    for name in knobs:
        arm = plan_file.arms.get(name, Arm())
        values: dict[str, Any] = dict(options) | {
            # A book of its own keeps the arm apart from the user's translation.
            "book": f"{title}/{name}",
            "output": None,
            "given_models": [roles.rival if arm.rival else roles.draft, roles.editor],
            "knobs": _matched(knobs[name], arms[ANCHOR]) if arm.match_size else knobs[name],
            "templates": templates,
        }
        plan = survey(session, _ArmOptions.model_construct(**values))
        story = [
            each for each in plan.chapters if not each.chapter.paratext and each.chapter.chunks
        ]
        if not story:
            raise InputError("the chosen chapters have no text")
        recipe = plan.recipe.model_copy(update={"draw": int(name == TWIN)})
        arms[name] = replace(plan, chapters=story, recipe=recipe)
    return Experiment(title, record, plan_file, roles, arms, traps)


def mean_size(chapters: Sequence[Chapter]) -> float:
    return fmean(chunk.est_out for chapter in chapters for chunk in chapter.chunks)


def _roles(plan_file: PlanFile, options: ExperimentOptions) -> ModelRoles:
    model, rival, judges = options.model, options.rival_model, options.judge
    if model in provider_names() and profile(model, "").pretend:
        rival = rival or f"{model}:rival"
        judges = judges or (f"{model}:first", f"{model}:second")
    if not any(arm.rival for arm in plan_file.arms.values()):
        rival = model
    elif rival in (None, model):
        raise InputError("this plan compares --model with another: give --rival-model")
    if plan_file.traps and len(judges) < 2:
        raise InputError("this plan needs two judges or more: give --judge MODEL for each")
    editor = options.editor_model or model
    mined = plan_file.traps and not options.traps
    names = [model, editor, rival or model, (options.miner if mined else None) or editor]
    return resolve_roles([*names, *judges * bool(plan_file.traps)], options.base_url, options.price)


def _matched(knobs: Knobs, anchor: Plan) -> Knobs:
    """Otherwise the kind of a cut could not be told from the size of a chunk."""
    wanted = mean_size([each.chapter for each in anchor.chapters])
    sources = [each.source for each in anchor.chapters if not each.source.paratext]

    def resized(percent: int) -> Knobs:
        chunker = knobs.chunker
        target = min(chunker.target_output_tokens * percent // 100, chunker.hard_max_output_tokens)
        chunker = chunker.model_copy(update={"target_output_tokens": max(target, 20)})
        return knobs.model_copy(update={"chunker": chunker})

    def miss(tried: Knobs) -> float:
        pair, structure = anchor.recipe.pair, anchor.profile
        cut = [cut_chapter("", each, pair, tried.chunker, profile=structure) for each in sources]
        return abs(mean_size(cut) - wanted)

    return min(map(resized, sorted(range(50, 125, 5), key=lambda n: abs(n - 100))), key=miss)


def _named(model: Model) -> str:
    return f"{model} at {model.base_url}" if model.base_url else str(model)


def _hash(value: object) -> str:
    return file_digest(json.dumps(value, sort_keys=True).encode())
