"""Find and replace in a translation, across its placeholders."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from waves.document.carry_marks import with_marks_of
from waves.language.marks import MARK, plain
from waves.language.scripts import SPACED_LETTER

# Characters that a person cannot tell apart, or cannot type.
_ALIKE = ("'’ʼ", " \xa0\u202f")
_INSIDE_A_WORD = regex.compile(rf"(?V1)(?<={SPACED_LETTER})(?={SPACED_LETTER})")
_CHARACTER = regex.compile(rf"(?s){MARK.pattern}|(.)")


@dataclass(frozen=True)
class Rule:
    find: str
    replacement: str
    whole_words: bool = False

    def matches(self, text: str) -> Iterator[tuple[int, int]]:
        """Where they are in the text without its placeholders.

        What reads as the replacement already is none, so "Ли" to "Ли Мин" leaves "Ли Мин" alone.
        """
        words = plain(text)
        grows = len(self.replacement) > len(self.find)
        done = [each.span() for each in self._replacement.finditer(words)] if grows else []
        for start, end in (each.span() for each in self._find.finditer(words)):
            if words[start:end] == self.replacement or any(a <= start < end <= b for a, b in done):
                continue
            if not (self.whole_words and cuts_a_word(words, start, end)):
                yield start, end

    def applied(self, text: str) -> str:
        if not (found := list(self.matches(text))):
            return text
        places = [each.start() for each in _CHARACTER.finditer(text) if each[1]]
        for start, end in reversed(found):
            start, end = places[start], places[end - 1] + 1
            text = text[:start] + with_marks_of(text[start:end], self.replacement) + text[end:]
        return text

    @cached_property
    def _find(self) -> regex.Pattern[str]:
        return _pattern(self.find)

    @cached_property
    def _replacement(self) -> regex.Pattern[str]:
        return _pattern(self.replacement)


def cuts_a_word(text: str, start: int, end: int) -> bool:
    return any(_INSIDE_A_WORD.match(text, edge) for edge in (start, end))


def _pattern(text: str) -> regex.Pattern[str]:
    classes = {character: f"[{group}]" for group in _ALIKE for character in group}
    return regex.compile("".join(classes.get(each) or regex.escape(each) for each in text))
