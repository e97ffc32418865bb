"""`wavebook glossary`: look at the bank, and change it."""

from typing import TYPE_CHECKING, Annotated

import typer

from orchestrator.cli import parameters
from orchestrator.cli.amending import OwnText, amend

if TYPE_CHECKING:
    from workers.store.db import Session
    from workers.store.tables import Run

app = typer.Typer(
    help="List, import, export, set or approve names and terms.", rich_markup_mode=None
)

Source = Annotated[str, typer.Argument(metavar="SOURCE", help="The term as the book has it.")]
File = Annotated[str, typer.Argument(metavar="FILE", help="A .csv, .json or .xlsx file.")]


@app.command("list")
def list_terms(
    run: parameters.Run,
    disputed: Annotated[bool, typer.Option("--disputed", help="Only disputed terms.")] = False,
    json: parameters.Json = False,
) -> None:
    """Show the terms: the disputed ones first, then the commonest."""
    from orchestrator.cli import show_glossary
    from workers.store.db import open_store
    from workers.store.runs import find_run
    from workers.store.terms import ranked_terms

    with open_store().reading() as session:
        rows = ranked_terms(session, find_run(session, run).translation_id, disputed)
    show_glossary.terms(rows, json)


@app.command("export")
def export_terms(run: parameters.Run, file: File) -> None:
    """Write the terms to a file that `import` and --glossary can read."""
    from pathlib import Path

    from orchestrator.cli import show_runs
    from orchestrator.files.output import write_output
    from waves.glossary.files import write_glossary
    from workers.store.db import open_store
    from workers.store.runs import find_run
    from workers.store.terms import entry, ranked_terms

    store, path = open_store(), Path(file).expanduser().resolve()
    with store.reading() as session:
        rows = ranked_terms(session, find_run(session, run).translation_id)
    data = write_glossary([entry(row) for row in rows], path.suffix.lower())
    show_runs.written(path, write_output(store, path, data))


@app.command("import")
def import_terms(
    run: parameters.Run,
    file: File,
    preview: Annotated[
        bool, typer.Option("--preview", help="Only show what would change.")
    ] = False,
    yes: parameters.Yes = False,
) -> int:
    """Take in the good rows of a glossary file. Its terms win, and count as approved."""
    from pathlib import Path

    from orchestrator.books import glossary
    from orchestrator.books.glossary_import import plan_import
    from orchestrator.cli import show_glossary
    from orchestrator.files.inputs import read_file
    from waves.glossary.files import MOST_GLOSSARY_BYTES
    from workers.store.db import open_store
    from workers.store.runs import find_run

    data, name = read_file(Path(file), MOST_GLOSSARY_BYTES), Path(file).name
    if preview:
        with open_store().reading() as session:
            show_glossary.import_preview(plan_import(session, find_run(session, run), data, name))
        return 0

    def change(session: "Session", found: "Run") -> str:
        planned = plan_import(session, found, data, name)
        glossary.amend(session, found, planned.changes)
        return "\n".join(planned.remarks())

    return amend(run, change, yes)


@app.command("set")
def set_term(
    run: parameters.Run,
    source: Source,
    target: Annotated[
        str | None, typer.Argument(metavar="[TARGET]", help="Its translation.")
    ] = None,
    gender: Annotated[str | None, typer.Option(metavar="male|female|unknown")] = None,
    kind: Annotated[str | None, typer.Option(metavar="person|place|group|object|term")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Shown to the model.")] = None,
    alias_of: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Another name of the same; itself to part.")
    ] = None,
    own_text: Annotated[
        bool, typer.Option("--own-text", help="Respell it in corrected and imported text too.")
    ] = False,
    yes: parameters.Yes = False,
) -> int:
    """Add or change a term. Finished text follows, once you have seen the price."""
    from orchestrator.books import glossary, undoing

    def change(session: "Session", found: "Run") -> str:
        glossary.set_term(session, found, source, target, gender=gender, kind=kind, note=note)
        if alias_of == source:
            undoing.split_off(session, found, source)
        elif alias_of:
            glossary.merge(session, found, source, alias_of)
        return f"{source} is set."

    return amend(run, change, yes, OwnText(source, own_text))


@app.command()
def approve(
    run: parameters.Run,
    sources: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every disputed term.")] = False,
) -> int:
    """Accept terms as they stand."""
    from config.errors import InputError
    from orchestrator.books import glossary

    if every == bool(sources):
        raise InputError("name the terms to approve, or give --all")
    return amend(
        run,
        lambda session, found: f"Approved: {glossary.approve(session, found, sources or None)}.",
    )


@app.command()
def remove(run: parameters.Run, source: Source) -> int:
    """Take out a word that is no term. Later drafts do not bring it back."""
    from orchestrator.books import glossary

    def change(session: "Session", found: "Run") -> str:
        glossary.ignore(session, found, source)
        return f"{source} is removed."

    return amend(run, change)
