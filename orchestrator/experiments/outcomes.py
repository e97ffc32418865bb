"""What an arm's finished run wrote, and what it would have cost alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from config.money import Usage
from config.recipe import Recipe
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.experiments.measures import Rate, checked
from orchestrator.experiments.verdicts import Contrast
from waves.book import paragraphs
from waves.checks.audit import DOUBLED, TERM
from waves.language.marks import plain
from waves.language.sentences import sentences
from waves.layout import GAP_MARK
from waves.passes.order import depending_on
from workers.store import run_jobs
from workers.store.chapters import current, load_cut, revisions, run_chapters
from workers.store.db import Session
from workers.store.flags import run_flags
from workers.store.run_calls import calls_made_or_reused
from workers.store.tables import CallState, Run


@dataclass
class Outcome:
    # By chapter: the translation of each paragraph of the source, and the text as it is set.
    aligned: dict[int, list[str]] = field(default_factory=dict)
    pages: dict[int, list[str]] = field(default_factory=dict)
    figures: dict[str, dict[int, Rate]] = field(default_factory=lambda: defaultdict(dict))
    gaps: int = 0
    accepted: int = 0
    compliance: float | None = None
    # By chapter, at list price with no cache: a later arm finds the cache warm.
    costs: dict[int, float] = field(default_factory=dict)
    # Of its calls, those that it was spared included: their number, tokens and bill.
    calls: Counter[str] = field(default_factory=Counter)

    @property
    def cost_per_accepted(self) -> float | None:
        return sum(self.costs.values()) / self.accepted if self.accepted else None


def read_outcome(session: Session, run: Run) -> Outcome:
    recipe, outcome = Recipe.model_validate(run.recipe), Outcome()
    pair, numbers = recipe.pair, {}
    flags = Counter((flag.position, flag.name) for flag in run_flags(session, run.id))
    # An editor who gives up costs little, and must not pass for a cheap one.
    failed = {job.position for job in run_jobs.failed(session, run.id)}
    for entry in run_chapters(session, run):
        number = numbers[entry.position] = entry.number
        chapter = load_cut(session, entry.cut_id)
        texts = current(revisions(session, run, chapter.key))
        gaps = sum(segment.key not in texts for segment in chapter.segments)
        outcome.gaps += gaps
        outcome.accepted += not gaps and entry.position not in failed

        sources = paragraphs(((s, plain(s.text)) for s in chapter.segments), pair.source.space)
        pieces = ((s, plain(texts.get(s.key, ""))) for s in chapter.segments)
        aligned = paragraphs(pieces, pair.target.space)
        outcome.aligned[number] = [text.strip() or GAP_MARK.format("…") for text in aligned]
        blocks = chapter_blocks(session, run, chapter)
        page = outcome.pages[number] = [plain(text) for block in blocks for text in block.target]

        rates = checked(sources, aligned, pair)
        faults, total = rates["faults"]
        rates["faults"] = Rate(faults + flags[entry.position, DOUBLED], total)
        rates["terms"] = Rate(flags[entry.position, TERM], total)
        rates["paragraphs"] = Rate(sum(len(sentences(t, pair.target)) for t in page), len(page))
        for name, rate in rates.items():
            outcome.figures[name][number] = rate
    _count_calls(session, run, recipe, numbers, outcome)

    tallies = run_jobs.tallies(session, run.id)
    tally = sum((tallies[name] for name in depending_on("editing.mode")), Counter[str]())
    outcome.compliance = tally["compliant"] / tally["answers"] if tally["answers"] else None
    return outcome


def beside(anchor: Outcome, arm: Outcome) -> Contrast:
    unit = anchor.cost_per_accepted

    def figures(outcome: Outcome) -> dict[str, Mapping[int, Rate]]:
        """A failed chapter is paid for by the accepted ones. The anchor's cost comes to 1."""
        share = outcome.accepted / len(outcome.costs)
        costs = {n: Rate(cost, unit * share) for n, cost in outcome.costs.items() if unit and share}
        return {**outcome.figures, "cost": costs}

    gaps = anchor.gaps, arm.gaps
    return Contrast(figures(anchor), figures(arm), gaps=gaps, compliance=arm.compliance)


def _count_calls(
    session: Session, run: Run, recipe: Recipe, numbers: Mapping[int, int], outcome: Outcome
) -> None:
    outcome.costs = dict.fromkeys(numbers.values(), 0)
    jobs = set()
    for call, job in calls_made_or_reused(session, run.translation_id):
        # A killed command is no fault of the arm's.
        if call.state == CallState.LOST:
            continue
        usage = Usage(**call.usage or {})
        drafter = (call.provider, call.model) == (recipe.draft.provider, recipe.draft.name)
        price = (recipe.draft if drafter else recipe.editor).price
        cost = price.cost(Usage(usage.input, output=usage.output)) if call.usage else call.cost
        chapters = list(outcome.costs) if job.position is None else [numbers[job.position]]
        for number in chapters:
            outcome.costs[number] += cost / len(chapters)
        outcome.calls.update(
            all=1,
            reused=call.job_id != job.id,
            retries=job.id in jobs,
            billed=call.cost,
            input=usage.input,
            cached=usage.cached,
            output=usage.output,
        )
        jobs.add(job.id)
