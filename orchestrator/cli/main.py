"""The `wavebook` script: its commands, and how errors become exit statuses."""

import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated

import typer

from orchestrator.cli import (
    backup_commands,
    book_commands,
    check_commands,
    chunk_commands,
    experiment_command,
    glossary_commands,
    names_command,
    run_commands,
    service_commands,
    setup_command,
    sheet_commands,
    translate_commands,
    when_command,
)
from orchestrator.cli.help_sections import SectionedGroup
from orchestrator.cli.tuning import tune_process

app = typer.Typer(
    cls=SectionedGroup, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)

for module in (
    setup_command,
    translate_commands,
    chunk_commands,
    run_commands,
    service_commands,
    backup_commands,
    names_command,
    check_commands,
    experiment_command,
    when_command,
):
    for command in module.COMMANDS:
        app.command()(command)
app.add_typer(book_commands.app, name="book")
app.add_typer(glossary_commands.app, name="glossary")
app.add_typer(sheet_commands.app, name="sheet")


@app.callback(invoke_without_command=True)
def wavebook(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Translate whole books with language models, in parallel, under a hard cost cap."""
    if version:
        from importlib import metadata

        print(metadata.version("wavebook"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


# A fork runs a second command line.
_command = cache(typer.main.get_command)


@contextmanager
def _blaming_damage() -> Iterator[None]:
    """A damaged value may be read without complaint, and break whatever uses it."""
    try:
        yield
    except (ValueError, LookupError, TypeError, zlib.error):
        from config.settings import Settings
        from workers.store.db import sqlite_path
        from workers.store.sqlite_file import check

        if (path := sqlite_path(Settings().database)) and path.exists():
            check(path)
        raise


def main() -> None:
    tune_process()
    # Titles and names are printed whatever the locale, and JSON is UTF-8 by definition.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with _blaming_damage():
            sys.exit(_command(app).main(prog_name="wavebook", standalone_mode=False))
    except typer.Abort:
        sys.exit(2)
    except Exception as error:
        from config.errors import InputError, WavebookError

        if not isinstance(error, WavebookError | typer.TyperException):
            raise
        message = getattr(error, "format_message", error.__str__)()
        print("wavebook:", *message.split(), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError | typer.TyperException) else 1)
