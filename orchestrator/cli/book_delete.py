"""`wavebook book delete`."""

from typing import Annotated

import typer

from orchestrator.cli import parameters

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Delete it without a question.")]


def delete(name: parameters.Name, yes: Yes = False) -> None:
    """Remove a book's text, in every language. Its spending still counts."""
    from config.errors import InputError
    from config.settings import Settings
    from orchestrator.books.deleting import check_deletable, delete_book
    from orchestrator.cli.asking import agrees
    from orchestrator.cli.printing import remark
    from workers.store.db import Store
    from workers.store.sqlite_file import copies_folder

    settings = Settings()
    store = Store(settings.database)
    check_deletable(store, name)
    what = f"{name!r} with all its translations, corrections, glossaries and sheets"
    if not (yes or agrees(f"Delete {what}?")):
        raise InputError(f"add --yes to delete {what}")
    compacted = delete_book(store, name, settings.home / "uploads")
    print(f"Deleted {name!r}. Its spending still counts towards the day's cap and the month.")
    automatic = f", such as those in {copies_folder(store.path)}," if store.path else ""
    print(f"Backups made before now{automatic} still hold it, and so do the files you exported.")
    if not compacted:
        remark("warning: the database could not be compacted, so its file may keep scraps of text")
