"""The phonetic key of a name, in Cyrillic or Latin letters, in kana or in Chinese characters.

`sound` is the key. `consonants` and `likeness` are coarser views of it.
"""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, filterfalse, pairwise

import regex

from waves.language.transcription.polivanov import from_kana
from waves.language.transcription.systems import transcribe

# At this likeness, a word of a translation is taken for a transcription of one in its source.
TRANSCRIBED = 0.72


def _rewriting(rules: str) -> tuple[regex.Pattern[str], list[str]]:
    patterns, results = zip(*(rule.split(">") for rule in rules.split()), strict=True)
    return regex.compile("|".join(f"({pattern})" for pattern in patterns)), list(results)


# Roughly as an English reader says it. The first rule that fits is used.
_LATIN = _rewriting(
    r"sch>ш sh>ш tch>ч ch>ч zh>ж kh>х th>т ph>ф ck>к qu>кв \bkn>н \bwr>р igh>аи \Bgh> gh>г aw\b>о "
    r"ee>и oo>у c(?=[eiy])>с (?<=[aeiouy][^aeiouy\W]{1,2})e\b> a>а b>б c>к d>д e>е f>ф g>г h>х i>и "
    r"j>дж k>к l>л m>м n>н o>о p>п q>к r>р s>с t>т u>у v>в w>в x>кс y>и z>з"
)
_CYRILLIC = r"э>е й>и ы>и ё>е ю>иу я>иа [ьъ\W]>"
# By source language: what careless transcriptions of it, and those through English, confuse.
_LOOSE = {
    "zh": _rewriting(rf"н[ьъ]?г(?![аеиоуыэ])>н дж>чж дз>цз {_CYRILLIC}"),
    "ja": _rewriting(
        r"[шщ](?=[аоу])>си [шщ]>с ч(?=[аоу])>ти ч>т дж(?=[аоу])>зи д[жз]>з тс>ц л>р м(?=[бпм])>н "
        rf"(?<=[оё])у> ё>ио {_CYRILLIC}"
    ),
    # Voicing and aspiration depend on a letter's place, and on the system.
    "ko": _rewriting(
        r"н[гъ]>н д?ж>ч чх>ч кх>к тх>т пх>п г>к д>т б>п ш>с л>р "
        rf"ае>е ео>о еу>и ё>ио ву>у {_CYRILLIC}"
    ),
    "": _rewriting(_CYRILLIC),
}
_DOUBLED = re.compile(r"(.)(?=\1)")
_LATIN_LETTER, _ACCENT = regex.compile(r"\p{Latin}"), regex.compile(r"\p{M}")
_KATAKANA = re.compile("[ァ-ヺー]+")
_VOWELS = "аеиоу"
# The cheapest change of a letter.
_OTHER_VOWEL = 0.4
_ROUNDING = 1e-9
_AKIN = ("кчхг", "сзшцчщ", "тфс", "гж", "ву", "тд")
# Consonants that stand in for each other: between spellings, and in a name that may also have gone
# through Japanese or been heard by ear.
_ALIKE = "г|дж|ж с|тс|дз|[зцчшщ] б в д к л м н п р т ф"
_ROUGHLY_ALIKE = "п|[бфв] с|дж|дз|тс|[зцшщжч] т|д к|г р|л н|м"


def _rewrite(rules: tuple[regex.Pattern[str], list[str]], text: str) -> str:
    pattern, results = rules
    return pattern.sub(lambda match: results[(match.lastindex or 1) - 1], text, concurrent=False)


@lru_cache(maxsize=32768)
def sound(name: str, source_code: str = "") -> str:
    """A key that «Ли Фань», «Ли Фан» and «Лифань» share, as do «маггл» and «магл»."""
    name = _KATAKANA.sub(lambda run: from_kana(run[0]) or run[0], name.lower())
    if _LATIN_LETTER.search(name, concurrent=False):
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", name), concurrent=False)
        name = _rewrite(_LATIN, bare)
    spelt = _rewrite(_LOOSE.get(source_code, _LOOSE[""]), name)
    return _DOUBLED.sub("", spelt)


