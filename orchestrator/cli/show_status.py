"""What the commands print about how a run stands."""

import shlex
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from config.money import show as money
from config.plurals import count
from orchestrator.books import run_status
from orchestrator.books.run_status import Status
from orchestrator.cli.printing import print_json, remark, table
from workers.store import run_summary
from workers.store.plain_sql import Reader, reader_of
from workers.store.run_summary import RunRow
from workers.store.states import FINISHED, STOPPED, RunState

if TYPE_CHECKING:
    from workers.store.db import Session
    from workers.store.tables import Run, Submission

_MOST_LISTED = 20


def standing(status: Status) -> Iterable[str]:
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


def status(status: Status, as_json: bool) -> None:
    if as_json:
        return print_json(status.as_json())
    print(f"{status.book} to {status.recipe.pair.target.name}, with {status.recipe.draft}")
    table([(f"{each.wave} {each.name}", f"{each.ended}/{each.total}") for each in status.progress])
    print(*standing(status), sep="\n")
    if status.notes:
        print("Accepted, but worth a look:", *_listed(status.notes), sep="\n")
    if status.run.output and status.run.state in FINISHED:
        print(f"Output: {status.run.output}")
    return None


def submission(submission: "Submission", as_json: bool) -> None:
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


def with_its_book(source: "Session | Reader", run: "Run | RunRow", as_json: bool) -> None:
    """The run's status, and what the book has besides."""
    reader = reader_of(source)
    status(run_status.status(reader, run), as_json)
    remind_of_gaps(reader, run.translation_id)
    part_of_book(reader, run)


def remind_of_gaps(source: "Session | Reader", translation_id: int) -> None:
    reader = reader_of(source)
    if run_summary.has_earlier_gaps(reader, translation_id):
        from orchestrator.books.shelf import earlier_gaps
        from workers.store.runs import last_run

        last = last_run(reader.session(), translation_id)
        if last and (advice := earlier_gaps(reader.session(), last)):
            remark(advice)


def part_of_book(source: "Session | Reader", run: "Run | RunRow") -> None:
    """Says so if the book has chapters that the run lacks."""
    reader = reader_of(source)
    own, story = run_summary.story_covered(reader, run_summary.as_row(run))
    if own == story:
        return
    book, language, languages = run_summary.languages(reader, run.translation_id)
    which = f" --to {language}" * (languages > 1)
    remark(
        f"This run covers {own:,} of the book's {count(story, 'chapter')}. "
        f"`wavebook book export {shlex.quote(book)}{which} -o FILE` writes them all."
    )
