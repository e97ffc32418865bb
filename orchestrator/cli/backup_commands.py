"""`wavebook backup` and `wavebook restore`."""

from pathlib import Path
from typing import Annotated

import typer

Target = Annotated[
    Path | None,
    typer.Argument(metavar="[FILE]", help="A file or a folder. Default: the automatic copies."),
]
Source = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="Default: the newest automatic copy.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Replace the database without a question.")]


def backup(file: Target = None) -> None:
    """Copy all books and spending into one file. Runs may be at work."""
    from config.errors import InputError
    from workers.store.backups import back_up
    from workers.store.db import open_store
    from workers.store.sqlite_file import check_present

    path = _database_file("pg_dump")
    check_present(path)
    if not path.exists():
        raise InputError(f"there is no database at {path} yet, so there is nothing to copy")
    # While it is open, no restore can replace it.
    with open_store().reading():
        print(f"Wrote {back_up(path, file and file.expanduser())}")


def restore(file: Source = None, yes: Yes = False) -> None:
    """Go back to a copy. The present database is set aside, and its spending still counts."""
    import time

    from config.errors import InputError
    from orchestrator.cli.asking import agrees
    from workers.store import restoring
    from workers.store.backups import made_at

    def described(copy: Path) -> str:
        return (
            f"{copy}, made on {time.strftime('%Y-%m-%d at %H:%M', time.localtime(made_at(copy)))}"
        )

    def confirm(copy: Path) -> None:
        if not (
            yes or agrees(f"Set the present database aside, and go back to {described(copy)}?")
        ):
            raise InputError(
                f"add --yes to set the database aside and go back to {described(copy)}"
            )

    restored = restoring.restore(_database_file("pg_restore"), file and file.expanduser(), confirm)
    print(f"Restored {described(restored.copy)}.")
    if restored.set_aside:
        print(f"The database that was there is now {restored.set_aside}.")
    print("Repeat your commands since then, in their order: replies that were saved are free.")


def _database_file(postgres_tool: str) -> Path:
    from config.errors import InputError
    from config.settings import Settings
    from workers.store.db import sqlite_path

    if path := sqlite_path(Settings().database):
        return path
    raise InputError(f"the database is PostgreSQL: use its own {postgres_tool}")


COMMANDS = (backup, restore)
