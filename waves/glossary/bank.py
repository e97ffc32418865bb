"""The settled names and terms of a translation, and where they occur in a text."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex
from ahocorasick_rs import AhoCorasick

from waves.text.scripts import SPACED_LETTER

KINDS = ("person", "place", "group", "object", "term")
GENDERS = ("male", "female")
STATUSES = DRAFT, DISPUTED, APPROVED = "draft", "disputed", "approved"

# Katakana has no spaces, but a run of it is one word: メイ is not in メイン.
_ONE_WORD = regex.compile(rf"(?V1){SPACED_LETTER}{{2}}|[\p{{Katakana}}ー]{{2}}")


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

    def __str__(self) -> str:
        facts = ", ".join(filter(None, (self.kind, self.gender)))
        return f"{self.source} = {self.target} ({facts})"


class Bank:
    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self._terms = sorted(terms, key=lambda term: term.source)
        self._matcher = AhoCorasick([term.source for term in self._terms])

    def found_in(self, text: str) -> list[Term]:
        """The terms that occur as whole words and not only inside a longer term, sorted."""
        matches = self._matcher.find_matches_as_indexes(text, overlapping=True)
        found: set[int] = set()
        reach = 0
        for index, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            if end > reach and not _inside_word(text, start) and not _inside_word(text, end):
                found.add(index)
                reach = end
        return [self._terms[index] for index in sorted(found)]


def _inside_word(text: str, position: int) -> bool:
    return position > 0 and _ONE_WORD.match(text, position - 1) is not None
