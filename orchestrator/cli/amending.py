"""Stores a change to the glossary or the sheet, and has the text follow for a price shown first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workers.store.db import Session
    from workers.store.tables import Run


def amend(
    reference: str, change: Callable[["Session", "Run"], str], yes: bool | None = None
) -> int:
    """`yes` is None for a change that no text has to follow."""
    from functools import partial

    from config.money import show as money
    from config.plurals import count
    from config.settings import Settings
    from orchestrator.books import glossary
    from orchestrator.cli.driver import STOPPED, WHOLE, Driver, agrees
    from orchestrator.cli.printing import remark
    from orchestrator.planning.amendments import price_of_changes
    from orchestrator.planning.options import Controls
    from orchestrator.scheduling import control
    from workers.store import stages
    from workers.store.runs import find_run, last_run
    from workers.store.tables import RunState
    from workers.store.terms import count_disputed

    driver = Driver(Settings())
    with driver.store.writing() as session:
        named = find_run(session, reference)
        run = last_run(session, named.translation_id) or named
        undone = stages.chapters_left(session, run)
        said = change(session, run)
        reopened = stages.chapters_left(session, run) - undone
        left = count_disputed(session, run.translation_id)
    remark(said)
    if run.state == RunState.SIGNOFF:
        remark(f"Still disputed: {left}." if left else f"Go on with `wavebook resume {run.id}`.")
    finishing = yes is not None and run.reason == glossary.TERMS_CHANGED
    if not (reopened or finishing):
        return WHOLE
    with driver.store.reading() as session:
        price = price_of_changes(session, run)
    chapters = count(undone + reopened if finishing else reopened, "chapter")
    remark(
        f"The text of {chapters} must follow. Code mends what it can for nothing; all that is left "
        f"of the run takes up to {count(price.calls, 'call')}, about {money(price.cost)}."
    )
    if not finishing:
        return WHOLE
    if price.cost and not (yes or agrees("Edit them now?", abort=False)):
        remark(f"When you are ready: `wavebook resume {run.id}`.")
        return STOPPED
    return driver.finish(
        driver.restart(run.id, partial(control.resume, controls=Controls())), False
    )
