"""The terms that a segment's source mentions, against their use in its translation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import repeat

import regex

from config.languages import Language, Pair
from waves.glossary.bank import Bank, Term
from waves.glossary.regendered import regendered
from waves.glossary.term_forms import runs, words
from waves.language.folding import fold
from waves.language.russian.declension import nominatives
from waves.language.russian.dictionary import is_ordinary
from waves.language.words import Token, worded

Run = Sequence[Token]

_SENTENCE_GAP = regex.compile(r"[.!?…:—–(\n]")
_OPENING = regex.compile(r"(?r)[«„“‘\"](?:<\d+>)*$")


@lru_cache(maxsize=4096)
def _rivals(term: Term) -> list[Term]:
    found, own = [], worded(term.target).vocabulary
    for spelling in dict.fromkeys((*term.former, *dict(term.votes), term.target)):
        other = worded(spelling).vocabulary
        # A shorter or fuller way to say it is no misspelling.
        if not (other < own or own < other) or spelling in term.former:
            # A draft that took a woman for a man declined her name.
            genders = ("female", "male") if term.gender == "female" else (term.gender,)
            found += [replace(term, target=spelling, gender=gender) for gender in genders]
    return [rival for rival in found if rival != term]


@lru_cache(maxsize=4096)
def _rival_openings(term: Term, language: Language) -> list[tuple[Term, frozenset[str]]]:
    """Each rival, with the forms of its first word."""
    return [(rival, word.forms) for rival in _rivals(term) for word in words(rival, language)[:1]]


def _guises(term: Term) -> list[Term]:
    """In every declension, so that a chapter's edits depend on no facts but of its own terms."""
    facts = (("person", "male"), ("person", "female"), ("term", None))
    return [replace(term, kind=kind, gender=gender) for kind, gender in facts]


class Usage:
    def __init__(self, source: str, translation: str, bank: Bank, pair: Pair) -> None:
        self.source, self.translation, self.bank, self.pair = source, translation, bank, pair
        self.mentions = bank.mentions(source)
        self.wanted = Counter(mention.term for mention in self.mentions)

    @cached_property
    def owners(self) -> dict[Token, tuple[Run, list[Term]]]:
        """For each word of a right form: the longest such form that it is in, and whose it is.

        A term in the other gender is a right form, since the editor may know better than the bank.
        """
        owners: dict[Token, tuple[Run, list[Term]]] = {}
        found = [
            (run, term)
            for term in self.wanted
            for run in runs(term, self.translation, self.pair.target)
        ]
        exact = {run for run, _ in found}
        found += [
            (run, term)
            for term in self.wanted
            for _, run in regendered(term, self.translation, self.pair.target)
            if run not in exact
        ]
        for run, term in sorted(found, key=lambda each: -len(each[0])):
            if all(owners[token][0] == run for token in run if token in owners):
                for token in run:
                    owners.setdefault(token, (run, []))[1].append(term)
        return owners

    @cached_property
    def _counts(self) -> Counter[Term]:
        owned = self.owners.items()
        return Counter(term for token, (run, terms) in owned if token == run[0] for term in terms)

    def count(self, term: Term) -> int:
        return self._counts[term]

    def lacking(self, term: Term) -> int:
        return self.wanted[term] - self.count(term)

    def rivals(self, term: Term) -> Iterator[tuple[Term, Run]]:
        """Where the translation has a spelling that a draft gave the term, or a former one."""
        for rival in self._possible_rivals(term):
            for run in runs(rival, self.translation, self.pair.target):
                if self.is_free(run) and not self.is_form_of(term, run):
                    yield rival, run

    def _possible_rivals(self, term: Term) -> list[Term]:
        """Without those that surely are not here. Only of Russian are all forms listed."""
        if self.pair.target.code != "ru":
            return _rivals(term)
        return [
            rival
            for rival, openings in _rival_openings(term, self.pair.target)
            if not openings.isdisjoint(self.vocabulary)
        ]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return worded(self.translation).vocabulary

    def is_free(self, run: Run) -> bool:
        """Whether no right form has its words, short of one that is only a part of it."""
        for token in run:
            if (owned := self.owners.get(token)) and not set(owned[0]) < set(run):
                return False
        return True

    def is_form_of(self, term: Term, run: Run) -> bool:
        found = [*runs(term, self.translation, self.pair.target)]
        found += (each.run for each in regendered(term, self.translation, self.pair.target))
        return any(set(run) <= set(other) for other in found)

    @cached_property
    def _folded(self) -> str:
        return fold(self.translation)

    def is_another(self, term: Term, run: Run) -> bool:
        """Whether it is a form of some term of the bank, mentioned here or not."""
        for token in run:
            for word in nominatives(token.folded) if token not in self.owners else ():
                # Most namesakes can be ruled out without making their forms.
                for other in self.bank.namesakes(word, self._folded):
                    known = other == term or other in self.wanted
                    if any(self.is_form_of(t, run) for t in ([other] if known else _guises(other))):
                        return True
        return False

    def neighbours(self, run: Run) -> tuple[Token | None, Token | None]:
        """The words just before and after, unless punctuation comes between."""
        text = worded(self.translation)
        first = text.place(run[0])
        before, after = text.run(first - 1, 1), text.run(first + len(run), 1)
        return (
            before[0] if before and run[0].gap in ("", "-") else None,
            after[0] if after and after[0].gap in ("", "-") else None,
        )

    def opens_sentence(self, token: Token) -> bool:
        return (
            worded(self.translation).place(token) == 0
            or _SENTENCE_GAP.search(token.gap, concurrent=False) is not None
            or _OPENING.match(
                self.translation, max(token.start - 12, 0), token.start, concurrent=False
            )
            is not None
        )

    def is_ordinary(self, token: Token) -> bool:
        """Whether it may be a common word. Without a dictionary, any word may."""
        if token.text.istitle() and not self.opens_sentence(token):
            return False
        return self.pair.target.code != "ru" or is_ordinary(token.text)

    @cached_property
    def strangers(self) -> list[Token]:
        """Words that look like names, and that no term of the source accounts for."""
        return [token for token in self.strays.values() if len(token.text) > 1]

    @cached_property
    def strays(self) -> dict[int, Token]:
        """The same with lone capitals, by their places among the words."""
        text = worded(self.translation)
        found = ((at, text.token(at)) for at in text.capitalised)
        return {at: t for at, t in found if t not in self.owners and not self.is_ordinary(t)}


def rivalled(terms: Sequence[Term], usages: Sequence[Usage]) -> Iterator[Iterable[Term]]:
    """For each usage, the terms without those that surely have no rival in it."""
    if not terms or not usages or (language := usages[0].pair.target).code != "ru":
        return repeat(terms, len(usages))
    used = set().union(*(usage.vocabulary for usage in usages))
    index = defaultdict(list)
    for term in terms:
        for _, openings in _rival_openings(term, language):
            for form in openings & used:
                index[form].append(term)
    found = (sorted(usage.vocabulary.intersection(index)) for usage in usages)
    return ([term for form in forms for term in index[form]] for forms in found)


# A text is respelt, checked for misses and audited, mostly unchanged.
usage_in = lru_cache(maxsize=256)(Usage)
