"""Compiles the patterns of the word lists."""

from functools import cache

import regex

from config.languages import Language

# The module's own cache is small, and slow to ask.
pattern = cache(regex.compile)
# What stands between two bars that are in no group or set.
_BRANCH = regex.compile(r"(?:(\\.|\[(?:\\.|[^]])*\]|\((?:(?1)|\|)*\)|[^|()]))+")
# These reach from one branch into the next.
_FLAG_OR_REFERENCE = regex.compile(r"\(\?[^:=!<]|\\[\dg]")


@cache
def finder(words: str, language: Language) -> regex.Pattern[str]:
    return pattern(rf"\m(?:{words})\M" if language.space else words)


@cache
def branches(words: str) -> list[regex.Pattern[str]]:
    """A text has one of them if it has the whole. Alone, a branch is found by a string that it
    must have, so all of them take a third of the whole's time."""
    parts = [match[0] for match in _BRANCH.finditer(words)]
    is_divisible = "|".join(parts) == words and not _FLAG_OR_REFERENCE.search(words)
    return list(map(pattern, parts if parts and is_divisible else [words]))
