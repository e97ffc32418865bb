"""Counts the negations of a text, so that one which a translation lacks can be noticed."""

from functools import cache
from typing import NamedTuple

import regex

from config.languages import Language, Pair
from config.words.negation import has_negation_words, negation_words
from waves.checks.shared_words import meanings
from waves.language.folding import fold
from waves.language.sentences import pieces
from waves.language.word_patterns import finder

_FEWEST_WORDS = 6


class Negation(NamedTuple):
    # With enough around it to find it by.
    text: str
    # What it denies: a word, or a few characters.
    word: str


def negations(text: str, language: Language) -> list[Negation]:
    """The plain negations. Set phrases that deny nothing are left out."""
    words, text = negation_words(language.code), fold(text)
    negation = finder(words.negation, language)
    if not negation.search(text, concurrent=False):
        return []
    text = finder(words.idioms, language).sub("…", text, concurrent=False)
    return [_at(text, *each.span(), language) for each in negation.finditer(text, concurrent=False)]


def negatives(text: str, language: Language) -> int:
    """How many words could carry a negation: «не», but also «без», «забыл» and «молча»."""
    return len(_negative(language).findall(fold(text), concurrent=False))


def lost_negation(source: str, translation: str, pair: Pair) -> Negation | None:
    """A negation of the source, if the translation has nothing negative at all.

    A translator may say the same by an antonym, and short phrases are often set ones. So the denied
    word itself must be there, unless the source is one plain sentence. Questions are negative or
    not as each language likes.
    """
    if not has_negation_words(pair.target.code):
        return None
    negative = _negative(pair.target).search(fold(translation), concurrent=False)
    if negative or not negations(source, pair.source):
        return None
    sentences, said = pieces(source), meanings(translation, pair.target)
    plain_case = len(sentences) == 1 and len(source.split()) >= _FEWEST_WORDS
    for sentence in sentences:
        for negation in negations(sentence, pair.source) if set("?？").isdisjoint(sentence) else ():
            if plain_case or meanings(negation.word, pair.source) & said:
                return negation
    return None


@cache
def _negative(language: Language) -> regex.Pattern[str]:
    words = negation_words(language.code)
    return finder(f"{words.negation}|{words.implied}", language)


def _at(text: str, start: int, end: int, language: Language) -> Negation:
    if language.space and negation_words(language.code).negation_last:
        word = "".join(text[max(start - 30, 0) : start].split()[-1:])
        return Negation(f"{word} {text[start:end]}".strip(), word)
    if language.space:
        word = "".join(text[end : end + 30].split()[:1]).rstrip('.,;:!?…»”"')
        return Negation(f"{text[start:end]} {word}".strip(), word)
    before, after = text[max(start - 3, 0) : start], text[end : end + 2]
    word = before if negation_words(language.code).negation_last else after
    return Negation(before + text[start:end] + after, word)
