"""Tells a Chinese name in Russian letters from any other, since it declines in its own way."""

from collections.abc import Sequence

import regex

from waves.language.russian.dictionary import is_name
from waves.language.sounds import characters_of
from waves.language.transcription.palladius import (
    may_be_a_surname,
    palladius_syllables,
    sounds_chinese,
)

_HAN = regex.compile(r"\p{Han}+")
_VOWEL_RUN = regex.compile("[аеёиоуыэюя]+")


def is_chinese(names: Sequence[str], source: str) -> bool:
    """By its own folded words: 李凡 may be called Илья, and an English book may have a Ван Линь."""
    if len(names) > 1 and all(map(palladius_syllables, names)) and may_be_a_surname(names[0]):
        return True
    # A Japanese name in kanji has more syllables than characters.
    if not _HAN.fullmatch(source) or len(_VOWEL_RUN.findall(" ".join(names))) > len(source):
        return False
    return all(
        characters_of(name, source)
        or may_be_a_surname(name)
        or (sounds_chinese(name) and not is_name(name))
        for name in names
    )
