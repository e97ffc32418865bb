"""Whether a piece of text is a word of its own, or only a part of a longer one."""

from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from config.words.suffixes import suffix_pattern, whole_words
from waves.language.scripts import HANGUL, SPACED_LETTER, has_hangul

# Katakana has no spaces, but a run of it is one word: メイ is not in メイン. Hangul does not run on
# into figures or other letters: 10골드, HP가.
_ONE_WORD = regex.compile(
    rf"(?V1)[{SPACED_LETTER}--[\p{{Hangul}}]]{{2}}|[\p{{Katakana}}ー]{{2}}|[{HANGUL}]{{2}}"
)
_HANGUL_WORD = regex.compile(f"[{HANGUL}]+")
# No name is longer, and a text with no spaces is one long word.
_LONGEST_STEM = 12


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] is whole words, suffixes aside: 도윤 in 도윤에게, not in 김도윤."""
    if start and _one_word(text[start - 1 : start + 1]):
        return False
    if not (end and _one_word(text[end - 1 : end + 1])):
        return True
    suffixed = _suffixes().match(text, end, concurrent=False) is not None
    return suffixed and text[start : end + 1] not in whole_words()


def is_buried(text: str, start: int, end: int) -> bool:
    """Whether it is surely a part of another word. Only of Korean are all the suffixes known: in
    another language, the rest of the word may be a plural or a case."""
    return has_hangul(text[start:end]) and not stands_alone(text, start, end)


def count_in(text: str, phrase: str) -> int:
    """How often the text has the phrase, other than buried."""
    if not has_hangul(phrase):
        return text.count(phrase)
    return sum(stands_alone(text, start, end) for start, end in spans_of(phrase, text))


def spans_of(phrase: str, text: str) -> Iterator[tuple[int, int]]:
    start = -1
    while (start := text.find(phrase, start + 1)) >= 0:
        yield start, start + len(phrase)


def hangul_stems(text: str) -> Iterator[str]:
    """Each Korean word, and all that it could be without its suffixes, the shortest first."""
    for word in _HANGUL_WORD.findall(text, concurrent=False):
        yield from _stems(word)


@lru_cache(maxsize=1 << 15)
def _stems(word: str) -> list[str]:
    sizes = range(1, min(len(word), _LONGEST_STEM) + 1)
    return [word[:size] for size in sizes if stands_alone(word, 0, size)]


@cache
def _suffixes() -> regex.Pattern[str]:
    return regex.compile(rf"(?:{suffix_pattern()})(?:\b|(?<=[{HANGUL}])(?![{HANGUL}]))")


@lru_cache(maxsize=1 << 14)
def _one_word(two_letters: str) -> bool:
    return _ONE_WORD.match(two_letters, concurrent=False) is not None
