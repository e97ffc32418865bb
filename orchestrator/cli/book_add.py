"""`wavebook book add`."""

from typing import Annotated

import typer

from orchestrator.cli import book_export, parameters

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Files, a folder, or - for standard input."),
]
Volume = Annotated[
    int | None,
    typer.Option(metavar="N", help="The volume that these chapters are in.", show_default=False),
]
SequelOf = Annotated[
    str | None,
    typer.Option(metavar="BOOK", help="Start from its glossary and sheet.", show_default=False),
]


def add(
    context: typer.Context,
    name: parameters.Name,
    files: Files,
    to: parameters.To = None,
    from_: parameters.From = None,
    output: parameters.Output = None,
    model: parameters.Model = None,
    editor_model: parameters.EditorModel = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: parameters.Budget = None,
    daily_budget: parameters.DailyBudget = None,
    call_budget: parameters.CallBudget = None,
    concurrency: parameters.Concurrency = None,
    chapters: parameters.Chapters = None,
    volume: Volume = None,
    sequel_of: SequelOf = None,
    brief: parameters.Brief = None,
    glossary: parameters.Glossary = None,
    redo: parameters.Redo = None,
    encoding: parameters.Encoding = None,
    chapter_pattern: parameters.ChapterPattern = None,
    keep_line: parameters.KeepLine = None,
    bilingual: parameters.Bilingual = None,
    fallback_model: parameters.FallbackModel = None,
    signoff: parameters.Signoff = None,
    at: parameters.At = None,
    off_peak: parameters.OffPeak = None,
    batch: parameters.Batch = None,
    config: parameters.Config = None,
    anyway: parameters.Anyway = False,
    yes: parameters.Yes = False,
    json: parameters.Json = False,
) -> int:
    """Store chapters and translate what is new. The book remembers its options."""
    from pathlib import Path

    from config.settings import Settings
    from orchestrator.cli.driver import Driver
    from orchestrator.cli.exit_statuses import STOPPED
    from orchestrator.files.output import check_output
    from orchestrator.planning.options import Addition
    from orchestrator.planning.remembered import with_remembered

    driver = Driver(Settings())
    with driver.store.reading() as session:
        given = with_remembered(session, name, parameters.given(context, "name", "files", "output"))
    options = Addition.parse({**given, "book": name, "path": files[0], "more": files[1:]})
    if output is None:
        return driver.add(options, json)
    for each in files:
        check_output(Path(output), None if each == "-" else Path(each))
    status = driver.add(options, json)
    return status if status == STOPPED else book_export.export(name, output, to=options.to)
