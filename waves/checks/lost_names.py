"""The names of a source: the bank's, or without a bank those that capitals show."""

import re
from collections.abc import Sequence
from functools import lru_cache

from config.languages import Pair
from config.words.people import not_names
from waves.checks.shared_words import meanings
from waves.glossary.bank import Term, found_among
from waves.language.folding import fold
from waves.language.sounds import consonants
from waves.language.word_patterns import pattern

# One capitalised word in the middle of a sentence. Several in a row, or one behind an article, are
# mostly a title, which is translated.
_LONE_NAME = re.compile(
    r"(?<=[a-z,] )(?<!\bthe )(?<!\ba )(?<!\bof )[A-Z][a-z]{2,}\b(?![ -][A-Z\d])"
)
_CAPITALISED = re.compile(r"(?<!\w)[A-ZÀ-ÞА-ЯЁ][^\W\d_]+")
_INSIDE_SENTENCE = re.compile(r"(?<=[\w,] )[«“\"]?([A-ZÀ-ÞА-ЯЁ][^\W\d_]+)")


def terms_in(source: str, terms: Sequence[Term]) -> Sequence[Term]:
    return _whole_words(source, tuple(term for term in terms if term.source in source))


@lru_cache(maxsize=1 << 13)
def _whole_words(source: str, terms: tuple[Term, ...]) -> Sequence[Term]:
    return found_among(terms, source)


def lost_names(source: str, translation: str, pair: Pair) -> list[str]:
    common = not_names(pair.source.code)
    if not common or not {"Latn", "Cyrl"}.issuperset(pair.target.scripts):
        return []
    names = [
        name
        for name in dict.fromkeys(_LONE_NAME.findall(source))
        if len(_heard(name)) > 1
        and not pattern(common).fullmatch(fold(name))
        and not meanings(name, pair.source)
    ]
    if not names:
        return []
    ours = {_heard(word)[:1] for word in _CAPITALISED.findall(source)}
    if any(_heard(word)[:1] not in ours for word in _INSIDE_SENTENCE.findall(translation)):
        # A name that answers to none of the source's may be this one, translated.
        return []
    theirs = {_heard(word) for word in _CAPITALISED.findall(translation)}
    return [name for name in names if not any(_alike(_heard(name), other) for other in theirs)]


def _heard(name: str) -> str:
    return consonants(name, roughly=True)


def _alike(name: str, other: str) -> bool:
    """Spelling hides letters that are not said, so two consonants in common are enough."""
    return len(set(name) & set(other)) >= min(2, len(set(name)) - 1) and bool(other)
