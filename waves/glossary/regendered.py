"""Where a translation has a term's own words in the other gender: «Старшая наставница»."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from config.languages import Language
from waves.glossary.bank import GENDERS, Term
from waves.glossary.term_forms import runs, words
from waves.language.russian.declension import nominatives
from waves.language.russian.other_gender import adjective_forms, beings, noun_forms, surname_forms
from waves.language.words import Token, WordForms, worded


class Regendered(NamedTuple):
    gender: str
    run: tuple[Token, ...]


class _Pattern(NamedTuple):
    gender: str
    # For each word, the forms that only this gender has.
    changed: tuple[frozenset[str], ...]
    # Which word is the noun for the being.
    head: int


def regendered(term: Term, text: str, language: Language) -> list[Regendered]:
    """Without a form that a person has renamed it from."""
    if language.code != "ru" or not (patterns := _patterns(term, language)):
        return []
    found, had = [], worded(text)
    for pattern in patterns:
        if all(map(had.vocabulary.isdisjoint, pattern.changed)):
            continue
        own = words(term, language)
        for start, first in enumerate(had.folded[: len(had.folded) - len(own) + 1]):
            if first in pattern.changed[0] or first in own[0].forms:
                run = had.run(start, len(own))
                if len(run) == len(own) and _fits(run, own, pattern):
                    found.append(Regendered(pattern.gender, run))
    return [each for each in found if not _is_former(each, term, language)]


def is_present(term: Term, text: str, language: Language) -> bool:
    """Whether the text has the term as it is, or in a gender that the bank does not deny."""
    return bool(runs(term, text, language)) or any(
        term.gender in (None, each.gender) for each in regendered(term, text, language)
    )


def _is_former(found: Regendered, term: Term, language: Language) -> bool:
    spellings = (
        words(Term(term.source, old, term.kind, found.gender), language) for old in term.former
    )
    return any(
        len(own) == len(found.run)
        and all(token.folded in word.forms for token, word in zip(found.run, own, strict=True))
        for own in spellings
    )


def _fits(run: Sequence[Token], own: Sequence[WordForms], pattern: _Pattern) -> bool:
    changed = False
    for at, (token, word) in enumerate(zip(run, own, strict=True)):
        if at and token.gap != word.token.gap:
            return False
        if word.name and token.text.islower():
            return False
        if token.folded in pattern.changed[at]:
            changed = True
        elif token.folded not in word.forms and not (
            changed and _follows(token, word, pattern.gender, at == pattern.head)
        ):
            return False
    return changed


def _follows(token: Token, word: WordForms, gender: str, is_head: bool) -> bool:
    """Whether it is what the word becomes once an earlier one has changed its gender."""
    if not is_head:
        # A man's name declines where a woman's does not: «с господином Линем».
        return word.name and word.token.folded in nominatives(token.folded)
    # A noun with no good feminine gives way to another: «Белая Целительница».
    alike = token.text.istitle() or not word.token.text.istitle()
    return alike and bool(beings(token.text.lower(), gender))


@lru_cache(maxsize=4096)
def _patterns(term: Term, language: Language) -> tuple[_Pattern, ...]:
    own = words(term, language)
    texts = [word.token.text.lower() for word in own]
    qualifying = [
        not word.name and word.gender is None and bool(adjective_forms(text, GENDERS[0]))
        for word, text in zip(own, texts, strict=True)
    ]
    head = qualifying.index(False) if False in qualifying else len(own) - 1
    # Mining cannot always tell that a name is a person's.
    unsure = term.kind == "term" and len(own) == 1 and term.target.istitle()
    alive = term.kind == "person" or term.gender or unsure
    if not own or not (alive or any(beings(texts[head], g) for g in GENDERS)):
        return ()
    patterns = (_Pattern(g, tuple(_changed(own, head, g)), head) for g in GENDERS)
    return tuple(pattern for pattern in patterns if any(pattern.changed))


def _changed(own: Sequence[WordForms], head: int, gender: str) -> Iterator[frozenset[str]]:
    """What follows the noun stays: «ученица императора»."""
    for at, word in enumerate(own):
        text = word.token.text.lower()
        forms = surname_forms(text, gender) if word.name or at > head else frozenset()
        # Alone, «Линь» is no fish. After an adjective, «Королева» is no surname.
        if at <= head and (not word.name or at > 0):
            forms |= adjective_forms(text, gender) | noun_forms(text, gender)
        yield forms - word.forms
