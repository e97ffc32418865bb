"""Stores a change to the glossary or the sheet, and has the text follow for a price shown first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from orchestrator.planning.following import Following
    from workers.store.db import Session
    from workers.store.tables import Run


def amend(
    reference: str, change: Callable[["Session", "Run"], str], yes: bool | None = None
) -> int:
    """`yes` is None for a change that no text has to follow."""
    from functools import partial

    from config.money import usd
    from config.settings import Settings
    from orchestrator.books.reopening import TERMS_CHANGED, reopen
    from orchestrator.cli.driver import STOPPED, WHOLE, Driver, agrees
    from orchestrator.cli.printing import remark
    from orchestrator.planning.following import following
    from orchestrator.planning.options import Controls
    from orchestrator.scheduling import control
    from workers.store.runs import find_run, last_run
    from workers.store.tables import RunState
    from workers.store.terms import count_disputed

    driver = Driver(Settings())
    with driver.store.writing() as session:
        named = find_run(session, reference)
        said = change(session, last_run(session, named.translation_id) or named)
        if yes is not None:
            # An earlier change may have been left behind in a run that was cancelled.
            reopen(session, named.translation_id)
        run = last_run(session, named.translation_id) or named
        left = count_disputed(session, run.translation_id)
    remark(said)
    if run.state == RunState.SIGNOFF:
        remark(f"Still disputed: {left}." if left else f"Go on with `wavebook resume {run.id}`.")
    if yes is None:
        return WHOLE
    with driver.store.reading() as session:
        work = following(session, run)
    if not work.chapters:
        return WHOLE
    _show(work)
    go_on = f"`wavebook resume {run.id}{f' --budget {usd(work.cap):.2f}' if work.cap else ''}`"
    if run.reason != TERMS_CHANGED:
        if run.state != RunState.RUNNING:
            remark(f"The run has other work left too. All of it goes on with {go_on}.")
        return WHOLE
    if work.cap:
        remark(f"The run's cap may not cover that. If it stops, go on with {go_on}.")
    if work.estimate.cost and not (yes or agrees("Edit them now?", abort=False)):
        remark(f"When you are ready: {go_on}, or the next `wavebook book add`.")
        return STOPPED
    return driver.finish(
        driver.restart(run.id, partial(control.resume, controls=Controls())), False
    )


def _show(work: "Following") -> None:
    from config.money import show as money
    from config.plurals import count
    from orchestrator.cli.printing import remark

    remark(
        f"The text of {count(work.chapters, 'chapter')} must follow. Code mends what it can for "
        f"nothing; all that is left of the run takes up to {count(work.estimate.calls, 'call')}, "
        f"about {money(work.estimate.cost)}."
    )
    if work.corrected:
        remark(
            f"Corrected or imported paragraphs, in {work.corrected} of them, stay as "
            "they are, with a flag where they disagree. `wavebook book replace` changes those."
        )
