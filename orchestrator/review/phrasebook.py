"""Translates a finished English message, by finding the catalogue's entries that it was made from.

Workers and earlier releases store their messages in English, so there is no key to look up.
An entry's English has `{0}` where a value stood. Its translation takes the value as it is with
`{0}`, as a message in its own right with `{0:t}`, and as a number with `{0:n}`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from gettext import c2py
from typing import NamedTuple

from babel import Locale
from babel.messages.catalog import Catalog

PLACEHOLDER = re.compile(r"\{(\d)(?::([tn]))?\}")
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
# Messages are strung together at a mark, or put after the name of a file or a model.
_MARK = re.compile(r"[.:;] | · ")
_NAME = re.compile(r"\w[.:][\w/-]+ |\. ")
_LONGEST, _MOST_JOINTS = 1000, 12


class _Reading(NamedTuple):
    text: str
    # How many of the English characters the catalogue accounts for.
    known: int = 0


@dataclass(frozen=True)
class _Entry:
    words: list[str]
    # The values taken as short, and as long, as they can be.
    patterns: tuple[str, str]
    # One, or one for each plural form.
    translations: tuple[str, ...]

    @classmethod
    def of(cls, english: str, translations: tuple[str, ...]) -> "_Entry":
        kinds = dict(PLACEHOLDER.findall(translations[0]))
        words = PLACEHOLDER.split(english)[::3]
        short, long = (
            re.escape(words[0])
            + "".join(
                f"({_NUMBER if kinds.get(str(n)) == 'n' else anything}){re.escape(word)}"
                for n, word in enumerate(words[1:])
            )
            for anything in (".*?", ".*")
        )
        return cls(words, (short, long), translations)


class Phrasebook:
    def __init__(self, catalogue: Catalog) -> None:
        locale, english = Locale.parse(catalogue.locale), Locale("en")
        self._plural: Callable[[int], int] = c2py(catalogue.plural_expr)
        symbols = locale.number_symbols["latn"]
        self._marks = str.maketrans({",": symbols["group"], ".": symbols["decimal"]})
        self._whole: dict[str, str] = {
            name: locale.languages[code]
            for code, name in english.languages.items()
            if code in locale.languages
        }
        self._entries: list[tuple[str, _Entry]] = []
        for each in catalogue:
            translations = _forms(each.string)
            for form in _forms(each.id) if each.id and all(translations) else ():
                if PLACEHOLDER.search(form):
                    entry = _Entry.of(form, translations)
                    self._entries.append((max(entry.words, key=len), entry))
                else:
                    self._whole[form] = translations[0]
        self._read = lru_cache(maxsize=4096)(self._best_reading)

    def translate(self, text: str) -> str:
        """What is not in the catalogue stays in English. A name, such as a flag's, is found
        however it is written."""
        if name := self._whole.get(re.sub("[_-]", " ", text.lower())):
            return name.capitalize() if text.istitle() else name
        # A file's name or a server's answer can look like hundreds of messages in a row.
        with suppress(RecursionError):
            return self._read(text).text if len(text) <= _LONGEST else text
        return text

    def _best_reading(self, text: str) -> _Reading:
        if text in self._whole:
            return _Reading(self._whole[text], len(text))
        readings, is_one_message = [_Reading(text)], False
        for entry in [entry for longest, entry in self._entries if longest in text]:
            for values in _values(entry, text):
                readings.append(self._filled(entry, values))
                is_one_message |= bool(entry.words[0])
        # Its last value may be the book's text, which is not to be searched for more messages.
        if not is_one_message:
            readings += self._joined(text)
        return max(readings, key=lambda reading: reading.known)

    def _filled(self, entry: _Entry, values: tuple[str, ...]) -> _Reading:
        known = sum(map(len, entry.words))

        def fill(placeholder: re.Match[str]) -> str:
            nonlocal known
            value = values[int(placeholder[1])]
            if placeholder[2] == "t":
                inner = self._read(value)
                known += inner.known
                return inner.text
            return value.translate(self._marks) if placeholder[2] else value

        form = self._plural(int(re.sub(r"\D", "", values[0]))) if entry.translations[1:] else 0
        return _Reading(PLACEHOLDER.sub(fill, entry.translations[form]), known)

    def _joined(self, text: str) -> Iterator[_Reading]:
        for start, end in _joints(text)[:_MOST_JOINTS]:
            left, right = self._read(text[:start]), self._read(text[end:])
            yield _Reading(left.text + text[start:end] + right.text, left.known + right.known)


def _forms(text: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def _values(entry: _Entry, text: str) -> list[tuple[str, ...]]:
    if not (text.startswith(entry.words[0]) and text.endswith(entry.words[-1])):
        return []
    found = (re.fullmatch(pattern, text, re.DOTALL) for pattern in entry.patterns)
    return [match.groups() for match in found if match and (entry.words[0] or _is_closed(match[1]))]


def _joints(text: str) -> list[tuple[int, int]]:
    spans = [match.span() for match in _MARK.finditer(text)]
    spans += [(match.end() - 1, match.end()) for match in _NAME.finditer(text)]
    return [(start, end) for start, end in spans if _is_closed(text[:start])]


def _is_closed(text: str) -> bool:
    """Whether it ends outside quotation marks, within which the words are the book's."""
    return text.rfind("“") <= text.rfind("”") and text.rfind("«") <= text.rfind("»")
