"""Counts the negations of a text, so that one which a translation lacks can be noticed."""

from typing import NamedTuple

from config.languages import Language, Pair
from config.lexicon import has_lexicon, lexicon
from waves.checks.cues import meanings
from waves.checks.pieces import pieces
from waves.checks.words import finder, folded, stems


class Negation(NamedTuple):
    # With enough around it to find it by.
    text: str
    # Of the word after it.
    stem: str


def negations(text: str, language: Language) -> list[Negation]:
    """The plain negations. Set phrases that deny nothing are left out."""
    words, text = lexicon(language.code), folded(text)
    negation = finder(words.negation, language)
    if not negation.search(text, concurrent=False):
        return []
    text = finder(words.idioms, language).sub("…", text, concurrent=False)
    return [_at(text, *each.span(), language) for each in negation.finditer(text, concurrent=False)]


def negatives(text: str, language: Language) -> int:
    """How many words could carry a negation: «не», but also «без», «забыл» and «молча»."""
    words = lexicon(language.code)
    either = finder(f"{words.negation}|{words.implied}", language)
    return len(either.findall(folded(text), concurrent=False))


def lost_negation(source: str, translation: str, pair: Pair) -> Negation | None:
    """A negation of the source, if the translation has nothing negative at all.

    A translator may say the same by an antonym, and 不 and ない are in many set phrases. So but
    for a sentence or two in a language with spaces, the denied word itself must be there.
    Questions are negative or not as each language likes.
    """
    if not has_lexicon(pair.target.code) or not negations(source, pair.source):
        return None
    if negatives(translation, pair.target):
        return None
    sentences, said = pieces(source), meanings(translation, pair.target)
    plain_case = len(sentences) <= 2 and pair.source.space
    for sentence in sentences:
        for negation in negations(sentence, pair.source) if set("?？").isdisjoint(sentence) else ():
            if plain_case or meanings(negation.text, pair.source) & said:
                return negation
    return None


def _at(text: str, start: int, end: int, language: Language) -> Negation:
    stem = "".join(stems(text[end : end + 30], language)[:1])
    if language.space:
        return Negation(" ".join(text[start : end + 30].split()[:2]).rstrip('.,;:!?…»”"'), stem)
    return Negation(text[max(start - 2, 0) : end + 3], stem)
