"""Made-up experiments with a known truth, put through the real voting, statistics and rules."""

from random import Random

from orchestrator.experiments.plan_file import read_plan_file
from orchestrator.experiments.trap_judging import RIGHT, WRONG, TrapVotes, poll
from orchestrator.experiments.traps import Placed, Trap
from orchestrator.experiments.verdicts import Contrast, decide, findings


def placed(chapter, kind="anaphora"):
    trap = Trap(chapter=chapter, kind=kind, passage="他走了。", right="she", wrong="he")
    return Placed(trap, (0, 0), 1, (0,))


def careful(random, passes):
    """A judge is told whether each text really passes. This one gets it wrong one time in ten."""
    return [each != (random.random() < 0.1) for each in passes]


def first_picker(random, passes):
    return [True, False]


def judged_trap(spot, passes, judges, turn=0, random=None):
    def ask(judge, repeat, order):
        said = judges[int(judge)](random, passes[::order])
        return said and [(RIGHT if each else WRONG, "") for each in said]

    return TrapVotes(spot, poll([str(n) for n in range(len(judges))], turn, ask))


def trials(count, gain=0.0, plan="q1", chapters=10, traps=6, judges=(careful, careful)):
    """For each trial, every arm's finding on the traps and its decision.

    The anchor passes 55% on average, and every arm has the same true gain. Chapters differ in how
    hard they are, and each arm has luck of its own in each, so a chapter's traps move together.
    """
    plan_file, random = read_plan_file(plan), Random(f"{gain} {plan} {chapters}")
    kinds = plan_file.traps
    spots = [placed(n, kinds[i % len(kinds)]) for n in range(chapters) for i in range(traps)]

    def translated(ease, gain):
        odds = [each + gain + random.gauss(0, 0.08) for each in ease]
        return [random.random() < odds[spot.trap.chapter] for spot in spots]

    def contrast(anchor, arm):
        cases = enumerate(zip(spots, zip(anchor, arm, strict=True), strict=True))
        return Contrast(
            trap_votes=[judged_trap(*case, judges, turn, random) for turn, case in cases]
        )

    for _ in range(count):
        ease = [random.uniform(0.4, 0.7) for _ in range(chapters)]
        anchor = translated(ease, 0)
        arms = {name: contrast(anchor, translated(ease, gain)) for name in plan_file.arms}
        twin = contrast(anchor, translated(ease, 0))
        found = findings(plan_file, arms, twin, [str(n) for n in range(len(judges))])
        yield [(found[n]["traps"], decide(plan_file.rule, n, arms[n], found)[0]) for n in arms]
