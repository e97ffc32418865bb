"""Deterministic nonsense in the target's script, at a realistic length, with recurring names."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from operator import add
from random import Random

import regex

from config.languages import Language, Pair
from waves.language.marks import MARK, marks, plain
from waves.language.scripts import has_words, script_run
from waves.language.sentences import pieces
from waves.language.sizes import expected_length

_SYLLABLES = {"Cyrl": ("бвгдзклмнпрст", "аеиоуы"), "Latn": ("bdfgklmnprstv", "aeiou")}
HAN, _HAN_PAIR = regex.compile(r"\p{Han}"), regex.compile(r"\p{Han}{2}")
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}{3,}\b")
_DIGITS = re.compile(r"[0-9]+")
_PAIR_PERCENT, _WORD_PERCENT = 5, 40
# The vocabulary has two to this power words.
_BITS = 12


def chance(*parts: str) -> int:
    """A number from 0 to 99 that depends only on the arguments."""
    return zlib.crc32(b"\0".join(map(_encoded, parts))) % 100


# One passage is asked about with each of its names.
_encoded = lru_cache(maxsize=8)(str.encode)


@cache
def _syllables(script: str) -> list[str]:
    if script in _SYLLABLES:
        consonants, vowels = _SYLLABLES[script]
        return [consonant + vowel for consonant in consonants for vowel in vowels]
    start = 0x4E00 if script == "Hani" else 0x370
    letters = "".join(script_run((script,)).findall("".join(map(chr, range(start, 0xD7A4)))))
    return [letter for letter in letters if letter.isprintable() and not letter.isupper()][:60]


def word(seed: str, language: Language, syllables: int) -> str:
    return "".join(Random(seed).choices(_syllables(language.scripts[0]), k=syllables))


@cache
def _vocabulary(language: Language) -> list[str]:
    chooser, syllables = Random(0), _syllables(language.scripts[0])
    return ["".join(chooser.choices(syllables, k=1 + n % 4)) for n in range(2**_BITS)]


@lru_cache(maxsize=2**16)
def spellings(name: str, language: Language) -> tuple[str, str]:
    """A name's usual form, and the one that it drifts to."""
    usual = word(name, language, 5).capitalize()
    return usual, usual + word(f"{name} drift", language, 1)


def gender(name: str) -> str:
    return "female" if chance(name, "gender") < 40 else "male"


def names_in(text: str) -> Counter[str]:
    """The words that pass for names. The same ones do in every passage."""
    pairs = _chosen(list(map(add, text, text[1:])) if HAN.search(text) else [], _PAIR_PERCENT)
    words = _chosen(_CAPITALISED.findall(text, concurrent=False), _WORD_PERCENT)
    return Counter([*filter(_HAN_PAIR.fullmatch, pairs), *words])


def _chosen(words: Sequence[str], percent: int) -> list[str]:
    sums = map(zlib.crc32, map(str.encode, words))
    return [word for word, checksum in zip(words, sums, strict=True) if checksum % 100 < percent]


def translate(text: str, pair: Pair, names: Mapping[str, str]) -> str:
    if not has_words(plain(text)):
        return text
    if tags := marks(text):
        parts = [translate(part, pair, names) for part in MARK.split(text)]
        mixed = [each for both in zip(parts, [*tags, ""], strict=True) for each in both]
        return pair.target.space.join(filter(None, map(str.strip, mixed)))
    target, space = pair.target, len(pair.target.space)
    present = [name for name in names if name in text]
    result, draw, vocabulary = [], Random(text).getrandbits, _vocabulary(target)
    # Speech and its attribution are a sentence each, or the checks would take them to be lost.
    for sentence in pieces(text):
        wanted = expected_length(sentence, pair) - 2
        words: list[str] = []
        for name in filter(sentence.__contains__, present):
            words += [names[name]] * sentence.count(name)
        words += _DIGITS.findall(sentence)
        words.reverse()
        length = sum(map(len, words)) + space * len(words)
        while length < wanted or not words:
            words.append(drawn := vocabulary[draw(_BITS)])
            length += len(drawn) + space
        line = target.space.join(words)
        result.append(line[0].upper() + line[1:] + ("." if target.space else "。"))
    return target.space.join(result)
