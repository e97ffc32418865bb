"""Korean names in Russian letters: 김도윤 is Ким Доюн."""

import regex

from waves.language.transcription.hangul import full_name, letters
from waves.language.transcription.tables import CAPITALISED, pairs

_INITIALS = pairs(
    "ㄱ:к ㄲ:кк ㄴ:н ㄷ:т ㄸ:тт ㄹ:р ㅁ:м ㅂ:п ㅃ:пп ㅅ:с ㅆ:сс ㅇ: ㅈ:ч ㅉ:чч ㅊ:чх ㅋ:кх ㅌ:тх "
    "ㅍ:пх ㅎ:х"
)
_VOWELS = pairs(
    "ㅏ:а ㅐ:э ㅑ:я ㅒ:йя ㅓ:о ㅔ:е ㅕ:ё ㅖ:е ㅗ:о ㅘ:ва ㅙ:вэ ㅚ:ве ㅛ:ё ㅜ:у ㅝ:во ㅞ:ве ㅟ:ви "
    "ㅠ:ю ㅡ:ы ㅢ:и ㅣ:и"
)
_FINALS = {" ": "", **pairs("ㄱ:к ㄴ:н ㄷ:т ㄹ:ль ㅁ:м ㅂ:п ㅇ:н")}
# Between voiced sounds.
_VOICED = pairs("ㄱ:г ㄷ:д ㅂ:б ㅈ:дж")
_BEFORE_A_VOWEL = pairs("ㄱ:г ㄷ:д ㅂ:б ㄹ:р ㅇ:нъ")
_BEFORE_A_NASAL = pairs("ㄱ:н ㄷ:н ㅂ:м")
# What a reader of the English spelling writes.
_ENGLISH = pairs("парк:пак чой:чхве йео:ё ео:о еу:ы оо:у ае:э ши:си")
_ENGLISH_SPELLING = regex.compile(rf"{'|'.join(_ENGLISH)}|нг(?![аеёиоуыэюяв])")


def spelt(name: str) -> str | None:
    """A full name. A given name alone is spelt as in that, which it does not show."""
    return full_name(name, "ru", word)


def word(syllables: str, before: str = "") -> str:
    """`before` is the surname's last syllable, which may voice the first letter."""
    parts = list(map(letters, syllables))
    written, last = "", letters(before)[2] if before else None
    for at, (initial, vowel, final) in enumerate(parts):
        voiced = last is not None and last in " ㄴㄹㅁㅇ"
        head = _VOICED[initial] if voiced and initial in _VOICED else _INITIALS[initial]
        if at and last == "ㄹ" and initial == "ㄹ":
            written, head = written.removesuffix("ь"), "л"
        following = parts[at + 1][0] if at + 1 < len(parts) else ""
        tails = {"ㅇ": _BEFORE_A_VOWEL, "ㄴ": _BEFORE_A_NASAL, "ㅁ": _BEFORE_A_NASAL}
        tail = tails.get(following, {}).get(final, _FINALS[final])
        written += head + ("э" if vowel == "ㅔ" and not head else _VOWELS[vowel]) + tail
        last = final
    return written


def from_english(target: str, source: str) -> str:
    """Сеоён becomes Соён, if the source is a Korean name. 레온 may well be Леон."""
    standard = spelt(source)

    def corrected(match: regex.Match[str]) -> str:
        mended = _ENGLISH_SPELLING.sub(lambda m: _ENGLISH.get(m[0], "н"), match[0].lower()).title()
        return mended if standard and mended in standard.split() else match[0]

    return CAPITALISED.sub(corrected, target)
