"""Chinese, Japanese and Korean names in Latin letters: pinyin, Hepburn, Revised Romanization."""

import regex

from waves.language.transcription import hangul
from waves.language.transcription.palladius import name_readings
from waves.language.transcription.tables import pairs

_INITIALS = pairs(
    "ㄱ:g ㄲ:kk ㄴ:n ㄷ:d ㄸ:tt ㄹ:r ㅁ:m ㅂ:b ㅃ:pp ㅅ:s ㅆ:ss ㅇ: ㅈ:j ㅉ:jj ㅊ:ch ㅋ:k ㅌ:t "
    "ㅍ:p ㅎ:h"
)
_VOWELS = pairs(
    "ㅏ:a ㅐ:ae ㅑ:ya ㅒ:yae ㅓ:eo ㅔ:e ㅕ:yeo ㅖ:ye ㅗ:o ㅘ:wa ㅙ:wae ㅚ:oe ㅛ:yo ㅜ:u ㅝ:wo "
    "ㅞ:we ㅟ:wi ㅠ:yu ㅡ:eu ㅢ:ui ㅣ:i"
)
_FINALS = {" ": "", **pairs("ㄱ:k ㄴ:n ㄷ:t ㄹ:l ㅁ:m ㅂ:p ㅇ:ng")}
_MORAE = regex.compile("(?:[bcdfghjkmnprstwyz]{0,3}[aeiouāēīōū]|n'?)++")
_KANA_WORDS = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]+")


def pinyin(name: str) -> str | None:
    """Without tones: 吕西安 is Lü Xi'an."""
    words, _ = name_readings(name)
    joined = (regex.sub(" (?=[aeo])", "'", " ".join(word)).replace(" ", "") for word in words)
    spelt = " ".join(map(str.capitalize, joined))
    return spelt.replace("v", "ü") if spelt and spelt.isascii() else None


def hepburn(name: str) -> str | None:
    """Of kana only, with long vowels unmarked: しょうた is Shota."""
    import jaconv

    words = regex.split(r"[\s・=＝]+", name.strip())
    if not all(map(_KANA_WORDS.fullmatch, words)):
        return None
    spelt = (jaconv.kana2alphabet(jaconv.kata2hira(word).replace("ー", "")) for word in words)
    return " ".join(regex.sub("(?<=o)[ou](?!e)|(?<=u)u", "", word).capitalize() for word in spelt)


def is_hepburn(name: str) -> bool:
    """Whether it is made of Japanese syllables, as Alice for アリス is not."""
    return all(map(_MORAE.fullmatch, name.lower().split()))


def revised(name: str) -> str | None:
    """A full name: 김도윤 is Kim Doyun."""
    return hangul.full_name(name, "en", revised_word)


def revised_word(syllables: str, before: str = "") -> str:
    """In a name, the system lets no syllable change its neighbour."""
    parts = map(hangul.letters, syllables)
    written = (_INITIALS[first] + _VOWELS[vowel] + _FINALS[last] for first, vowel, last in parts)
    return "".join(written).replace("lr", "ll")
