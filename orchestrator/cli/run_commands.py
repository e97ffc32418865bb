"""The commands that take a run."""

from functools import partial
from typing import Annotated

import typer

from orchestrator.cli import parameters


def runs(json: parameters.Json = False) -> None:
    """List the runs, newest first."""
    from config.settings import Settings
    from orchestrator.books.run_status import all_statuses
    from orchestrator.cli import show_status
    from workers.store.plain_sql import reading

    with reading(Settings().database) as reader:
        show_status.runs(all_statuses(reader), json)


def status(run: parameters.Run, json: parameters.Json = False) -> None:
    """Show how a run stands, or why a submission was rejected."""
    from config.settings import Settings
    from orchestrator.cli import show_status
    from workers.store.plain_sql import reading
    from workers.store.run_summary import named_run

    with reading(Settings().database) as reader:
        if found := named_run(reader, run):
            return show_status.with_its_book(reader, found, json)
    return _task_status(run, json)


def _task_status(reference: str, as_json: bool) -> None:
    from orchestrator.books.submissions import await_submission
    from orchestrator.cli import show_status
    from workers.store.db import open_store
    from workers.store.runs import find_run

    store = open_store()
    submission = await_submission(store, reference)
    if submission and submission.run_id is None:
        return show_status.submission(submission, as_json)
    with store.reading() as session:
        return show_status.with_its_book(session, find_run(session, reference), as_json)


def pause(run: parameters.Run) -> None:
    """Send no more calls. Those in flight are finished and kept."""
    from orchestrator.scheduling import control
    from workers.store.db import open_store
    from workers.store.runs import find_run

    with open_store().writing() as session:
        found = find_run(session, run)
        control.pause(session, found)
    print(f"Run {found.id} is {found.state}. `wavebook resume {found.id}` goes on with it.")


def cancel(run: parameters.Run) -> None:
    """End a run, dropping the calls in flight. Accepted text is kept."""
    from orchestrator.scheduling import control
    from workers.calls.batch_sender import cancel_batches
    from workers.store.db import open_store
    from workers.store.runs import find_run

    store = open_store()
    with store.writing() as session:
        found = find_run(session, run)
        control.cancel(found)
    print(f"Run {found.id} is cancelled.", *cancel_batches(store, found.id), sep="\n")


def resume(
    context: typer.Context,
    run: parameters.Run,
    output: parameters.Output = None,
    budget: parameters.Budget = None,
    daily_budget: parameters.DailyBudget = None,
    call_budget: parameters.CallBudget = None,
    concurrency: parameters.Concurrency = None,
    signoff: parameters.Signoff = None,
    at: parameters.At = None,
    off_peak: parameters.OffPeak = None,
    batch: parameters.Batch = None,
    json: parameters.Json = False,
) -> int:
    """Go on with a run that has stopped."""
    from config.settings import Settings
    from orchestrator.cli.driver import Driver
    from orchestrator.planning.options import Controls
    from orchestrator.scheduling import control

    controls = Controls.parse(parameters.given(context, "run"))
    driver = Driver(Settings())
    return driver.finish(driver.restart(run, partial(control.resume, controls=controls)), json)


def rerun(
    context: typer.Context,
    run: parameters.Run,
    output: parameters.Output = None,
    model: parameters.Model = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: parameters.Budget = None,
    daily_budget: parameters.DailyBudget = None,
    call_budget: parameters.CallBudget = None,
    concurrency: parameters.Concurrency = None,
    json: parameters.Json = False,
) -> int:
    """Try again what failed: with the same bytes, or with another --model for the drafts."""
    from config.settings import Settings
    from orchestrator.cli.driver import Driver
    from orchestrator.planning.options import RerunOptions
    from orchestrator.scheduling import control

    options = RerunOptions.parse(parameters.given(context))
    driver = Driver(Settings())
    return driver.finish(driver.restart(run, partial(control.rerun, options=options)), json)


def export(
    run: parameters.Run, output: parameters.Output = None, bilingual: parameters.Bilingual = None
) -> int:
    """Write the book as it stands, with any gaps marked."""
    from pathlib import Path

    from orchestrator.books.export import export as write
    from orchestrator.cli import show_runs, show_status
    from orchestrator.cli.exit_statuses import WHOLE, WITH_GAPS
    from orchestrator.files.output import check_output
    from workers.store.db import open_store
    from workers.store.runs import find_run

    store = open_store()
    store.check()
    with store.reading() as session:
        found = find_run(session, run)
    # For this file only: the row is not stored.
    found.bilingual = found.bilingual if bilingual is None else bilingual
    path = output or found.output
    exported = write(store, found, check_output(Path(path)) if path else None)
    show_runs.exported(exported)
    with store.reading() as session:
        show_status.part_of_book(session, found)
    return WHOLE if exported.whole else WITH_GAPS


def report(
    run: parameters.Run,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="An .html or .json file.")
    ] = None,
    json: parameters.Json = False,
) -> None:
    """Write a page on the run's time, cost, edits, terms and flags."""
    from json import dumps
    from pathlib import Path

    from orchestrator.books.report import build_report, page
    from orchestrator.cli import show_runs, show_status
    from orchestrator.files.output import write_output
    from waves.formats.common.extensions import check_ending
    from workers.store.db import open_store
    from workers.store.runs import find_run

    check_ending(output or "", (".html", ".json"), (".htm",))
    store = open_store()
    with store.reading() as session:
        found = find_run(session, run)
        show_status.part_of_book(session, found)
    values = build_report(store, found)
    as_json = dumps(values, ensure_ascii=False)
    if output or not json:
        path = Path(output or f"wavebook-report-{found.id}.html").expanduser().resolve()
        text = as_json if path.suffix.lower() == ".json" else page(values)
        show_runs.written(path, write_output(store, path, text.encode()))
    if json:
        print(as_json)


COMMANDS = (runs, status, pause, resume, cancel, rerun, export, report)
