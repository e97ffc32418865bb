"""Tells which Korean syllables a name in Russian or Latin letters stands for."""

from functools import lru_cache

from config.words.people import table
from waves.language.sounds import sound
from waves.language.transcription.hangul import split_full_name
from waves.language.transcription.kontsevich import word
from waves.language.transcription.romanization import revised_word
from waves.language.word_edges import hangul_stems


def transcribes(name: str, syllables: str) -> bool:
    """By either system, however the name is divided, and with a surname's customary spelling."""
    return sound(name, "ko") in _keys(syllables)


@lru_cache(maxsize=1 << 15)
def _keys(syllables: str) -> frozenset[str]:
    surname, given = split_full_name(syllables)
    spellings = {word(syllables), revised_word(syllables)}
    for code, spell in (("ru", word), ("en", revised_word)):
        for customary in table("ko", f"surnames_{code}").get(surname or given, ()):
            spellings.add(f"{customary} {spell(given)}" if surname else customary)
    return frozenset(sound(each, "ko") for each in spellings)


def part_of(name: str, source: str) -> str | None:
    """The surname or the given name in a term's source that one word transcribes."""
    parts = (part for stem in hangul_stems(source) for part in split_full_name(stem) if part)
    return next((part for part in parts if transcribes(name, part)), None)


def is_korean(names: list[str], source: str) -> bool:
    """Whether the words are a full name that begins with its surname."""
    surname, _ = split_full_name(source.partition(" ")[0])
    return len(names) > 1 and bool(surname) and transcribes(names[0], surname)
