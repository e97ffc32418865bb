"""`wavebook book import`."""

from pathlib import Path
from typing import Annotated

import typer

from config.errors import InputError
from orchestrator.cli import parameters

File = Annotated[
    str,
    typer.Argument(metavar="FILE", help="An edited export or an earlier translation, or a folder."),
]
Source = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The original, if FILE is an earlier translation of it."),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="In a conflict, take the edited text.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Store it, and agree to any price shown.")]


def import_text(
    context: typer.Context,
    name: parameters.Name,
    file: File,
    source: Source = None,
    to: parameters.To = None,
    from_: parameters.From = None,
    model: parameters.Model = None,
    editor_model: parameters.EditorModel = None,
    fallback_model: parameters.FallbackModel = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: parameters.Budget = None,
    daily_budget: parameters.DailyBudget = None,
    call_budget: parameters.CallBudget = None,
    concurrency: parameters.Concurrency = None,
    brief: parameters.Brief = None,
    glossary: parameters.Glossary = None,
    encoding: parameters.Encoding = None,
    chapter_pattern: parameters.ChapterPattern = None,
    keep_line: parameters.KeepLine = None,
    off_peak: parameters.OffPeak = None,
    batch: parameters.Batch = None,
    config: parameters.Config = None,
    overwrite: Overwrite = False,
    yes: Yes = False,
) -> int:
    """Take an edited export back or, with --source, take over an earlier translation."""
    given = parameters.given(context, "name", "file", "source", "overwrite")
    if source is not None:
        from orchestrator.cli.import_translation import import_translation

        return import_translation(name, file, source, given)
    from orchestrator.cli.import_edits import import_edits

    for option, value in given.items():
        if option not in ("to", "yes") and value not in (None, (), []):
            raise InputError(f"--{option.strip('_').replace('_', '-')} goes only with --source")
    return import_edits(name, Path(file), to, yes, overwrite)
