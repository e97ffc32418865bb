"""Finds a lexicon's words in a text."""

import re
from functools import cache

import regex

from config.languages import Language
from waves.language.folding import fold

# The module's own cache is small, and slow to ask.
pattern = cache(regex.compile)

_WORD = re.compile(r"[^\W_]+")
_STEM = 5


@cache
def finder(words: str, language: Language) -> regex.Pattern[str]:
    return pattern(rf"\m(?:{words})\M" if language.space else words)


def stems(text: str, language: Language) -> list[str]:
    """Words without their likely endings, or pairs of characters where there are no spaces."""
    words = _WORD.findall(fold(text))
    if language.space:
        return [
            word[:_STEM] if len(word) > _STEM else word[: max(len(word) - 1, 3)] for word in words
        ]
    return [word[at : at + 2] for word in words for at in range(max(len(word) - 1, 1))]


def quoted(text: str, most: int = 60) -> str:
    """The start of a text, to show where to look."""
    text = " ".join(text.split())
    return f"“{text[:most].rstrip()}…”" if len(text) > most else f"“{text}”"
