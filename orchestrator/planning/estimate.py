"""Calls, tokens, money and time for the work that is left, before any of it is done."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from config.models import Model
from config.money import Usage
from config.recipe import Recipe
from orchestrator.embedded.local_model import tokens_per_second
from orchestrator.planning.coverage import covered
from waves.book import Chapter
from waves.passes.common.contract import BookPass
from waves.passes.common.forecast import Forecast
from waves.passes.common.work import Work
from waves.passes.order import DRAFTING, passes
from workers.store.run_jobs import Taken

# Assumptions, since nothing is known about a model before it answers.
_HOSTED_TOKENS_A_SECOND, _HOSTED_WAIT_SECONDS = 50, 2


@dataclass
class PassEstimate:
    name: str
    wave: str
    jobs: int = 0
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: int = 0
    seconds: float = 0

    def add(self, model: Model, job: Forecast) -> int:
        """Returns the job's cost."""
        warm = self.calls > 0 and job.prefix >= model.profile.shortest_cached
        usage = Usage(job.prefix + job.input, cached=job.prefix * warm, output=job.output)
        self.calls += job.calls
        self.input_tokens += usage.input
        self.output_tokens += usage.output
        self.cost += (cost := model.price.cost(usage))
        return cost


@dataclass
class Estimate:
    passes: list[PassEstimate]
    # By the chapter's number.
    chapter_costs: Counter[int] = field(default_factory=Counter)

    @property
    def jobs(self) -> int:
        return sum(each.jobs for each in self.passes)

    @property
    def calls(self) -> int:
        return sum(each.calls for each in self.passes)

    @property
    def cost(self) -> int:
        return sum(each.cost for each in self.passes)

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.passes)

    def chapters_within(self, budget: int) -> str | None:
        """The longest first part of the selection whose every wave the budget would pay for."""
        ranges: list[list[int]] = []
        total = 0
        for number, cost in sorted(self.chapter_costs.items()):
            total += cost
            # A tenth is kept back for error, and for the last call's reservation.
            if total > budget * 0.9:
                break
            if ranges and ranges[-1][1] == number - 1:
                ranges[-1][1] = number
            elif number:
                ranges.append([number, number])
        return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in ranges) or None


def estimate(
    recipe: Recipe,
    chapters: Iterable[tuple[int, Chapter, Sequence[Taken]]],
    concurrency: int,
    repairs: bool = False,
    only: Collection[str] | None = None,
) -> Estimate:
    """Takes each chapter with its number and the jobs that need not be done again.

    Code mends most terms for nothing. With `repairs`, the model is taken to be needed every time.
    `only` are the passes of a stored run, which gains none by an upgrade. Bad templates fail here.
    """
    left = [(number, chapter, list(jobs)) for number, chapter, jobs in chapters]
    result = Estimate([], Counter({number: 0 for number, _, _ in left}))
    # By index, the chapters that are undrafted, or on which some pass so far has work to do.
    busy = {n for n, (_, chapter, jobs) in enumerate(left) if _undrafted(chapter, jobs)}
    ids = count(-1, -1)
    for each in passes(recipe):
        if only is not None and each.name not in only:
            continue
        model, total = recipe.model(each.role), PassEstimate(each.name, each.wave)
        if isinstance(each, BookPass):
            new = [left[index][1] for index in sorted(busy)]
            for job in each.forecast(recipe, new) if new and each.asks(recipe) else ():
                total.jobs += 1
                total.add(model, job)
            result.chapter_costs.update(_shared(total.cost, {left[index][0] for index in busy}))
        else:
            asks, window = (
                each.asks(recipe) and (repairs or not each.seldom_asks),
                each.window(recipe),
            )
            for index, (number, chapter, jobs) in enumerate(left):
                for scope in each.scopes(recipe, chapter, covered(jobs, each.name)):
                    work = Work(recipe, chapter, scope.start, scope.end, window=window)
                    jobs.append(Taken(next(ids), each.name, [s.key for s in work.segments]))
                    busy.add(index)
                    total.jobs += 1
                    if asks:
                        result.chapter_costs[number] += total.add(model, each.forecast(work))
        total.seconds = _seconds(model, total, concurrency)
        result.passes.append(total)
    return result


def _undrafted(chapter: Chapter, jobs: Sequence[Taken]) -> bool:
    return not covered(jobs, DRAFTING).own.keys() >= chapter.positions.keys()


def _shared(cost: int, numbers: Collection[int]) -> dict[int, int]:
    return {number: cost // len(numbers) for number in numbers}


def _seconds(model: Model, total: PassEstimate, concurrency: int) -> float:
    if model.profile.gguf:
        return total.output_tokens / tokens_per_second()
    if model.profile.call_seconds is not None:
        return total.calls * model.profile.call_seconds
    one_by_one = total.calls * _HOSTED_WAIT_SECONDS + total.output_tokens / _HOSTED_TOKENS_A_SECOND
    return one_by_one / max(min(concurrency, total.calls), 1)
