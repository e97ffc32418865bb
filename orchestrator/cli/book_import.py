"""`wavebook book import`."""

from pathlib import Path
from typing import Annotated

import typer

from orchestrator.cli import parameters


def import_text(
    name: parameters.Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An edited export, or its folder.")],
    to: parameters.Which = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="In a conflict, take the edited text.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Store it without a question.")] = False,
) -> int:
    """Take an edited export back, as your corrections."""
    from orchestrator.cli.import_edits import import_edits

    return import_edits(name, file, to, yes, overwrite)
