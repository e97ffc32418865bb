"""Reads everyday_meanings.txt, which has a column for each language."""

from functools import cache
from importlib.resources import files


@cache
def vocabulary(code: str) -> list[list[str]]:
    """The language's entries for each everyday meaning, in the same order for every language."""
    lines = (files("config.words") / "everyday_meanings.txt").read_text("utf-8").splitlines()
    codes, *rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [row[codes.index(code)].split() for row in rows] if code in codes else []
