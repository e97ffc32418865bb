"""Calls, tokens, money and time for the work that is left, before any of it is done."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from config.languages import language
from config.models import LOCAL, REHEARSAL, Model
from config.money import Usage
from config.recipe import Recipe
from orchestrator.embedded.local_model import tokens_per_second
from orchestrator.planning.coverage import Taken, covered
from prompts.render import render
from waves.book import Chapter
from waves.language.sizes import output_tokens, own_tokens
from waves.passes.common.contract import Pass
from waves.passes.common.editor import FIDELITY
from waves.passes.common.work import Work
from waves.passes.order import CHUNK_EDITS, passes
from waves.passes.reflow import REFLOW
from waves.passes.terms import TERMS

# Assumptions, since nothing is known about a model before it answers.
_MARKER_TOKENS = 3
_CONTEXT_TOKENS = 150
# As shares of a chunk's predicted output.
_TERMS_SHARE, _EDITS_SHARE = 0.05, 0.05
_HOSTED_TOKENS_A_SECOND, _HOSTED_WAIT_SECONDS = 50, 2
_REHEARSAL_CALL_SECONDS = 0.02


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
) -> Estimate:
    """Takes each chapter with its number and the jobs that need not be done again.

    Code mends most terms for nothing. With `repairs`, the model is taken to be needed every time.
    """
    pipeline = passes(recipe)
    result = Estimate([PassEstimate(each.name, each.wave) for each in pipeline])
    overheads: dict[str, tuple[int, int]] = {}
    ids = count(-1, -1)
    for number, chapter, done in chapters:
        jobs = list(done)
        result.chapter_costs[number] += 0
        for each, total in zip(pipeline, result.passes, strict=True):
            model = recipe.model(each.role)
            for scope in each.scopes(chapter, covered(jobs, each.name)):
                work = Work(recipe, chapter, scope.start, scope.end)
                jobs.append(Taken(next(ids), each.name, [s.key for s in work.segments]))
                total.jobs += 1
                if each.name == TERMS.name and (model.profile.specialist or not repairs):
                    continue
                if each.name not in overheads:
                    overheads[each.name] = _overhead(each, work)
                calls = len(work.segments) if each.single else 1
                usage = _usage(each, work, calls, *overheads[each.name], warm=total.calls > 0)
                total.calls += calls
                total.input_tokens += usage.input
                total.output_tokens += usage.output
                total.cost += (cost := model.price.cost(usage))
                result.chapter_costs[number] += cost
    for each, total in zip(pipeline, result.passes, strict=True):
        total.seconds = _seconds(recipe.model(each.role), total, concurrency)
    return result


def _overhead(each: Pass, work: Work) -> tuple[int, int]:
    """Tokens of the stable prefix, and of the other instructions. Bad templates fail here."""
    first = Work(work.recipe, work.chapter, work.start, work.start + 1)
    if each.name == REFLOW.name:
        return own_tokens(render("reflow_role", work.recipe), language("en")), _CONTEXT_TOKENS
    prompt = (FIDELITY if each.name == TERMS.name else each).request(first if each.single else work)
    assert prompt
    if each.single:
        instructions = prompt.user.replace(first.segments[0].text, "")
    else:
        instructions = prompt.user.rpartition("\n# ")[2]
    return own_tokens(prompt.system, language("en")), own_tokens(instructions, language("en"))


def _usage(each: Pass, work: Work, calls: int, prefix: int, task: int, warm: bool) -> Usage:
    text = "".join(segment.text for segment in work.segments)
    source = own_tokens(text, work.recipe.pair.source)
    if each.single:
        return Usage(input=source + calls * task, output=work.est_out)
    markers = _MARKER_TOKENS * len(work.segments)
    terms = int(work.est_out * _TERMS_SHARE)
    shown = prefix + task + _CONTEXT_TOKENS + source + markers
    cached = prefix if warm else 0
    if each.name == REFLOW.name:
        return Usage(
            input=prefix + task + work.est_out + markers, cached=cached, output=markers // 2
        )
    if each.role == "draft":
        return Usage(input=shown, cached=cached, output=work.est_out + markers + terms)
    output = _MARKER_TOKENS + int(work.est_out * _EDITS_SHARE)
    if each.name in CHUNK_EDITS:
        editing, pair = work.recipe.knobs.editing, work.recipe.pair
        output = work.est_out + markers if editing.mode == "rewrite" else output
        if editing.window != "neighbours":
            wide = replace(work, window=editing.window)
            around = "".join(segment.text for segment in (*wide.preceding, *wide.following))
            shown += own_tokens(around, pair.source) + output_tokens(around, pair)
    return Usage(input=shown + terms + work.est_out + markers, cached=cached, output=output)


def _seconds(model: Model, total: PassEstimate, concurrency: int) -> float:
    if model.provider == LOCAL:
        return total.output_tokens / tokens_per_second()
    if model.provider == REHEARSAL:
        return total.calls * _REHEARSAL_CALL_SECONDS
    one_by_one = total.calls * _HOSTED_WAIT_SECONDS + total.output_tokens / _HOSTED_TOKENS_A_SECOND
    return one_by_one / max(min(concurrency, total.calls), 1)
