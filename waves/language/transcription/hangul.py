"""The letters of Korean syllables, and the parts of a Korean name."""

from collections.abc import Callable

from config.words.people import listed, table
from waves.language.scripts import is_hangul

# In Unicode's order. A space is no final.
_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
# As they are said at the end of a syllable, where only seven can be.
_FINALS = " ㄱㄱㄱㄴㄴㄴㄷㄹㄱㅁㄹㄹㄹㅂㄹㅁㅂㅂㄷㄷㅇㄷㄷㄱㄷㅂㄷ"


def letters(syllable: str) -> tuple[str, str, str]:
    rest, final = divmod(ord(syllable) - ord("가"), len(_FINALS))
    initial, vowel = divmod(rest, len(_VOWELS))
    return _INITIALS[initial], _VOWELS[vowel], _FINALS[final]


def split_full_name(name: str) -> tuple[str, str]:
    """Its surname and its given name. Two syllables are mostly a given name, with no surname."""
    surname = name[:-2]
    full = surname in listed("ko", "surnames") and is_hangul(name)
    return (surname, name[-2:]) if full else ("", name)


def full_name(name: str, code: str, spell: Callable[[str, str], str]) -> str | None:
    """In the target language `code`. `spell` takes a word, and the syllable before it."""
    surname, given = split_full_name(name)
    if not surname:
        return None
    customary = table("ko", f"surnames_{code}").get(surname)
    first = customary[0] if customary else spell(surname, "")
    return f"{first} {spell(given, surname[-1])}".title()
