"""`wavebook book`: a serial as one book, whichever runs made it."""

import typer

from orchestrator.cli import (
    book_add,
    book_delete,
    book_export,
    book_import,
    book_list,
    book_redo,
    book_replace,
)

app = typer.Typer(
    help="Add chapters to a serial, and export or fix the whole of it.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

app.command("add")(book_add.add)
app.command("list")(book_list.list_books)
app.command("export")(book_export.export)
app.command("redo")(book_redo.redo)
app.command("delete")(book_delete.delete)
app.command("import")(book_import.import_text)
app.command("replace")(book_replace.replace)
