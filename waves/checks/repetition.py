"""Notices a model that has fallen into a loop."""

import re

import regex

from waves.language.scripts import SPACED_LETTER

_TOKEN = regex.compile(rf"(?V1){SPACED_LETTER}+|\p{{L}}")
_STUTTER_LENGTH = 15
_STUTTER = re.compile(rf"(.{{1,3}}?)\1{{{_STUTTER_LENGTH - 1}}}")
_DRAWN_OUT = re.compile(r"(\S{1,3}?)\1{3}")
_FEWEST_REPEATS, _LEAST_SHARE = 6, 0.25


def loop(source: str, translation: str) -> str | None:
    """What the translation says over and over, if its source does not."""
    words = translation.split()
    stutters = map(_STUTTER.search, [word for word in words if len(word) >= _STUTTER_LENGTH])
    if (stutter := next(filter(None, stutters), None)) and not _DRAWN_OUT.search(source):
        return stutter[0][:_STUTTER_LENGTH]
    if len(set(words)) > max(len(words) * 0.85, _FEWEST_REPEATS):
        # Most text stops here, which saves the time of the rest.
        return None
    repeats, share = _repeats(translation)
    if (
        len(repeats) >= _FEWEST_REPEATS
        and share >= _LEAST_SHARE
        and share > 3 * _repeats(source)[1]
    ):
        return " ".join(repeats[0])
    return None


def _repeats(text: str) -> tuple[list[tuple[str, str, str]], float]:
    """The runs of three words that have come before, and their share of all."""
    words = _TOKEN.findall(text.lower(), concurrent=False)
    seen: set[tuple[str, str, str]] = set()
    repeats = []
    for triple in zip(words, words[1:], words[2:], strict=False):
        if triple in seen:
            repeats.append(triple)
        seen.add(triple)
    return repeats, len(repeats) / max(len(words), 1)
