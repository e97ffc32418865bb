"""`wavebook book redo`."""

from typing import TYPE_CHECKING, Annotated

import typer

from orchestrator.cli import parameters

if TYPE_CHECKING:
    from orchestrator.planning.redo_plan import RedoPlan


def redo(
    context: typer.Context,
    name: parameters.Name,
    numbers: Annotated[
        str, typer.Option(metavar="N", help="The chapters, such as 300, 300-302 or 2:5.")
    ],
    paragraphs: Annotated[
        str | None, typer.Option(metavar="RANGE", help="Only these, such as 4-7. A heading is 1.")
    ] = None,
    model: parameters.Model = None,
    note: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Added to the brief, for this once.")
    ] = None,
    budget: Annotated[str | None, typer.Option(metavar="USD", help="The cap of this redo.")] = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    to: parameters.To = None,
    yes: parameters.Yes = False,
) -> int:
    """Translate chapters or paragraphs again. Your corrections stay."""
    from config.settings import Settings
    from orchestrator.cli.asking import agrees
    from orchestrator.cli.driver import Driver
    from orchestrator.cli.exit_statuses import WHOLE
    from orchestrator.cli.printing import remark
    from orchestrator.planning.redo_plan import RedoOptions, plan_redo
    from orchestrator.scheduling.redoing import start_redo, with_cap

    driver = Driver(Settings())
    with driver.store.reading() as session:
        plan = plan_redo(session, RedoOptions.parse(parameters.given(context)))
    _show(plan)
    if not (plan.resumes or plan.estimate.jobs):
        return WHOLE
    plan = with_cap(plan, agrees)
    status = driver.finish(driver.set_going(lambda session: start_redo(session, plan)), False)
    if status != WHOLE:
        remark("What the redo has not finished keeps its earlier text.")
    return status


def _show(plan: "RedoPlan") -> None:
    from config.durations import duration
    from config.money import show as money
    from config.plurals import count
    from orchestrator.cli.printing import remark

    parts, estimate = [part for part in plan.parts if part.keys], plan.estimate
    if parts:
        models = " and ".join(dict.fromkeys(map(str, (plan.redo.draft, plan.redo.editor))))
        remark(
            f"{'Left to redo of' if plan.resumes else 'To redo:'} "
            f"{count(sum(len(part.keys) for part in parts), 'paragraph')} in "
            f"{count(len(parts), 'chapter')}, with {models}: about "
            f"{count(estimate.calls, 'call')}, {money(estimate.cost)}, "
            f"{duration(estimate.seconds)}."
        )
    else:
        remark("There is nothing to redo.")
    if kept := sum(part.kept for part in plan.parts):
        remark(f"Kept as a person has them, and not paid for: {count(kept, 'paragraph')}.")
    if filled := sum(part.filled for part in parts):
        remark(f"Left empty by a person, and to be filled: {count(filled, 'paragraph')}.")
