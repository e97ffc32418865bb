"""An experiment's results: for a program, as a page, and as a blind reading with its key."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from config.money import show, usd
from orchestrator.experiments import traps
from orchestrator.experiments.definition import Experiment, mean_size
from orchestrator.experiments.measures import MEASURES
from orchestrator.experiments.model_roles import family
from orchestrator.experiments.outcomes import Outcome, beside
from orchestrator.experiments.plan_file import ANCHOR, TWIN
from orchestrator.experiments.trap_judging import TrapVotes
from orchestrator.experiments.verdicts import Decision, Verdict, decide, findings, signals

_SIZE_TOLERANCE = 0.1


class Results:
    def __init__(
        self,
        experiment: Experiment,
        outcomes: Mapping[str, Outcome],
        trap_votes: Mapping[str, Sequence[TrapVotes]],
    ) -> None:
        self.experiment, self.outcomes, plan_file = experiment, outcomes, experiment.plan_file
        self.contrasts = {
            name: replace(beside(outcomes[ANCHOR], outcomes[name]), trap_votes=trap_votes[name])
            for name in (*plan_file.arms, TWIN)
        }
        arms = {name: self.contrasts[name] for name in plan_file.arms}
        judges = list(map(str, experiment.roles.judges))
        self.found = findings(plan_file, arms, self.contrasts[TWIN], judges)
        self.decisions = {
            name: decide(plan_file.rule, name, arms[name], self.found) for name in arms
        }
        self.sizes = {
            name: mean_size([each.chapter for each in plan.chapters])
            for name, plan in experiment.arms.items()
        }

    def summary(self) -> Iterator[dict[str, Any]]:
        measure = self.experiment.plan_file.rule.measure
        for name, (decision, reasons) in self.decisions.items():
            finding, cost = self.found[name][measure], self.outcomes[name].cost_per_accepted
            yield {
                "name": name,
                "decision": decision,
                "reasons": reasons,
                "measure": measure,
                "verdict": finding.verdict,
                "gain": finding.paired and finding.paired.gain,
                "interval": finding.paired and finding.paired.interval,
                "p": finding.p,
                "usd_per_accepted_chapter": cost and usd(round(cost)),
            }

    def files(self, dropped: Sequence[tuple[traps.Trap, str]], spent: int) -> dict[str, str]:
        environment = Environment(
            loader=PackageLoader("orchestrator.experiments"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.filters["money"] = lambda nanos: "–" if nanos is None else show(round(nanos))
        environment.filters["as"] = lambda value, form: "–" if value is None else f"{value:{form}}"
        environment.globals |= vars(self) | {
            "measures": MEASURES,
            "plan_file": self.experiment.plan_file,
        }
        directions = (Verdict.BETTER, Verdict.WORSE)
        report = environment.get_template("report.html").render(
            spent=spent,
            dropped=dropped,
            cautions=list(self.cautions()),
            groups={name: self._groups(name) for name in self.contrasts},
            signals={
                n: {v: signals(each, v) for v in directions} for n, each in self.found.items()
            },
            quota=traps.quota,
            near=traps.NEAR,
        )
        key = self._key()
        return {
            "report.html": report,
            "reading.html": environment.get_template("reading.html").render(key=key),
            "key.json": json.dumps(key, ensure_ascii=False, indent=2) + "\n",
        }

    def cautions(self) -> Iterator[str]:
        experiment, roles = self.experiment, self.experiment.roles
        mined = experiment.plan_file.traps and experiment.traps is None
        if experiment.recipe.rehearsal:
            yield "This was a rehearsal: its verdicts say nothing about any model or setting."
        elif mined and family(roles.miner) in map(family, (roles.draft, roles.editor, roles.rival)):
            yield "The traps came from a translator's own family, and may share its blind spots."
        for name, arm in experiment.plan_file.arms.items():
            if arm.match_size and abs(self.sizes[name] / self.sizes[ANCHOR] - 1) > _SIZE_TOLERANCE:
                yield f"The chunks of {name} are not of the anchor's size, which may be the cause."
            if self.outcomes[name].pages == self.outcomes[ANCHOR].pages:
                yield f"The text of {name} is the anchor's own: its settings changed nothing here."

    def _groups(self, arm: str) -> list[tuple[str, int, float, float]]:
        """The number of traps, and the shares that the anchor and the arm pass, group by group."""
        groups = defaultdict(list)
        for judged_trap in self.contrasts[arm].trap_votes:
            placed, scores = judged_trap.placed, judged_trap.scores()
            names = [f"kind: {placed.trap.kind}"]
            if placed.trap.kind != traps.INVERSION:
                parted = self.experiment.cut_chapters[arm][placed.trap.chapter].parts(
                    placed.offsets
                )
                names.append("clue: near" if placed.distance <= traps.NEAR else "clue: far")
                names.append("in this arm: cut apart" if parted else "in this arm: in one chunk")
            for name in names if scores else ():
                groups[name].append(scores)
        return [
            (name, len(scores), *map(fmean, zip(*scores, strict=True)))  # type: ignore[misc]
            for name, scores in sorted(groups.items())
        ]

    def _key(self) -> dict[int, dict[str, str]]:
        """For each chapter, which of the anchor and the best arm is A and which is B."""

        def merit(arm: dict[str, Any]) -> tuple[bool, float]:
            return arm["decision"] is Decision.CANDIDATE, arm["gain"] or 0

        pair = [ANCHOR, max(self.summary(), key=merit)["name"]]
        # Each chapter is drawn by itself, so that guessing one gives away no other.
        random = Random(self.experiment.name)
        return {
            number: dict(zip("AB", random.sample(pair, 2), strict=True))
            for number in self.outcomes[ANCHOR].pages
        }
