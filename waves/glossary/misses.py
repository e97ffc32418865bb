"""Checks each mention of a term against the translation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from config.languages import Pair
from config.words.people import listed, table
from waves.glossary.bank import APPROVED, Bank, Term
from waves.glossary.term_forms import occurrences, words
from waves.glossary.term_usage import Usage, usage_in
from waves.language.marks import plain
from waves.language.russian.declension import nominatives
from waves.language.sounds import likeness
from waves.language.words import Token, tokens, worded

# A stranger this much like a word of the target is worth a model's look.
_SUSPECT = 0.6
_MOST_SUSPECTS = 4
_NEXT_WORD = regex.compile(r" (\w+)")
_SENTENCE_START = regex.compile(r"(?r)(^|[.!?“\"‘])\s*")


@dataclass(frozen=True)
class Miss:
    term: Term
    # How often the source mentions it, and how often the translation has the bank's form.
    mentions: int
    kept: int
    # Words of the translation that may stand in its place.
    found: tuple[str, ...] = ()

    def __str__(self) -> str:
        line = f"{self.term.source} should be “{self.term.target}”"
        if self.kept:
            line += f", as it is {self.kept} of {self.mentions} times"
        return f"{line}; the translation has “{'”, “'.join(self.found)}”" if self.found else line


def misses(
    source: str, translation: str, bank: Bank, pair: Pair, *, lenient: bool = True
) -> list[Miss]:
    """The terms that are not in the bank's form. Leniently, only those worth a paid repair;
    the report lists the others too."""
    usage = usage_in(source, translation, bank, pair)
    found = []
    for term, mentions in usage.wanted.items():
        if usage.lacking(term) <= 0:
            continue
        kept, suspects = usage.count(term), list(_suspects(term, usage))
        if not suspects:
            if kept or _is_no_miss(term, usage) or (lenient and _is_excused(term, usage)):
                continue
            suspects = _unexplained(usage)
        found.append(Miss(term, mentions, kept, tuple(dict.fromkeys(suspects))[:_MOST_SUSPECTS]))
    return found


def _suspects(term: Term, usage: Usage) -> Iterator[str]:
    """Known rivals, names that sound like it, and its own name with a wrong half: «Ли Фэн»."""
    text = usage.translation
    parts = words(term, usage.pair.target)
    names = [word.token.text for word in parts if word.token.text[0].isupper()]
    seen: set[Token] = set()
    for _, run in usage.rivals(term):
        seen.update(run)
        yield plain(text[run[0].start : run[-1].end])
    forms = set().union(*(word.forms for word in parts if word.name))
    own = {t for t in tokens(text) if t.folded in forms} if forms & worded(text).vocabulary else ()
    for left, right in pairwise(tokens(text)) if own else ():
        halves = [token for token in (left, right) if token in own and token.text[0].isupper()]
        other = {left, right}.difference(halves, seen)
        if len(halves) == 1 and other and not right.gap and other <= {*usage.strangers}:
            seen.update(other)
            yield plain(text[left.start : right.end])
    for token in usage.strangers:
        guesses = () if token in own or token in seen else nominatives(token.text)
        if any(likeness(name, guess) >= _SUSPECT for name in names for guess in guesses):
            yield token.text


def _unexplained(usage: Usage) -> list[str]:
    """The strangers that are no part of any name in the bank."""
    return [
        token.text
        for token in usage.strangers
        if not any(map(usage.bank.spelt_with, nominatives(token.text)))
    ]


def _is_no_miss(term: Term, usage: Usage) -> bool:
    language, text = usage.pair.target, usage.translation
    # One character is more often a part of some word than a term.
    if len(term.source) == 1 or _is_a_verb(term, usage):
        return True
    return any(occurrences(alias, text, language) for alias in usage.bank.aliases(term))


def _is_excused(term: Term, usage: Usage) -> bool:
    """Whether a translation could well do without it. Asking about these would waste money."""
    language, text = usage.pair.target, usage.translation
    parts, used = words(term, language), worded(text).vocabulary
    # Mining cannot always tell that a name is a person's.
    if term.kind == "person" or (term.kind == "term" and all(word.name for word in parts)):
        names = {worded(text).folded[at] for at in worded(text).capitalised}
        if any(word.name and not names.isdisjoint(word.slots) for word in parts):
            return True
        pronouns = table(language.code, "pronouns")
        genders = {pronouns[word][0] for word in used if word in pronouns}
        fitting = genders & {"any", term.gender} if term.gender else genders
        return bool(fitting) and not _unexplained(usage)
    if not term.target.islower():
        return False
    # A noun may have become a verb or an adjective: «культивация», «культивировать».
    roots = [word.token.folded[: max(4, len(word.token.folded) - 4)] for word in parts]
    if all(any(word.startswith(root) for word in used) for root in roots):
        return True
    # A common word that a draft took for a term has its everyday senses too.
    return term.status != APPROVED and len(parts) == 1 and parts[0].gender is not None


def _is_a_verb(term: Term, usage: Usage) -> bool:
    source, signs = plain(usage.source), listed(usage.pair.source.code, "after_verbs")
    return bool(signs) and all(
        _SENTENCE_START.match(source, 0, start)
        and (following := _NEXT_WORD.match(source, end))
        and following[1] in signs
        for each, start, end in usage.mentions
        if each == term
    )
