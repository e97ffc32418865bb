"""Stores a change to the glossary or the sheet, and has the text follow for a price shown first."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from orchestrator.planning.following import Following
    from workers.store.db import Session, Store
    from workers.store.tables import Run


class OwnText(NamedTuple):
    """A term that may have been renamed, and whether a person's own text is to follow."""

    source: str
    follows: bool


def amend(
    reference: str,
    change: Callable[["Session", "Run"], str],
    yes: bool | None = None,
    own: OwnText | None = None,
) -> int:
    """`yes` is None for a change that no text has to follow."""
    from functools import partial

    from config.money import usd
    from config.settings import Settings
    from orchestrator.books.reopening import TERMS_CHANGED, reopen
    from orchestrator.cli.asking import agrees
    from orchestrator.cli.driver import Driver
    from orchestrator.cli.exit_statuses import STOPPED, WHOLE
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
    if own:
        _own_text(driver.store, run, own)
    if run.state == RunState.SIGNOFF:
        remark(f"Still disputed: {left}." if left else f"Go on with `wavebook resume {run.id}`.")
    if yes is None:
        return WHOLE
    with driver.store.reading() as session:
        work = following(session, run)
    if not work.chapters:
        return WHOLE
    _show(work, own is None or not own.follows)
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


def _own_text(store: "Store", run: "Run", own: OwnText) -> None:
    from config.plurals import count
    from orchestrator.books.renames import own_paragraphs, respell_own_text
    from orchestrator.cli.printing import remark
    from workers.store.terms import load_terms

    with store.reading() as session:
        terms = load_terms(session, run.translation_id, source=own.source)
    if own.follows:
        done = respell_own_text(store, run, terms)
        remark(f"Respelt in {count(done, 'paragraph')} of your own text.")
    with store.reading() as session:
        left = sum(1 for _ in own_paragraphs(session, run, terms))
    if left:
        advice = (
            "Code is not sure of the form there, so it flags them for you."
            if own.follows
            else "Give this command again with --own-text to respell it there too."
        )
        remark(
            f"The old name stays in {count(left, 'paragraph')} that you corrected or imported. "
            + advice
        )


def _show(work: "Following", own_text_stays: bool) -> None:
    from config.money import show as money
    from config.plurals import count
    from orchestrator.cli.printing import remark

    remark(
        f"The text of {count(work.chapters, 'chapter')} must follow. Code mends what it can for "
        f"nothing; all that is left of the run takes up to {count(work.estimate.calls, 'call')}, "
        f"about {money(work.estimate.cost)}."
    )
    if work.corrected and own_text_stays:
        remark(
            f"Corrected or imported paragraphs, in {work.corrected} of them, stay as "
            "they are, with a flag where they disagree. `wavebook book replace` changes those."
        )
