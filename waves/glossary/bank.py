"""The settled names and terms of a translation, and where they occur in a text.

A source is matched only as it is written, apart from English capitals and plurals, and Korean
particles and spacing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import regex
from ahocorasick_rs import AhoCorasick

from waves.language.folding import fold
from waves.language.genders import GENDERS as GENDERS
from waves.language.marks import plain
from waves.language.scripts import has_hangul
from waves.language.word_edges import spans_of, stands_alone

KINDS = ("person", "place", "group", "object", "term")
STATUSES = DRAFT, DISPUTED, APPROVED = "draft", "disputed", "approved"
# A note goes into every request that has its term, and is paid for each time.
_LONGEST_NOTE = 160

_LETTERS = regex.compile(r"\w+")


@dataclass(frozen=True)
class Term:
    source: str
    target: str
    kind: str = "term"
    gender: str | None = None
    note: str = ""
    status: str = DRAFT
    # The source form of its entity's main alias. Empty until aliases have been linked.
    entity: str = ""
    # The spellings that the drafts gave, with their counts, commonest first.
    votes: tuple[tuple[str, int], ...] = ()
    # Spellings that it had before a person changed it.
    former: tuple[str, ...] = ()

    @property
    def is_chosen(self) -> bool:
        """Whether a person has approved or renamed it."""
        return self.status == APPROVED or bool(self.former)

    @property
    def may_be_a_syllable(self) -> bool:
        """One character is more often a part of some word than a term: 白 in 白菜."""
        return len(self.source) == 1

    def __hash__(self) -> int:
        return hash((self.source, self.target))

    def __str__(self) -> str:
        facts = ", ".join(filter(None, (self.kind, self.gender)))
        note = f"; {self.note[:_LONGEST_NOTE]}" if self.note else ""
        return f"{self.source} = {self.target} ({facts}{note})"


class Mention(NamedTuple):
    term: Term
    start: int
    end: int


class Bank:
    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self._terms = sorted(terms, key=lambda term: term.source)
        self._by_source = {term.source: term for term in self._terms}
        patterns = _patterns(self._terms)
        self._matcher = AhoCorasick(list(patterns))
        self._matched = list(patterns.values())
        self._spans_lines = any("\n" in pattern for pattern in patterns)
        # Every pass asks about the same paragraphs, alone and joined with others.
        self.mentions = lru_cache(maxsize=1 << 13)(self._mentions)
        self._in_line = lru_cache(maxsize=1 << 13)(lambda line: _distinct(self.mentions(line)))
        # Hundreds of people may share a surname.
        self._by_last_start = lru_cache(maxsize=1 << 10)(self._grouped)

    def __iter__(self) -> Iterator[Term]:
        return iter(self._terms)

    def get(self, source: str) -> Term | None:
        return self._by_source.get(source)

    def found_in(self, text: str) -> list[Term]:
        """The terms that the text mentions, each once, sorted."""
        if self._spans_lines or "\n" not in text:
            return [*self._in_line(text)]
        found = {term.source: term for line in text.split("\n") for term in self._in_line(line)}
        return [found[source] for source in sorted(found)]

    def written_forms(self) -> list[str]:
        """All that a text may have for a term, for a search that narrows the texts down."""
        return list(_patterns(self._terms))

    def touches(self, text: str) -> bool:
        """Whether any piece of the text could mention a term, however it is cut."""
        return bool(self._matcher.find_matches_as_indexes(plain(text)))

    def _mentions(self, text: str) -> Sequence[Mention]:
        """Where terms stand as whole words and not only inside a longer term, in `plain(text)`."""
        text = plain(text)
        matches = self._matcher.find_matches_as_indexes(text, overlapping=True)
        return _standing([(self._matched[at], start, end) for at, start, end in matches], text)

    @cached_property
    def renamed(self) -> list[Term]:
        return [term for term in self._terms if term.former]

    def aliases(self, term: Term) -> list[Term]:
        """The other names of its entity."""
        return [each for each in self._entities.get(term.entity, []) if each.source != term.source]

    def spelt_with(self, word: str) -> list[Term]:
        """The terms that have the word, in any capitals and with or without ё, in their target."""
        return self._spellings.get(fold(word), [])

    def namesakes(self, word: str, folded: str) -> Iterator[Term]:
        """Those of `spelt_with` of which a folded text has the start of every word."""
        groups = self._by_last_start(word)
        for last in filter(folded.__contains__, groups):
            yield from (t for t in groups[last] if all(map(folded.__contains__, _starts(t))))

    def _grouped(self, word: str) -> dict[str, list[Term]]:
        groups = defaultdict(list)
        for term in self.spelt_with(word):
            groups[_starts(term)[-1]].append(term)
        return groups

    @cached_property
    def _entities(self) -> dict[str, list[Term]]:
        entities = defaultdict(list)
        for term in self._terms:
            if term.entity:
                entities[term.entity].append(term)
        return entities

    @cached_property
    def _spellings(self) -> dict[str, list[Term]]:
        spellings = defaultdict(list)
        for term in self._terms:
            for word in _LETTERS.findall(fold(term.target), concurrent=False):
                spellings[word].append(term)
        return spellings


def found_among(terms: Sequence[Term], text: str) -> list[Term]:
    """What a bank of a few terms would find, without the cost of making one."""
    text, patterns = plain(text), _patterns(sorted(terms, key=lambda term: term.source))
    matches = [(term, *span) for each, term in patterns.items() for span in spans_of(each, text)]
    return _distinct(_standing(matches, text))


def _standing(matches: Iterable[tuple[Term, int, int]], text: str) -> list[Mention]:
    found = []
    reach = 0
    for term, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
        if end > reach and stands_alone(text, start, end):
            found.append(Mention(term, start, end))
            reach = end
    return found


def _distinct(mentions: Iterable[Mention]) -> list[Term]:
    found = {term.source: term for term, _, _ in mentions}
    return [found[source] for source in sorted(found)]


def _patterns(terms: Sequence[Term]) -> dict[str, Term]:
    variants = {variant: term for term in terms for variant in _variants(term)}
    return variants | {term.source: term for term in terms}


def _starts(term: Term) -> list[str]:
    """The words of its target, without what a case could change."""
    return [word[: max(len(word) - 3, 2)] for word in fold(term.target).split()]


def _variants(term: Term) -> list[str]:
    """Other ways to write a source: in capitals, in the other number, or in Korean unspaced."""
    source = term.source
    if has_hangul(source):
        return [source.replace(" ", "")]
    if not source.isascii() or len(source) < 4:
        return []
    forms = [source]
    # William is not Williams.
    if term.kind not in ("person", "place"):
        forms.append(source[:-1] if source.endswith("s") else f"{source}s")
    return [each for form in forms for each in (form, form[0].upper() + form[1:], form.upper())]