@lru_cache(maxsize=50_000)
def consonants(name: str, roughly: bool = False) -> str:
    """What survives a change of script: the same for Steve and Стив, and roughly the same for
    Cohren, Корен and コーレン."""
    # W becomes a vowel as often as not. チ is mostly a foreign "ch", whatever Polivanov writes.
    key = sound(name.lower().replace("w", "").replace("チ", "シ"))
    pattern, letters = _classes(_ROUGHLY_ALIKE if roughly else _ALIKE)
    return _DOUBLED.sub(
        "", "".join(letters[match.lastindex or 0] for match in pattern.finditer(key))
    )


@cache
def _classes(table: str) -> tuple[re.Pattern[str], str]:
    """A pattern with a group for each class, and by a group's number, the letter that names it."""
    classes = table.split()
    pattern = re.compile("|".join(f"({each})" for each in classes))
    return pattern, " " + "".join(each[0] for each in classes)


@lru_cache(maxsize=32768)
def likeness(one: str, other: str) -> float:
    """From 0 to 1: an edit distance in which vowels and kindred consonants count for little."""
    a, b = sound(one), sound(other)
    longer = max(len(a), len(b))
    if 2 * min(len(a), len(b)) <= longer:
        return 0.0
    if a == b:
        return 1.0
    weights = list(map(_weight, b))
    row = list(accumulate(weights, initial=0.0))
    for x in a:
        own, akin = _weight(x), _near_letters(x)
        above, left = row, row[0] + own
        row = [left]
        for (corner, upper), y, weight in zip(pairwise(above), b, weights, strict=True):
            left += weight
            if upper + own < left:
                left = upper + own
            if (swapped := corner + akin.get(y, 1.0)) < left:
                left = swapped
            row.append(left)
    return 1 - row[-1] / longer


def likeness_from(least: float, one: str, other: str) -> float:
    """The likeness, or 0 if it is below `least`. Their letters alone rule out most pairs."""
    a, b = sound(one), sound(other)
    spare = (1 - least) * max(len(a), len(b)) + _ROUNDING
    if _unmatched(a, b) > spare or _unmatched(b, a) > spare:
        return 0.0
    score = likeness(one, other)
    return score if score >= least else 0.0


def _unmatched(key: str, other: str) -> float:
    """The least that the letters which the other key lacks can add to the distance."""
    cost = 0.0
    for letter in filterfalse(other.__contains__, key):
        is_alone = _weight(letter) == 1 and _near_letters(letter).keys().isdisjoint(other)
        cost += 1.0 if is_alone else _OTHER_VOWEL
    return cost


def _weight(letter: str) -> float:
    return 0.5 if letter in _VOWELS or letter in "хв" else 1.0


@lru_cache(maxsize=4096)
def _near_letters(letter: str) -> dict[str, float]:
    """Those that differ from it by less than 1, and by how much."""
    akin = {other: 0.5 for group in _AKIN if letter in group for other in group}
    return akin | dict.fromkeys(_VOWELS if letter in _VOWELS else "", _OTHER_VOWEL) | {letter: 0.0}


def characters_of(name: str, chinese: str) -> str | None:
    """The characters of a Chinese text that a name transcribes, if it has them."""
    latin = _LATIN_LETTER.match(name, concurrent=False) is not None
    key = _letters(name) if latin else sound(name, "zh")
    syllables, reading = _read(chinese, latin)
    if key not in reading:
        return None
    for start in [n for n, syllable in enumerate(syllables) if key.startswith(syllable)]:
        spoken = ""
        for end, syllable in enumerate(syllables[start : start + len(key)], start + 1):
            # A key has no doubled letters.
            spoken += syllable.removeprefix(spoken[-1:])
            if spoken == key:
                return chinese[start:end]
            if not key.startswith(spoken):
                break
    return None


@lru_cache(maxsize=64)
def _read(chinese: str, latin: bool) -> tuple[list[str], str]:
    """The key of each character, and of the whole text."""
    syllables = list(map(_pinyin if latin else _syllable, chinese))
    return syllables, _DOUBLED.sub("", "".join(syllables))


def _letters(pinyin: str) -> str:
    spelt = pinyin.lower().replace("ü", "u").replace("v", "u")
    return _DOUBLED.sub("", "".join(filter(str.isalpha, spelt)))


@cache
def _pinyin(character: str) -> str:
    return _letters(transcribe(character, "pinyin") or "") or "?"


@cache
def _syllable(character: str) -> str:
    return sound(transcribe(character, "palladius") or "", "zh") or "?"
