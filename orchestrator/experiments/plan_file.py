"""A plan file: the arms, the one measure that decides, and the rule, all set down beforehand."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field, ValidationError, model_validator

from config.errors import InputError, first_problem
from config.knobs import Knobs
from config.knobs.section import Section
from orchestrator.experiments.measures import MEASURES, TRAPS, MeasureName
from orchestrator.experiments.traps import Kind
from orchestrator.files.inputs import read_file
from waves.formats.common.encodings import decode

# The twin is the anchor made a second time.
ANCHOR, TWIN = "anchor", "twin"
_FILES = files("orchestrator.experiments")
_MOST_BYTES = 2**20

Overrides = dict[str, dict[str, Any]]


class Arm(Section):
    knobs: Overrides = Field(default_factory=dict)
    # Drafted by --rival-model. The editor stays.
    rival: bool = False
    # Fit the chunker's target so that the chunks are as large as the anchor's.
    match_size: bool = False


class Rule(Section):
    measure: MeasureName
    aim: Literal["better", "no worse"]
    # The smallest difference that matters. By default, the measure's own.
    margin: float | None = Field(default=None, gt=0)
    # Measures on which an arm must be shown to be no worse.
    guards: tuple[MeasureName, ...] = ()
    # Of the traps that the anchor fails, and of the editor's first answers.
    least_mended: float | None = Field(default=None, gt=0, le=1)
    least_compliance: float | None = Field(default=None, gt=0, le=1)
    # In multiples of the anchor's cost.
    most_cost: float | None = Field(default=None, gt=0)
    # An arm whose gain the others must reach.
    as_good_as: str | None = None

    def margin_of(self, measure: str) -> float:
        return (self.margin if measure == self.measure else None) or MEASURES[measure].margin


class PlanFile(Section):
    question: str
    # On top of the common anchor, for every arm.
    anchor: Overrides = Field(default_factory=dict)
    arms: dict[Annotated[str, Field(pattern=r"^[\w-]{1,40}$")], Arm] = Field(
        min_length=1, max_length=8
    )
    traps: tuple[Kind, ...] = ()
    rule: Rule

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        rule = self.rule
        if self.arms.keys() & {ANCHOR, TWIN}:
            raise ValueError(f"no arm may be called {ANCHOR} or {TWIN}")
        if not self.traps and (rule.least_mended or TRAPS in (rule.measure, *rule.guards)):
            raise ValueError("the rule is about traps, so `traps` must list their kinds")
        if rule.as_good_as and rule.as_good_as not in self.arms:
            raise ValueError(f"as_good_as: there is no arm called {rule.as_good_as}")
        if len(set(self.traps)) < len(self.traps):
            raise ValueError("a kind of trap is listed twice")
        return self

    def knobs(self, name: str, own: Knobs) -> Knobs:
        """The common anchor's, then the user's `own`, the plan's anchor's and the arm's."""
        layers: list[Mapping[str, Any]] = [
            yaml.safe_load((_FILES / "anchor.yaml").read_bytes()),
            own.model_dump(exclude_unset=True, exclude={"prompts"}),
            self.anchor,
            self.arms.get(name, Arm()).knobs,
        ]
        merged: Overrides = {}
        for layer in layers:
            for section, values in layer.items():
                merged[section] = merged.get(section, {}) | values
        try:
            return Knobs.model_validate(merged)
        except ValidationError as error:
            raise InputError(f"the knobs of {name}: {': '.join(first_problem(error))}") from None


def ready_plans() -> list[str]:
    return sorted(file.name.removesuffix(".yaml") for file in (_FILES / "plans").iterdir())


def read_plan_file(plan: str) -> PlanFile:
    """A ready plan by its name, or a file."""
    if plan.lower() in ready_plans():
        values = yaml.safe_load((_FILES / "plans" / f"{plan.lower()}.yaml").read_bytes())
    elif Path(plan).suffix or Path(plan).name != plan:
        values = read_yaml(Path(plan))
    else:
        raise InputError(f"no plan is called {plan!r}: give a file, or {', '.join(ready_plans())}")
    try:
        return PlanFile.model_validate(values)
    except ValidationError as error:
        raise InputError(": ".join(filter(None, [plan, *first_problem(error)]))) from None


def read_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(decode(read_file(path, _MOST_BYTES), path.name))
    # A ValueError is for what looks like a date and is none.
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is not YAML: {error}") from None
