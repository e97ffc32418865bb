"""What a rename may leave behind: the old name, even where the source has only a pronoun, and the
new one in a wrong form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from config.languages import Language
from waves.glossary.bank import Bank, Term
from waves.glossary.term_forms import runs, words
from waves.glossary.term_usage import Run, Usage
from waves.language.folding import fold
from waves.language.marks import plain
from waves.language.russian.declension import case_of
from waves.language.russian.dictionary import is_name, parses
from waves.language.russian.prepositions import GOVERNED
from waves.language.words import Token

# «Ли» alone may be anybody, or a particle.
_SHORTEST_PART = 3


def _former_names(term: Term, bank: Bank, language: Language) -> list[Term]:
    """Its former spellings, and those of their words that no name has now: «Ли Фань», «Фань»."""
    return [
        old
        for old in _spellings(term, language)
        if old.target in term.former or not bank.spelt_with(old.target)
    ]


@lru_cache(maxsize=4096)
def _spellings(term: Term, language: Language) -> list[Term]:
    """A common word that it was once translated with may well mean something else."""
    found = []
    for old in (replace(term, target=spelling) for spelling in term.former):
        if not old.target.islower():
            names = (word.token.text for word in words(old, language) if word.name)
            found += [old.target, *(name for name in names if len(name) >= _SHORTEST_PART)]
    return [replace(term, target=spelling) for spelling in dict.fromkeys(found)]


def possible_leftovers(
    terms: Iterable[Term], texts: Iterable[tuple[str, str]], bank: Bank, language: Language
) -> dict[str, set[str]]:
    """By a text's key: the sources of the terms whose former names it has."""
    # A quick search rules most texts out. Only of Russian are all forms listed, hence the cut.
    starts = [
        (old, form[: max(len(form) - 1, 2)])
        for term in terms
        for old in _former_names(term, bank, language)
        for word in words(old, language)[-1:]
        for form in word.forms
    ]
    matcher = AhoCorasick([start for _, start in starts])
    found = defaultdict(set)
    for key, text in texts:
        matches = matcher.find_matches_as_indexes(fold(plain(text)), overlapping=True)
        for old in {starts[index][0] for index, _, _ in matches}:
            if runs(old, text, language):
                found[key].add(old.source)
    return found


def has_former_name(terms: Iterable[Term], text: str, bank: Bank, language: Language) -> bool:
    """In any form, and whether or not it is a common word, but not inside the present name."""
    for term in terms:
        now = {token for run in runs(term, text, language) for token in run}
        spellings = (replace(term, target=spelling) for spelling in term.former)
        for old in {*spellings, *_former_names(term, bank, language)}:
            if not all(map(now.issuperset, runs(old, text, language))):
                return True
    return False


def leftovers(term: Term, usage: Usage) -> Iterator[Run]:
    """Where the translation has a former name that is not somebody's present one."""
    seen: set[Token] = set()
    language = usage.pair.target
    for old in _former_names(term, usage.bank, language):
        for run in runs(old, usage.translation, language):
            named = any(not token.text.islower() for token in run)
            if named and seen.isdisjoint(run) and usage.is_free(run):
                seen.update(run)
                if not usage.is_form_of(term, run) and not usage.is_another(term, run):
                    yield run


def misdeclined(term: Term, usage: Usage) -> Iterator[Run]:
    """Where a person's new name is in a form that cannot be right: «к Илья», «Павела»."""
    language = usage.pair.target
    if language.code != "ru" or term.kind != "person":
        return
    own = words(term, language)
    for run in runs(term, usage.translation, language):
        before, _ = usage.neighbours(run)
        cases = GOVERNED.get(before.folded if before else "", ())
        slots = own[-1].slots[run[-1].folded]
        # With its gender unknown, a name that ends in a consonant may be a woman's.
        declines = term.gender or term.target[-1] in "ая"
        bare = cases and declines and slots and {*map(case_of, slots)}.isdisjoint((*cases, None))
        if bare or any(
            not word.slots[token.folded] and is_name(word.token.text) and not parses(token.folded)
            for token, word in zip(run, own, strict=True)
        ):
            yield run
