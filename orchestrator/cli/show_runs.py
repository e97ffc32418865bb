"""What the commands print about plans and runs."""

from collections.abc import Iterable
from pathlib import Path

from config.durations import duration
from config.knobs import LeaveOut
from config.money import show as money
from config.money import usd
from config.plurals import count
from orchestrator.books.export import Exported
from orchestrator.books.run_status import Status
from orchestrator.cli.printing import print_json, remark, table
from orchestrator.cli.show_status import standing
from orchestrator.planning.consent import advice
from orchestrator.planning.plan import Plan

_MOST_LEFT_OUT = 10


def _heading(plan: Plan) -> str:
    pair = plan.recipe.pair
    chapters = count(sum(not each.chapter.paratext for each in plan.chapters), "chapter")
    models = " and ".join(dict.fromkeys(map(str, (plan.recipe.draft, plan.recipe.editor))))
    return (
        f"{plan.book_name}: {pair.source.name} to {pair.target.name}, {chapters}, "
        f"{count(plan.chunks, 'chunk')}, with {models}"
    )


def plan(plan: Plan) -> None:
    estimate = plan.estimate
    remark(_heading(plan) if plan.chapters else f"{plan.book_name} has all of this already.")
    if estimate.calls:
        remark(
            f"{'Left to do' if plan.resumes else 'To do'}: about {count(estimate.calls, 'call')}, "
            f"{money(estimate.cost)}, {duration(estimate.seconds)}."
        )
    for line in (*_left_out(plan), *advice(plan)):
        remark(line)


def _left_out(plan: Plan) -> Iterable[str]:
    if lines := plan.left_out:
        ruled = " or by your rules" * (plan.recipe.knobs.leave_out != LeaveOut())
        yield f"Left out as a web site's{ruled} (--keep-line TEXT puts a line back):"
        yield from (f"  {len(line.chapters)}×  {line.text}" for line in lines[:_MOST_LEFT_OUT])
        if len(lines) > _MOST_LEFT_OUT:
            yield f"  and {len(lines) - _MOST_LEFT_OUT} more, which the run's report lists"


def _savings(plan: Plan) -> dict[str, int]:
    """Of --off-peak and --batch, where a model of the plan offers them."""
    profiles = [plan.recipe.draft.profile, plan.recipe.editor.profile]
    offered = {
        "off_peak": any(profile.peak for profile in profiles),
        "batch": any(profile.batch_percent for profile in profiles),
    }
    redo = plan.options.redo == "changed"
    return {
        name: abs(plan.estimate.cost - plan.estimate_with(redo, **{name: not chosen}).cost)
        for name, chosen in plan.schedule.items()
        if offered[name]
    }


def estimate(plan: Plan, as_json: bool) -> None:
    total, savings = plan.estimate, _savings(plan)
    if as_json:
        waves = [
            {
                "wave": each.wave,
                "pass": each.name,
                "calls": each.calls,
                "input_tokens": each.input_tokens,
                "output_tokens": each.output_tokens,
                "usd": usd(each.cost),
                "seconds": round(each.seconds),
            }
            for each in total.passes
        ]
        saved = {name: usd(amount) for name, amount in savings.items()}
        sums = {"calls": total.calls, "usd": usd(total.cost), "seconds": round(total.seconds)}
        print_json({"chunks": plan.chunks, **sums, "savings_usd": saved, "waves": waves})
    else:
        print(_heading(plan))
        rows = [
            (
                f"{e.wave} {e.name}",
                e.calls,
                f"{e.input_tokens:,}",
                f"{e.output_tokens:,}",
                money(e.cost),
                duration(e.seconds),
            )
            for e in total.passes
        ]
        last = ("total", total.calls, "", "", money(total.cost), duration(total.seconds))
        table([("wave", "calls", "tokens in", "tokens out", "price", "time"), *rows, last])
        for name, amount in savings.items():
            verb = "saves" if plan.schedule[name] else "would save"
            print(f"--{name.replace('_', '-')} {verb} about {money(amount)}.")
    if plan.undecided:
        cost = money(plan.estimate_with(redo=True).cost)
        remark(f"The settings differ from the last run's. With --redo changed: about {cost}.")
    for line in (*_left_out(plan), *advice(plan)):
        remark(line)


def written(path: Path, backup: Path | None, whole: bool = True) -> None:
    if backup:
        remark(f"The file that was there had other content. It is kept as {backup}")
    remark(f"Wrote {path}" + ("" if whole else ", marked as incomplete"))


def exported(exported: Exported) -> None:
    written(exported.path, exported.backup, exported.whole)


def outcome(status: Status, book: Exported | None, as_json: bool) -> None:
    for line in standing(status):
        remark(line)
    if status.notes or status.flags:
        found = f"{count(status.flags, 'flag')} and {count(len(status.notes), 'note')}"
        remark(f"`wavebook report {status.run.id}` has {found}.")
    if book:
        exported(book)
    if as_json:
        print_json(status.as_json())
