"""Deterministic nonsense in the target's script, at a realistic length, with recurring names."""

import zlib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from random import Random

import regex

from config.languages import Language, Pair
from waves.text.marks import MARK, marks, plain
from waves.text.scripts import has_words, script_run
from waves.text.sentences import sentences
from waves.text.sizes import expected_length

_SYLLABLES = {"Cyrl": ("бвгдзклмнпрст", "аеиоуы"), "Latn": ("bdfgklmnprstv", "aeiou")}
_HAN_PAIR = regex.compile(r"\p{Han}{2}")
_CAPITALISED = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}\b")
_DIGITS = regex.compile(r"[0-9]+")
_MOST_NAMES = 8
_VOCABULARY = 4000


def chance(*parts: str) -> int:
    """A number from 0 to 99 that depends only on the arguments."""
    return zlib.crc32("\0".join(parts).encode()) % 100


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
    return [word(str(number), language, 1 + number % 4) for number in range(_VOCABULARY)]


def spellings(name: str, language: Language) -> tuple[str, str]:
    """A name's usual form, and the one that it drifts to."""
    usual = word(name, language, 5).capitalize()
    return usual, usual + word(f"{name} drift", language, 1)


def pick_names(text: str) -> list[str]:
    """Words that recur in a passage. The same ones qualify in every passage."""
    pairs = [pair for pair in _HAN_PAIR.findall(text, overlapped=True) if chance(pair) < 20]
    counts = Counter(pairs + _CAPITALISED.findall(text))
    return [name for name, count in counts.most_common(_MOST_NAMES) if count > 1]


def translate(text: str, pair: Pair, names: Mapping[str, str]) -> str:
    if not has_words(plain(text)):
        return text
    if tags := marks(text):
        parts = [translate(part, pair, names) for part in MARK.split(text)]
        pieces = [each for both in zip(parts, [*tags, ""], strict=True) for each in both]
        return pair.target.space.join(filter(None, map(str.strip, pieces)))
    target = pair.target
    result = []
    for sentence in sentences(text, pair.source):
        chooser = Random(sentence)
        wanted = expected_length(sentence, pair) - 1
        words: list[str] = []
        mentioned = [form for name, form in names.items() for _ in range(sentence.count(name))]
        mentioned += _DIGITS.findall(sentence)
        length = 0
        while length < wanted or mentioned or not words:
            words.append(mentioned.pop() if mentioned else chooser.choice(_vocabulary(target)))
            length += len(words[-1]) + len(target.space)
        line = target.space.join(words)
        result.append(line[0].upper() + line[1:] + ("." if target.space else "。"))
    return target.space.join(result)
