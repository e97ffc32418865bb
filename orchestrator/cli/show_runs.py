"""What the commands print about plans and runs."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from config.durations import duration
from config.knobs import LeaveOut
from config.money import show as money
from config.money import usd
from config.plurals import count
from orchestrator.books.export import Exported
from orchestrator.books.run_status import Status
from orchestrator.cli.printing import print_json, remark, table
from orchestrator.planning.consent import advice
from orchestrator.planning.plan import Plan
from workers.store.tables import FINISHED, STOPPED, RunState, Submission

_MOST_LISTED = 20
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


def _standing(status: Status) -> Iterable[str]:
    run = status.run
    spent = money(run.spent) + (f" of {money(run.budget)}" if run.budget else "")
    state = f"{run.state} ({status.reason})" if status.reason else run.state
    yield f"Run {run.id}: {state}. {count(status.calls, 'call')}, {spent} spent."
    yield from _listed(status.failures)
    if run.state == RunState.SIGNOFF:
        yield f"See `wavebook glossary list {run.id}`, then `set` or `approve` what is disputed."
        yield f"`wavebook sheet list {run.id}` has the narrators, forms of address and refrains."
    if run.state in STOPPED:
        higher = ", adding a higher value of that option" * (run.state == RunState.CAPPED)
        yield f"Go on with `wavebook resume {run.id}`{higher}."
        if run.state == RunState.HALTED and status.failures:
            yield f"If the replies were at fault, `wavebook rerun {run.id}` asks for new ones."
        yield f"`wavebook export {run.id}` writes what there is so far."
    elif status.failures and run.state in FINISHED:
        yield f"`wavebook rerun {run.id}` tries those again."


def _listed(lines: Sequence[str]) -> Iterable[str]:
    yield from (f"  {line}" for line in lines[:_MOST_LISTED])
    if len(lines) > _MOST_LISTED:
        yield f"  and {len(lines) - _MOST_LISTED} more, which `wavebook status --json` lists"


def outcome(status: Status, book: Exported | None, as_json: bool) -> None:
    for line in _standing(status):
        remark(line)
    if status.notes or status.flags:
        found = f"{count(status.flags, 'flag')} and {count(len(status.notes), 'note')}"
        remark(f"`wavebook report {status.run.id}` has {found}.")
    if book:
        exported(book)
    if as_json:
        print_json(status.as_json())


def status(status: Status, as_json: bool) -> None:
    if as_json:
        return print_json(status.as_json())
    print(f"{status.book} to {status.recipe.pair.target.name}, with {status.recipe.draft}")
    table([(f"{each.wave} {each.name}", f"{each.ended}/{each.total}") for each in status.progress])
    print(*_standing(status), sep="\n")
    if status.notes:
        print("Accepted, but worth a look:", *_listed(status.notes), sep="\n")
    if status.run.output and status.run.state in FINISHED:
        print(f"Output: {status.run.output}")
    return None


def submission(submission: Submission, as_json: bool) -> None:
    state = "rejected" if submission.rejection else "submitted"
    if as_json:
        nothing = {"chunks": 0, "failed": 0, "calls": 0, "spent_usd": 0.0, "output": None}
        print_json(
            {"run": submission.id, "state": state, "reason": submission.rejection, **nothing}
        )
    else:
        print(f"Task {submission.id}: {state}. {submission.rejection or 'The book is being read.'}")


def runs(statuses: Sequence[Status], as_json: bool) -> None:
    if as_json:
        return print_json([status.as_json() for status in statuses])
    rows = [
        (
            each.run.id,
            datetime.fromtimestamp(each.run.created_at, UTC).strftime("%Y-%m-%d %H:%M"),
            each.book,
            each.recipe.target,
            each.recipe.draft,
            each.run.state,
            money(each.run.spent),
        )
        for each in statuses
    ]
    return table([("run", "started (UTC)", "book", "to", "model", "state", "spent"), *rows])
