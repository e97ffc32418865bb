"""What an experiment will cost."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from config.languages import language
from config.money import Usage
from config.recipe import Recipe
from orchestrator.experiments import trap_finding, trap_judging
from orchestrator.experiments.definition import Experiment
from orchestrator.planning.estimate import estimate
from prompts.render import render
from waves.language.sizes import output_tokens, own_tokens
from waves.passes.order import PASSES, differences

# Assumptions: the paragraphs that a judge is shown, the trap's own words, and the answer.
_PARAGRAPHS_SHOWN, _TRAP_TOKENS, _VOTE_TOKENS = 4, 150, 50


class Item(NamedTuple):
    name: str
    calls: int
    cost: int


def quote(experiment: Experiment) -> Iterator[Item]:
    """From the start, and as if every cut gave all the traps that are asked for."""
    recipe, plan_file, roles = experiment.recipe, experiment.plan_file, experiment.roles
    source, english = recipe.pair.source, language("en")
    cut_chapters = next(iter(experiment.cut_chapters.values()))
    traps = sum(
        t.kind in plan_file.traps and t.chapter in cut_chapters for t in experiment.traps or ()
    )
    if experiment.traps is None and (
        cuts := list(trap_finding.cuts(cut_chapters, plan_file.traps))
    ):
        traps = len(cuts) * len(plan_file.traps) * trap_finding.MOST_OF_A_KIND
        prompts = [trap_finding.request(cut_sides, plan_file.traps, recipe) for cut_sides in cuts]
        shown = sum(own_tokens(p.system, english) + own_tokens(p.user, source) for p in prompts)
        usage = Usage(input=shown, output=sum(p.output_limit for p in prompts) // 2)
        yield Item("finding traps", len(cuts), roles.miner.price.cost(usage))

    earlier: list[Recipe] = []
    for name, plan in experiment.arms.items():
        chapters = [(each.number, each.chapter, ()) for each in plan.chapters]
        shared = max((_shared(other, plan.recipe) for other in earlier), key=len, default=[])
        own = [p for p in estimate(plan.recipe, chapters, 1).passes if p.name not in shared]
        yield Item(name, sum(each.calls for each in own), sum(each.cost for each in own))
        earlier.append(plan.recipe)

    if traps:
        texts = [text for cut_chapter in cut_chapters.values() for text in cut_chapter.paragraphs]
        text = "".join(texts)
        tokens = own_tokens(text, source) + 2 * output_tokens(text, recipe.pair)
        shown = own_tokens(render("judge_role", recipe), english) + _TRAP_TOKENS
        vote = Usage(input=shown + tokens * _PARAGRAPHS_SHOWN // len(texts), output=_VOTE_TOKENS)
        votes = traps * 2 * trap_judging.ROUNDS * (len(experiment.arms) - 1)
        each = sum(judge.price.cost(vote) for judge in roles.judges) // len(roles.judges)
        yield Item(f"judging up to {traps} traps", votes, votes * each)


def _shared(first: Recipe, second: Recipe) -> list[str]:
    """The passes that make the same requests in both, which are all before the first change."""
    # No setting outdates a reading, but a long chapter is read in parts that end where chunks do.
    if (first.draw, first.knobs.chunker) != (second.draw, second.knobs.chunker):
        return []
    return list(takewhile(lambda name: not differences(first, second, name), PASSES))
