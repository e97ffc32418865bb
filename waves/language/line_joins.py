"""What stood where a printed line ends: a space, a hyphen, or nothing.

The book is its own dictionary: the insides of its lines show how it writes each word.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from waves.language.russian.dictionary import parses
from waves.language.scripts import count_cjk

_HYPHENS = "-‐\xad"
_WORD = regex.compile(r"\p{L}+(?:[-‐]\p{L}+)*")
_BROKEN = regex.compile(rf"(?r)(\p{{L}}+)[{_HYPHENS}]$")
_LETTERS = regex.compile(r"\p{L}+")
_HANGUL = regex.compile(r"\p{Hangul}")
_CYRILLIC = regex.compile(r"\p{Cyrillic}+")
_DASHES = "—–―…/"


class LineJoins:
    def __init__(self, paragraphs: Sequence[Sequence[str]]) -> None:
        """A line keeps the space at its end, if that was printed."""
        joins = [pair for lines in paragraphs for pair in pairwise(lines)]
        self._spaces_printed = 4 * sum(above.endswith(" ") for above, _ in joins) > len(joins)
        text = "\n".join(line.strip() for lines in paragraphs for line in lines)
        self._unspaced = 2 * count_cjk(text) > len(text)
        whole = regex.sub(rf"\p{{L}}++[{_HYPHENS}]\n\p{{L}}++|(\p{{L}}++)", r"\1", text)
        self._words = Counter(_WORD.findall(whole.lower().replace("‐", "-")))
        self._compounds = {
            p for word in self._words if "-" in word for p in pairwise(word.split("-"))
        }
        self._firsts = {first for first, _ in self._compounds}
        self._seconds = Counter(second for _, second in self._compounds)
        # A program may hyphenate with a mark of its own, and then the usual one is the author's.
        self._own_marks = [m for m in _HYPHENS[1:] if text.count(m + "\n") > text.count(m) / 2]
        halves = filter(None, (_halves(above.rstrip(), below) for above, below in joins))
        known = Counter((first + second).lower() in self._words for first, second in halves)
        self._hyphenated = 5 * known[True] > known[False]
        self._spaced = {m: text.count(f"{m} ") > text.count(m) / 2 for m in _DASHES}
        self._spaced_brackets = text.count(" [") >= len(regex.findall(r"\S\[", text))
        self._korean: Counter[str] = Counter()
        if _HANGUL.search(text):
            self._korean.update(regex.findall(r"\p{Hangul} ?\p{Hangul}", text, overlapped=True))
            self._korean.update(regex.findall(r"\p{Hangul} | \p{Hangul}", text, overlapped=True))
            self._korean.update(_HANGUL.findall(text))
        edges = (above.rstrip()[-1] + below[0] for above, below in joins)
        parted = [self._parts_korean_words(*two) for two in edges if len(_HANGUL.findall(two)) == 2]
        # Lines that are broken anywhere end with a word about once in three.
        self._whole_words = 2 * sum(parted) > len(parted)

    def joined(self, lines: Sequence[str]) -> str:
        pieces = [self._ending(above, below.strip()) for above, below in pairwise(lines)]
        return "".join([*pieces, lines[-1].strip()]).replace("\xad", "")

    def _ending(self, line: str, below: str) -> str:
        above = line.strip()
        if halves := _halves(above, below):
            return above if self._is_compound(*halves, above[-1]) else above[:-1]
        return above + " " * (line.endswith(" ") or self._is_spaced(above, below))

    def _is_spaced(self, above: str, below: str) -> bool:
        last, first = above[-1], below[0]
        if count_cjk(last + first) or (self._unspaced and not (last + first).isascii()):
            return False
        if last in _HYPHENS + _DASHES:
            return above[-2:-1] == " " or self._spaced.get(last, False)
        if first == "[":
            return self._spaced_brackets
        if first in _DASHES:
            return below[1:2] == " "
        if _HANGUL.match(last) and _HANGUL.match(first):
            guessed = self._whole_words or self._parts_korean_words(last, first)
            return guessed and not self._spaces_printed
        return True

    def _parts_korean_words(self, last: str, first: str) -> bool:
        """Korean may be broken inside a word, with no hyphen."""
        seen = self._korean
        if (apart := seen[f"{last} {first}"]) != (together := seen[last + first]):
            return apart > together
        return seen[f"{last} "] / seen[last] + seen[f" {first}"] / seen[first] > 0.6

    def _is_compound(self, before: str, after: str, mark: str) -> bool:
        if self._own_marks:
            return mark not in self._own_marks
        first, second = before.lower(), after.lower()
        if (first, second) in self._compounds:
            return self._words[f"{first}-{second}"] >= self._words[first + second]
        if first + second in self._words:
            return False
        if _CYRILLIC.fullmatch(first + second):
            if parses(first + second):
                return False
            if parses(f"{first}-{second}") or self._is_russian_pair(first, second):
                return True
        if not self._hyphenated or (after[0].isupper() and before[-1].islower()):
            return True
        words = all(half in self._words and len(half) > 2 for half in (first, second))
        return words and (first in self._firsts or second in self._seconds)

    def _is_russian_pair(self, first: str, second: str) -> bool:
        """Two words, as in премьер-майор, or a word and a particle, as in голова-то."""
        long = min(len(first), len(second)) > 3
        return bool(parses(first) and parses(second)) and (long or self._seconds[second] > 2)


def _halves(above: str, below: str) -> tuple[str, str] | None:
    first, second = _BROKEN.search(above), _LETTERS.match(below)
    return (first[1], second[0]) if first and second else None
