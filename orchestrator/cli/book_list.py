"""`wavebook book list`."""

from typing import Annotated

import typer

from orchestrator.cli import parameters


def list_books(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A book's name.")] = None,
    to: parameters.Which = None,
    json: parameters.Json = False,
) -> None:
    """Show the books, or the chapters of one."""
    from orchestrator.books.shelf import open_book
    from orchestrator.cli import show_books
    from workers.store.db import open_store

    with open_store().reading() as session:
        if name is None:
            show_books.shelf(session, json)
        else:
            show_books.book(session, open_book(session, name, to), json)
