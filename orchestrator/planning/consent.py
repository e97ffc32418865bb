"""What must be settled before a plan may spend money or hours."""

import math
from collections.abc import Callable, Iterable

from config.durations import duration
from config.errors import InputError
from config.money import DOLLAR, show
from config.recipe import Recipe
from orchestrator.embedded.local_model import DEFAULT_SIZE, weights
from orchestrator.files.output import check_output, default_output
from orchestrator.planning.one_chapter import one_chapter_warning
from orchestrator.planning.plan import Plan
from prompts.render import bundled_names
from workers.store.tables import STOPPED

_LONG_LOCAL_SECONDS = 3600
# A yes to the estimate sets a cap this far above it, with room for one call's reservation.
_MARGIN, _ROOM = 1.5, DOLLAR // 10


def advice(plan: Plan) -> Iterable[str]:
    recipe, estimate = plan.recipe, plan.estimate
    yield from plan.file.warnings
    yield from one_chapter_warning(plan.file.chapters)
    yield from plan.remarks
    if plan.doubt:
        yield plan.doubt
    yield from _neutral_defaults(recipe)
    if plan.seed and plan.previous:
        yield f"Terms that --glossary adds or changes: {len(plan.seed)}. Finished text will follow."
    if plan.following:
        yield f"Other chapters that follow changed terms, within this price: {len(plan.following)}."
    if plan.previous and plan.previous.redo and plan.previous.state in STOPPED and plan.chapters:
        yield (
            f"This sets aside the redo in run {plan.previous.id}, and the old text stays. Repeat "
            "that command afterwards: it keeps the replies that it has paid for."
        )
    if plan.schedule["batch"]:
        yield "With --batch, each pass can take up to a day."
    if recipe.rehearsal:
        yield "This is a rehearsal: no model is called, and no real money is spent."
    if recipe.draft.profile.gguf and not recipe.draft.name and estimate.calls:
        yield f"The local model is a {DEFAULT_SIZE} download on first use."
    if recipe.draft.profile.specialist:
        skipped = "it reports no names"
        skipped += ", and the editing passes are skipped" * recipe.editor.profile.specialist
        yield f"The local model only translates, a paragraph at a time: {skipped}."
    budget, spent = plan.options.budget, plan.resumed.spent if plan.resumed else 0
    if budget is not None and estimate.calls and estimate.cost > budget - spent:
        fitting = None if plan.resumed or plan.for_book else estimate.chapters_within(budget)
        hint = f" --chapters {fitting} would fit, with every wave." if fitting else ""
        yield f"That is over the budget: the run will stop early, perhaps with only drafts.{hint}"


def _neutral_defaults(recipe: Recipe) -> Iterable[str]:
    source, target = recipe.pair.source, recipe.pair.target
    advised = {f"notes/to_{target.code}.j2", f"notes/{source.code}_{target.code}.j2"}
    if unknown := dict.fromkeys(each.name for each in (source, target) if not each.measured):
        yield (
            f"Wavebook has only neutral defaults for {' and '.join(unknown)}: the estimate is "
            "rougher, and the checks catch less. Give your own advice with --brief."
        )
    elif advised.isdisjoint([*bundled_names(), *recipe.templates]):
        yield (
            f"Wavebook has only neutral defaults for writing {target.name}: the model is told "
            "nothing of its names or punctuation. Give your own advice with --brief."
        )


def suggested_cap(cost: int, spent: int = 0) -> int:
    cent = DOLLAR // 100
    return math.ceil((spent + cost * _MARGIN + _ROOM) / cent) * cent


def agreed_cap(cost: int, yes: bool, agrees: Callable[[str], bool]) -> int:
    """For a paid model that was given no cap."""
    cap = suggested_cap(cost)
    if not (yes or agrees(f"This will cost about {show(cost)}. Go on, with a cap of {show(cap)}?")):
        raise InputError(f"a paid model needs --budget USD, or --yes to an estimated {show(cost)}")
    return cap


def settle_terms(
    plan: Plan,
    agrees: Callable[[str], bool],
    check_models: bool,
    announce: Callable[[Plan], None] = lambda plan: None,
) -> Plan:
    """The plan with its output and its cap filled in. Raises InputError if it may not start.

    `check_models` is for when the calls will be made with this process's keys and files.
    """
    options, recipe = plan.options, plan.recipe
    if plan.doubt and not (options.anyway or agrees(f"{plan.doubt} Translate it anyway?")):
        raise InputError(f"{plan.doubt} To translate it as new source all the same, add --anyway.")
    if plan.undecided:
        redo, keep = (plan.estimate_with(redo) for redo in (True, False))
        raise InputError(
            f"settings have changed since the last run ({'; '.join(plan.changes)}): add --redo "
            f"changed to do the affected work again ({redo.calls} calls, about {show(redo.cost)}), "
            f"or --redo none to keep it ({keep.calls} calls, about {show(keep.cost)})"
        )
    changes: dict[str, object] = {}
    if not plan.for_book:
        output = options.output or default_output(options.path, recipe, options.chapters)
        changes["output"] = check_output(output, options.path)

    estimate, models = plan.estimate, plan.models
    if estimate.jobs and check_models:
        for model in models:
            model.api_keys()
            if model.profile.gguf and model.name:
                weights(model)
    announce(plan)
    caps = [options.budget, options.daily_budget]
    caps += [plan.resumed.budget, plan.resumed.daily_budget] if plan.resumed else []
    paid = not recipe.rehearsal and not all(model.price.free for model in models)
    if paid and all(cap is None for cap in caps):
        changes["budget"] = agreed_cap(estimate.cost, options.yes, agrees) if estimate.jobs else 0

    for model in models:
        if model.profile.gguf and model.base_url is None and estimate.calls:
            time = duration(estimate.seconds)
            long = estimate.seconds > _LONG_LOCAL_SECONDS and not plan.resumes
            if long and not (options.yes or agrees(f"This will take about {time}. Go on?")):
                raise InputError(
                    f"the local model would take about {time}: add --yes, or choose fewer "
                    "--chapters or a hosted --model"
                )
            if check_models:
                weights(model)
    plan.options = options.model_copy(update=changes)
    return plan
