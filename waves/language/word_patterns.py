"""Compiles the patterns of the word lists."""

from functools import cache

import regex

from config.languages import Language

# The module's own cache is small, and slow to ask.
pattern = cache(regex.compile)


@cache
def finder(words: str, language: Language) -> regex.Pattern[str]:
    return pattern(rf"\m(?:{words})\M" if language.space else words)
