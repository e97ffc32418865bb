"""Folding takes away the differences that do not make another spelling."""

import unicodedata
from functools import cache, lru_cache


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Without capitals, the dots of ё and stress marks. The word lists are spelt so."""
    return text.lower().replace("ё", "е").replace("\u0301", "")


def fold_loosely(text: str) -> str:
    """Folded, and also without accents and with one kind of dash, for what a person typed in
    haste. Every position stays the text's own."""
    return "".join(map(_loose_letter, text))


@cache
def _loose_letter(letter: str) -> str:
    if unicodedata.category(letter) == "Pd" or letter == "−":
        return "-"
    bare = letter if letter in "йЙ№" else unicodedata.normalize("NFKD", letter)[0]
    return fold(bare) or letter


def unfolded(letter: str) -> list[str]:
    """The letters that fold as this one does, for a search that cannot fold what it searches."""
    alike = {letter, letter.lower(), letter.upper(), fold(letter), fold(letter).upper(), "ё", "Ё"}
    return sorted(each for each in alike if len(each) == 1 and fold(each) == fold(letter))
