"""An experiment as its user meets it: the price, the questions, the folder and the verdicts."""

import json
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock, Timeout

from config.errors import InputError
from config.money import show, usd
from config.plurals import count
from config.settings import Settings
from orchestrator.cli.asking import agrees
from orchestrator.cli.driver import Driver
from orchestrator.cli.exit_statuses import STOPPED, WHOLE
from orchestrator.cli.printing import print_json, remark, table
from orchestrator.experiments.cost import quote
from orchestrator.experiments.definition import Experiment, ExperimentOptions, define_experiment
from orchestrator.experiments.measures import MEASURES
from orchestrator.experiments.plan_file import ANCHOR
from orchestrator.experiments.result_files import Results
from orchestrator.experiments.runner import ExperimentRunner
from orchestrator.experiments.traps import INVERSION, NEAR, Placed, dump_traps, place_all, shortfall
from orchestrator.experiments.verdicts import LEAST_CHAPTERS
from orchestrator.files.output import write_output
from orchestrator.planning.consent import suggested_cap
from workers.store.run_calls import experiment_spending
from workers.store.runs import Interrupted

_PLAN, _TRAPS = "plan.json", "traps.yaml"


def run_experiment(options: ExperimentOptions, as_json: bool) -> int:
    settings = Settings()
    driver = Driver(settings)
    driver.store.check()
    with driver.store.reading() as session:
        experiment = define_experiment(session, options)
    budget = _settle_budget(experiment, options)
    for model in (*experiment.roles.non_judges, *experiment.roles.judges):
        model.api_keys()
    folder = _folder(experiment, options)

    def write(files: Mapping[str, str]) -> None:
        for name, text in files.items():
            if backup := write_output(driver.store, folder / name, text.encode()):
                remark(f"Your changed {name} is kept as {backup.name}.")

    def spent() -> int:
        with driver.store.reading() as session:
            return sum(experiment_spending(session, experiment.name).values())

    runner, results, reason = ExperimentRunner(driver, experiment, budget, remark), None, None
    try:
        # Two commands would each give their step all that is left of the budget.
        with FileLock(settings.home / f"{experiment.name}.lock", timeout=0):
            frozen = {"experiment": experiment.name, **experiment.record}
            write({_PLAN: json.dumps(frozen, ensure_ascii=False, indent=2) + "\n"})
            proposed = runner.mine() if experiment.traps is None else experiment.traps
            kinds = experiment.plan_file.traps
            traps, dropped = place_all(proposed, kinds, experiment.cut_chapters[ANCHOR])
            if kinds and not options.traps:
                write({_TRAPS: dump_traps(traps)})
            if kinds:
                _review(experiment, traps, len(dropped), options.traps or folder / _TRAPS, options)
            outcomes = runner.translate()
            results = Results(experiment, outcomes, runner.judge(traps, outcomes))
            write(results.files(dropped, spent()))
    except Timeout:
        raise InputError(f"another command is at work on {experiment.name}") from None
    except (Interrupted, KeyboardInterrupt) as stop:
        results, reason = None, str(stop) or "interrupted"
        if "--budget of" in reason:
            # The cap that it names is only that step's share.
            reason = f"the next call might not fit in the --budget of {show(budget or 0)}: raise it"
    _tell(experiment, results, reason, spent(), folder, as_json)
    return WHOLE if results else STOPPED


def _settle_budget(experiment: Experiment, options: ExperimentOptions) -> int | None:
    items, roles = list(quote(experiment)), experiment.roles
    cost, chapters = sum(item.cost for item in items), len(experiment.arms[ANCHOR].chapters)
    remark(f"{experiment.name}, on {count(chapters, 'chapter')}: {experiment.plan_file.question}")
    for item in items:
        remark(f"  {item.name:<28}{count(item.calls, 'call'):>14}{show(item.cost):>11}")
    remark(f"About {show(cost)} in all, less whatever has been paid for before.")
    if chapters < LEAST_CHAPTERS:
        remark(f"A verdict takes {LEAST_CHAPTERS} chapters at least: this will be too little data.")
    if options.budget is not None and options.budget < cost:
        remark("That is over the budget: the experiment may stop before it has any result.")
    free = all(model.price.free for model in (*roles.non_judges, *roles.judges))
    if options.budget is not None or free or experiment.recipe.rehearsal:
        return options.budget
    cap = suggested_cap(cost)
    if not (options.yes or agrees(f"Go on, with a cap of {show(cap)}?")):
        raise InputError(f"a paid model needs --budget USD, or --yes to an estimated {show(cost)}")
    return cap


def _folder(experiment: Experiment, options: ExperimentOptions) -> Path:
    folder = (options.output or Path(experiment.name)).expanduser().resolve()
    if folder.is_relative_to(options.path.expanduser().resolve()):
        raise InputError("the results would become chapters: give -o outside the book's folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        frozen = folder / _PLAN
        if frozen.exists() and experiment.name.encode() not in frozen.read_bytes():
            raise InputError(
                f"{folder} holds another experiment. Any change of the plan, book, models or "
                "prompts makes a new one: give it a folder of its own"
            )
    except OSError as error:
        raise InputError(f"cannot write in {folder}: {error.strerror}; use -o") from None
    return folder


def _review(
    experiment: Experiment,
    traps: list[Placed],
    dropped: int,
    file: Path,
    options: ExperimentOptions,
) -> None:
    """The last moment at which the traps can be changed without knowing who passes them."""
    distances = [each.distance for each in traps if each.trap.kind != INVERSION]
    near = sum(distance <= NEAR for distance in distances)
    reach = f" Of their clues, {near} are near and {len(distances) - near} far." * bool(distances)
    remark(f"{count(len(traps), 'trap')} will be judged, and code turned down {dropped}.{reach}")
    if short := shortfall(traps, experiment.plan_file.traps):
        remark(f"There are {short} for a verdict on them. More --chapters would give more.")
    if experiment.arms[ANCHOR].previous or options.yes or experiment.recipe.rehearsal:
        return
    if not agrees(f"They are in {file}. Go on to translate?") and short:
        raise Interrupted(f"there are {short}; add --yes to go on all the same")


def _tell(
    experiment: Experiment,
    results: Results | None,
    reason: str | None,
    spent: int,
    folder: Path,
    as_json: bool,
) -> None:
    arms = list(results.summary()) if results else []
    for caution in results.cautions() if results else ():
        remark(caution)
    if as_json:
        state = {"state": "done" if results else "stopped", "reason": reason}
        where = {"spent_usd": usd(spent), "output": str(folder)}
        print_json({"experiment": experiment.name, **state, **where, "arms": arms})
    elif results:
        measure = MEASURES[experiment.plan_file.rule.measure]
        rows = [["Arm", f"{measure.title}: gain (95% interval)", "A chapter (anchor)", "Decision"]]
        for arm in arms:
            figures = [arm["gain"], *arm["interval"]] if arm["interval"] else []
            shown = [f"{figure:+z{measure.form}}" for figure in figures]
            gain = "{} ({} to {})".format(*shown) if shown else "–"
            why = f" ({'; '.join(arm['reasons'])})" * bool(arm["reasons"])
            costs = (results.outcomes[name].cost_per_accepted for name in (arm["name"], ANCHOR))
            ours, theirs = ("–" if cost is None else show(round(cost)) for cost in costs)
            rows.append([arm["name"], gain, f"{ours} ({theirs})", arm["decision"] + why])
        table(rows)
        print(f"Spent {show(spent)}. In {folder}, read reading.html blind, and then report.html.")
    if reason:
        remark(f"Stopped, with {show(spent)} spent: {reason}. The same command resumes.")
