"""What the ledger and the jobs say of a run: time, money, and the fate of the edits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from config.money import Price, Usage, usd
from config.recipe import Recipe
from waves.passes.order import PASSES, depending_on
from workers.store.db import Session
from workers.store.run_calls import calls_of_run
from workers.store.run_jobs import tallies
from workers.store.tables import CallState, Run

_TIME_STEPS = 120
# The timeline leaves out whatever part of a pause is longer than this.
_LONGEST_PAUSE = 5.0
# Below this share of first answers that keep to the form of edits, rewriting serves better.
_LEAST_COMPLIANCE, _ENOUGH_ANSWERS = 0.9, 10


def describe(session: Session, run: Run, chapters: list[dict[str, Any]]) -> dict[str, Any]:
    """Also adds each chapter's cost to `chapters`, which are in the run's order."""
    calls = calls_of_run(session, run.id)
    by_chapter: Counter[int] = Counter()
    by_pass = defaultdict(list)
    for call in calls:
        by_chapter[call.position] += call.cost
        by_pass[call.pass_name].append(call)
    for position, chapter in enumerate(chapters):
        chapter["usd"] = usd(by_chapter[position])
    accepted = sum(
        chapter["accepted"] and chapter["number"] > 0 and position in by_chapter
        for position, chapter in enumerate(chapters)
    )
    waves = [_wave(name, by_pass[name]) for name in PASSES if name in by_pass]
    edits = _edits(session, run)
    return {
        "timeline": _timeline(calls),
        "waves": waves,
        "accepted_chapters": accepted,
        "usd_per_accepted_chapter": usd(run.spent // accepted) if accepted else None,
        "edits": edits,
        **_compliance(run, edits),
    }


def _wave(name: str, calls: Sequence[Any]) -> dict[str, Any]:
    """A job's first answered request is its own cost. Whatever else it sent was a retry."""
    firsts = {call.job_id: call for call in reversed(calls) if call.state == CallState.ANSWERED}
    cost = sum(call.cost for call in calls)
    usages = [(Usage(**call.usage), Price(**call.price)) for call in calls if call.usage]
    return {
        "wave": PASSES[name].wave,
        "pass": name,
        "calls": len(calls),
        "usd": usd(cost),
        "retries": len(calls) - len(firsts),
        "retries_usd": usd(cost - sum(call.cost for call in firsts.values())),
        "input_tokens": sum(usage.input for usage, _ in usages),
        "cached_tokens": sum(usage.cached for usage, _ in usages),
        "output_tokens": sum(usage.output for usage, _ in usages),
        "cache_saved_usd": usd(
            sum(
                price.cost(Usage(usage.input, output=usage.output)) - price.cost(usage)
                for usage, price in usages
            )
        ),
    }


def _timeline(calls: Sequence[Any]) -> dict[str, Any]:
    """For each pass, the mean number of calls in flight at each step of time."""
    spans = []
    skipped = reach = calls[0].started_at if calls else 0
    for call in calls:
        skipped += max(call.started_at - reach - _LONGEST_PAUSE, 0)
        end = call.ended_at or call.started_at
        reach = max(reach, end)
        spans.append((call.pass_name, call.started_at - skipped, end - skipped))
    step = (reach - skipped) / _TIME_STEPS or 1
    busy: dict[str, list[float]] = defaultdict(lambda: [0.0] * _TIME_STEPS)
    for name, start, end in spans:
        for index in range(int(start / step), min(int(end / step) + 1, _TIME_STEPS)):
            busy[name][index] += min(end / step, index + 1) - max(start / step, index)
    flights = {name: [round(mean, 2) for mean in busy[name]] for name in PASSES if name in busy}
    return {"seconds": round(reach - skipped, 1), "in_flight": flights}


def _edits(session: Session, run: Run) -> dict[str, dict[str, int]]:
    totals = tallies(session, run.id)
    return {name: dict(totals[name]) for name in PASSES if totals[name]}


def _compliance(run: Run, edits: dict[str, dict[str, int]]) -> dict[str, Any]:
    editor = str(Recipe.model_validate(run.recipe).editor)
    answers, compliant = (
        sum(t.get(n, 0) for t in edits.values()) for n in ("answers", "compliant")
    )
    share = compliant / answers if answers else None
    diffs = any("answers" in edits.get(name, ()) for name in depending_on("editing.mode"))
    poor = diffs and answers >= _ENOUGH_ANSWERS and compliant < answers * _LEAST_COMPLIANCE
    advice = (
        f"{editor} kept to the form of edits in only {compliant} of {answers} first answers. For "
        "this model, put `editing: {mode: rewrite}` in the --config file of the next run."
    )
    return {"compliance": {editor: share} if answers else {}, "advice": [advice] * poor}
