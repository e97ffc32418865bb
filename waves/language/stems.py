"""What the forms of a word are likely to share, without a dictionary."""

import re
from functools import lru_cache

from config.languages import Language
from waves.language.folding import fold
from waves.language.russian.declension import without_ending
from waves.language.sounds import sound
from waves.language.word_edges import hangul_stems

_WORD = re.compile(r"[^\W_]+")
_STEM, _SYLLABLES = 5, 2


def stems(text: str, language: Language) -> list[str]:
    """Words without their likely endings, or pairs of characters where there are no spaces."""
    words = _WORD.findall(fold(text))
    if "Hang" in language.scripts:
        return [next(hangul_stems(word), word)[:_SYLLABLES] for word in words]
    if language.space:
        return [
            word[:_STEM] if len(word) > _STEM else word[: max(len(word) - 1, 3)] for word in words
        ]
    return [word[at : at + 2] for word in words for at in range(max(len(word) - 1, 1))]


@lru_cache(maxsize=16384)
def name_stem(word: str, language: Language) -> str:
    """Cut less, since names that begin alike are different people, and in any likely spelling."""
    return sound(without_ending(fold(word))) if language.code == "ru" else fold(word)
