"""Questions to the person at the terminal."""

import sys

import typer


def agrees(question: str, abort: bool = True) -> bool:
    """False also when there is nobody to ask. With `abort`, a no ends the command."""
    return bool(sys.stdin and sys.stdin.isatty()) and typer.confirm(question, abort=abort, err=True)
