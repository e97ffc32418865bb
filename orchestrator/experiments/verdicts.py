"""From the chapters' figures to a verdict on each measure, and by the plan's rule a decision."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from orchestrator.experiments.measures import LENGTH, MEASURES, TRAPS, Rate
from orchestrator.experiments.paired_tests import ALPHA, Paired, holm, paired
from orchestrator.experiments.plan_file import PlanFile, Rule
from orchestrator.experiments.trap_judging import BROKEN, TrapVotes
from orchestrator.experiments.traps import shortfall

LEAST_CHAPTERS = 5
# Ties pull both arms to a half, so many of them would pass for equivalence.
_MOST_UNDECIDED = 0.25

# By measure, then by chapter.
Figures = Mapping[str, Mapping[int, Rate]]


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    EQUIVALENT = "equivalent"
    NO_WORSE = "no worse"
    NO_BETTER = "no better"
    TOO_LITTLE = "too little data"


class Decision(StrEnum):
    CANDIDATE = "candidate"
    REJECTED = "keep the anchor"
    UNDECIDED = "undecided"


# For each aim, the verdicts that meet it and those that rule it out.
_AIMS = {
    "better": ({Verdict.BETTER}, {Verdict.WORSE, Verdict.EQUIVALENT, Verdict.NO_BETTER}),
    "no worse": ({Verdict.BETTER, Verdict.EQUIVALENT, Verdict.NO_WORSE}, {Verdict.WORSE}),
}


@dataclass(frozen=True)
class Contrast:
    """An arm beside the anchor."""

    anchor: Figures = field(default_factory=dict)
    arm: Figures = field(default_factory=dict)
    trap_votes: Sequence[TrapVotes] = ()
    # The segments that the anchor and the arm left untranslated.
    gaps: tuple[int, int] = (0, 0)
    compliance: float | None = None

    def paired(self, measure: str, without: str | None = None) -> Paired | None:
        if measure != TRAPS:
            sides = self.anchor.get(measure, {}), self.arm.get(measure, {})
            return paired(*sides, MEASURES[measure].sign)
        sides = anchor, arm = dict[int, Rate](), dict[int, Rate]()
        for judged_trap in self.trap_votes:
            for side, score in zip(sides, judged_trap.scores(without=without) or (), strict=False):
                passed, total = side.get(chapter := judged_trap.placed.trap.chapter, (0, 0))
                side[chapter] = Rate(passed + score, total + 1)
        return paired(anchor, arm, 1)

    @property
    def mended(self) -> float | None:
        """Of the traps that the anchor fails, the share that the arm passes."""
        scores = filter(None, (judged_trap.scores() for judged_trap in self.trap_votes))
        failed = [arm == 1 for anchor, arm in scores if anchor == 0]
        return sum(failed) / len(failed) if failed else None

    @property
    def catastrophes(self) -> tuple[int, int]:
        broken = list(filter(None, (judged_trap.scores(BROKEN) for judged_trap in self.trap_votes)))
        anchor, arm = (self.gaps[side] + sum(each[side] == 1 for each in broken) for side in (0, 1))
        return anchor, arm


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    why: str = ""
    paired: Paired | None = None
    # After Holm's correction: for any difference, and for one within the margin.
    p: float | None = None
    p_equivalent: float | None = None
    detectable: float | None = None
    # How far apart the two anchors came out.
    noise: float | None = None
    # The gain with each judge left out. None if no votes remain.
    without: Mapping[str, float | None] = field(default_factory=dict)


def findings(
    plan_file: PlanFile, contrasts: Mapping[str, Contrast], twin: Contrast, judges: Sequence[str]
) -> dict[str, dict[str, Finding]]:
    """By arm and measure. Each measure of the rule is corrected for the number of arms, and the
    others, which only explain, for their number too."""
    ruling: list[str] = list(dict.fromkeys([plan_file.rule.measure, *plan_file.rule.guards]))
    others = [
        name for name in MEASURES if name not in ruling and (plan_file.traps or name != TRAPS)
    ]
    found: dict[str, dict[str, Finding]] = {arm: {} for arm in contrasts}
    for family in (*([name] for name in ruling), others):
        cells = {(arm, name): contrasts[arm].paired(name) for arm in contrasts for name in family}
        tests = [_tests(each, plan_file.rule.margin_of(name)) for (_, name), each in cells.items()]
        corrected = zip(*map(holm, zip(*tests, strict=True)), strict=True)
        for ((arm, name), each), ps in zip(cells.items(), corrected, strict=True):
            if each is None:
                why = _obstacle(plan_file, name, contrasts[arm], 0)
                found[arm][name] = Finding(Verdict.TOO_LITTLE, why)
                continue
            left = {j: contrasts[arm].paired(name, j) for j in judges if name == TRAPS}
            without = {judge: rest.gain if rest else None for judge, rest in left.items()}
            noise = abs(floor.gain) if (floor := twin.paired(name)) else None
            verdict, why = _verdict(each, ps, plan_file.rule.margin_of(name), noise, without)
            if obstacle := _obstacle(plan_file, name, contrasts[arm], len(each.gains)):
                verdict, why = Verdict.TOO_LITTLE, obstacle
            found[arm][name] = Finding(
                verdict, why, each, ps[0], max(ps[1:]), each.detectable(len(cells)), noise, without
            )
    return found


def _tests(each: Paired | None, margin: float) -> tuple[float, float, float]:
    return (each.p, each.p_above(-margin), each.p_below(margin)) if each else (1, 1, 1)


def _obstacle(plan_file: PlanFile, measure: str, contrast: Contrast, chapters: int) -> str:
    if measure == "cost" and not contrast.arm.get(measure):
        return "the models are free, or no chapter was accepted"
    if measure == TRAPS:
        trap_votes = contrast.trap_votes
        undecided = sum(0.5 in (judged_trap.scores() or [0.5]) for judged_trap in trap_votes)
        if undecided > _MOST_UNDECIDED * len(trap_votes):
            return f"the judges left {undecided} of {len(trap_votes)} traps undecided"
        if short := shortfall((each.placed for each in trap_votes if each.votes), plan_file.traps):
            return short
    return f"it takes {LEAST_CHAPTERS} chapters at least" if chapters < LEAST_CHAPTERS else ""


def _verdict(
    each: Paired,
    ps: Sequence[float],
    margin: float,
    noise: float | None,
    without: Mapping[str, float | None],
) -> tuple[Verdict, str]:
    differs, above, below = (p < ALPHA for p in ps)
    gains = [each.gain, *(gain for gain in without.values() if gain is not None)]
    low, high = (-math.inf, math.inf) if None in without.values() else (min(gains), max(gains))
    why = "the interval is too wide"
    if differs or above or below:
        why = "it does not hold with one of the judges left out"
    above, below = above and low > -margin, below and high < margin
    if above and below:
        return Verdict.EQUIVALENT, ""
    if differs and (noise is None or abs(each.gain) <= noise):
        why = "the two anchors differ as much"
    elif differs and (low > 0 or high < 0):
        return Verdict.BETTER if low > 0 else Verdict.WORSE, ""
    if above or below:
        return Verdict.NO_WORSE if above else Verdict.NO_BETTER, ""
    return Verdict.TOO_LITTLE, why


def decide(
    rule: Rule, arm: str, contrast: Contrast, found: Mapping[str, Mapping[str, Finding]]
) -> tuple[Decision, list[str]]:
    """With what stands against the arm, or else what is still open."""
    against: list[str] = []
    unsettled: list[str] = []
    for name, aim in [(rule.measure, rule.aim), *((guard, "no worse") for guard in rule.guards)]:
        finding, (meets, fails) = found[arm][name], _AIMS[aim]
        if finding.verdict not in meets:
            reason = ": ".join(filter(None, [name, finding.verdict, finding.why]))
            (against if finding.verdict in fails else unsettled).append(reason)
    # These go by bare figures, so they can hold back a winner but settle nothing.
    unmet = list(_unmet(rule, arm, contrast, found))
    if against or (unmet and not unsettled):
        return Decision.REJECTED, against + unmet
    return (Decision.UNDECIDED if unsettled else Decision.CANDIDATE), unsettled + unmet


def _unmet(
    rule: Rule, arm: str, contrast: Contrast, found: Mapping[str, Mapping[str, Finding]]
) -> Iterator[str]:
    theirs, ours = contrast.catastrophes
    if ours > theirs:
        yield f"catastrophes: {ours} against the anchor's {theirs}"
    primary, margin = found[arm][rule.measure], rule.margin_of(rule.measure)
    if primary.paired:
        gain, rival = primary.paired.gain, found[rule.as_good_as or arm][rule.measure].paired
        if rule.aim == "better" and primary.verdict is Verdict.BETTER and gain < margin:
            yield "the gain is smaller than the margin"
        if rival and gain < rival.gain:
            yield f"it gains less than {rule.as_good_as}"
    for name, share, least in [
        ("mended traps", contrast.mended, rule.least_mended),
        ("compliance", contrast.compliance, rule.least_compliance),
    ]:
        if least and share is None:
            yield f"{name}: nothing to count"
        elif least and share is not None and share < least:
            yield f"{name}: {share:.0%}, under {least:.0%}"
    if rule.most_cost and (cost := found[arm]["cost"].paired) and cost.arm > rule.most_cost:
        yield f"cost: {cost.arm:.1f} times the anchor's, over {rule.most_cost:g}"


def signals(found: Mapping[str, Finding], verdict: Verdict) -> list[str]:
    """The drivers behind the measures with this verdict. Length alone says nothing of quality."""
    drivers = {MEASURES[name].driver for name, each in found.items() if each.verdict is verdict}
    return sorted(drivers) if drivers != {LENGTH} else []
