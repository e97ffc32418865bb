"""The words of a text, and the forms that a word may have."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import regex

from waves.language.folding import fold
from waves.language.marks import MARK, plain
from waves.language.scripts import SPACED_LETTER

# A slot is a place in a table of forms, such as a case. Each has its right forms, likeliest first.
Table = tuple[tuple[str, ...], ...]

_WORD = regex.compile(
    rf"(?V1)(?:{MARK.pattern})(*SKIP)(*FAIL)"
    rf"|({SPACED_LETTER}+(?:(?:{MARK.pattern})+\p{{Ll}}+)*|\p{{L}}\p{{M}}*)"
)
# The same words, several times faster, in a text of only Latin, Cyrillic and punctuation.
_PLAIN_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ɏЀ-ҁ]"
_PLAIN_WORD = re.compile(f"({_PLAIN_LETTER}{_PLAIN_LETTER}*)")
_NOT_PLAIN = re.compile(r"[^\s!-;=-~«»°·À-ɏЀ-ҁ\u2010-\u205e]")
# What may stand between the words of a term, whatever the bank has there.
_JOINER = regex.compile(r"[^\S\n]|['’«»„“”\"·・]")
_HYPHENS = str.maketrans("‐‑", "--")


class Token(NamedTuple):
    start: int
    end: int
    text: str
    folded: str
    # What stands between it and the word before, joiners and placeholders aside.
    gap: str


@dataclass(frozen=True)
class WordForms:
    """One word of a name or term, with its forms."""

    token: Token
    table: Table
    # Forms that are wrong here, but are still this word.
    wrong: Table
    # A name in the narrow sense: transcribed, not translated.
    name: bool
    # The grammatical gender, if it is a noun of the dictionary.
    gender: str | None = None

    @cached_property
    def slots(self) -> Mapping[str, frozenset[int]]:
        """The slots of each folded form. A wrong form has none."""
        wrong = map(fold, chain((self.token.folded,), *self.wrong))
        slots = dict.fromkeys(wrong, frozenset[int]())
        for slot, forms in enumerate(self.table):
            for form in map(fold, forms):
                slots[form] = slots.get(form, frozenset()) | {slot}
        return slots

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(map(fold, chain((self.token.folded,), *self.wrong, *self.table)))


class Text:
    """A text's words. Most are only ever compared, so a token is made when it is asked for."""

    def __init__(self, text: str) -> None:
        simple = not _NOT_PLAIN.search(text)
        # Gaps and words in turn.
        self._parts = _PLAIN_WORD.split(text) if simple else _WORD.split(text, concurrent=False)
        self._ends = list(accumulate(map(len, self._parts)))
        self.folded = fold(plain(" ".join(self._parts[1::2]))).split(" ")[: len(self._parts) // 2]
        self.vocabulary = frozenset(self.folded)

    def token(self, index: int) -> Token:
        at, parts = 2 * index, self._parts
        word, gap = plain(parts[at + 1]), _gap(parts[at])
        return Token(self._ends[at], self._ends[at + 1], word, self.folded[index], gap)

    def run(self, start: int, size: int) -> tuple[Token, ...]:
        return tuple(map(self.token, range(max(start, 0), min(start + size, len(self.folded)))))

    @cached_property
    def capitalised(self) -> list[int]:
        return [at for at, word in enumerate(self._parts[1::2]) if word[0].isupper()]

    def place(self, token: Token) -> int:
        return bisect_left(self._ends, token.end) // 2

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return self.run(0, len(self.folded))


worded = lru_cache(maxsize=512)(Text)


@lru_cache(maxsize=1024)
def _gap(between: str) -> str:
    return _JOINER.sub("", plain(between).translate(_HYPHENS), concurrent=False)


def tokens(text: str) -> tuple[Token, ...]:
    return worded(text).tokens


def with_forms(
    token: Token, table: Table, wrong: Table = (), *, name: bool, gender: str | None = None
) -> WordForms:
    return WordForms(token, table, wrong, name, gender)
