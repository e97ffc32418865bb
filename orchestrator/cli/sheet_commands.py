"""`wavebook sheet`: look at the story sheet, and change it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from orchestrator.cli import parameters
from orchestrator.cli.amending import amend

if TYPE_CHECKING:
    from orchestrator.books.sheet import SheetDesk

app = typer.Typer(
    help="List, import, export or change narrators, genders, forms of address and refrains.",
    rich_markup_mode=None,
)

Kind = Annotated[
    str,
    typer.Argument(
        metavar="KIND", help="narrator, gender, alias, address, refrain, style or note."
    ),
]
Subject = Annotated[
    str, typer.Argument(metavar="SUBJECT", help="A name or a refrain, as the book has it.")
]
Listener = Annotated[str, typer.Option(metavar="NAME", help="Whom the subject addresses.")]
Since = Annotated[
    str, typer.Option("--since", metavar="CHAPTER[:PARAGRAPH]", help="Where it begins to hold.")
]
File = Annotated[str, typer.Argument(metavar="FILE", help="A YAML file.")]


@app.command("list")
def list_facts(run: parameters.Run, json: parameters.Json = False) -> None:
    """Show the facts, each with the place from which it holds and its quotation."""
    from orchestrator.cli import show_sheet
    from workers.store.db import open_store
    from workers.store.runs import find_run

    with open_store().reading() as session:
        show_sheet.facts(session, find_run(session, run), json)


@app.command("export")
def export_facts(run: parameters.Run, file: File) -> None:
    """Write the facts to a file that `import` can read."""
    from pathlib import Path

    from orchestrator.books.sheet import SheetDesk
    from orchestrator.cli import show_runs
    from orchestrator.files.output import write_output
    from waves.formats.common.extensions import check_ending
    from waves.sheet.sheet_file import write_rows
    from workers.store.db import open_store
    from workers.store.runs import find_run

    check_ending(file, (".yaml", ".yml"))
    store, path = open_store(), Path(file).expanduser().resolve()
    with store.reading() as session:
        rows = SheetDesk(session, find_run(session, run)).rows.all()
    show_runs.written(path, write_output(store, path, write_rows(rows)))


@app.command("import")
def import_facts(run: parameters.Run, file: File, yes: parameters.Yes = False) -> int:
    """Take in a file. What it says of a subject replaces what the sheet says of it."""
    from pathlib import Path

    from orchestrator.files.inputs import read_file
    from waves.sheet.sheet_file import MOST_SHEET_BYTES, read_rows

    path = Path(file)
    rows = read_rows(read_file(path, MOST_SHEET_BYTES), path.name)
    return _change(run, lambda desk: desk.take_in(rows, path.name), yes)


@app.command("set")
def set_fact(
    run: parameters.Run,
    kind: Kind,
    subject: Subject,
    value: Annotated[
        str, typer.Argument(metavar="[VALUE]", help="A gender, a form of address or a wording.")
    ] = "",
    listener: Listener = "",
    since: Since = "",
    yes: parameters.Yes = False,
) -> int:
    """Add or change a fact. Finished text follows, once you have seen the price."""
    row = {"kind": kind, "subject": subject, "listener": listener, "value": value, "from": since}
    return _change(run, lambda desk: desk.set(row), yes)


@app.command()
def remove(
    run: parameters.Run,
    kind: Kind,
    subject: Subject,
    listener: Listener = "",
    since: Since = "",
    yes: parameters.Yes = False,
) -> int:
    """Take out the facts of a kind about a subject, or with --since just one of them."""
    row = {"kind": kind, "subject": subject, "listener": listener, "from": since}
    return _change(run, lambda desk: desk.remove(row), yes)


@app.command()
def approve(
    run: parameters.Run,
    subjects: Annotated[list[str] | None, typer.Argument(metavar="[SUBJECT]...")] = None,
    no: Annotated[bool, typer.Option("--no", help="Drop the proposals instead.")] = False,
    yes: parameters.Yes = False,
) -> int:
    """Accept what new chapters have shown about finished ones: all of it, or of some subjects."""
    return _change(run, lambda desk: (desk.decline if no else desk.approve)(subjects or ()), yes)


def _change(run: str, change: Callable[["SheetDesk"], int], yes: bool) -> int:
    from orchestrator.books.sheet import SheetDesk

    return amend(
        run, lambda session, found: f"Facts changed: {change(SheetDesk(session, found))}.", yes
    )
