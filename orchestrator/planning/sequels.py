"""Finds the translation that a new volume starts from."""

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.books.shelf import open_book
from workers.store.db import Session


def predecessor(session: Session, name: str, recipe: Recipe) -> int:
    """The id of that book's translation between the same languages."""
    other = open_book(session, name, recipe.target)
    theirs, ours = other.recipe.pair.source, recipe.pair.source
    if theirs.code != ours.code:
        raise InputError(f"--sequel-of: {name!r} is in {theirs.name}, and this is in {ours.name}")
    if other.translation.rehearsal and not recipe.rehearsal:
        raise InputError(f"--sequel-of: {name!r} was only rehearsed, so its names are made up")
    return other.translation.id
