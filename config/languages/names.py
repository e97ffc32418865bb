"""Finds a language by what people call it: in English, in Russian, or in the language itself."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from babel import Locale, localedata

_TAG = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]+)*", re.IGNORECASE)
_WORD_FOR_LANGUAGE = re.compile(r"\b(?:language|язык)\b")


def tag_of(text: str) -> str:
    """As Babel writes one, such as pt_BR. A text that is no name is taken for a tag."""
    wanted = _words(text)
    # Short as they are, Lao and Ewe are names. Other locales are slow to load.
    if tag := _english_names().get(wanted):
        return tag
    names = () if _TAG.fullmatch(text) else chain(_names_in("ru"), _own_names())
    found = (tag for tag, name in names if _words(name) == wanted)
    return next(found, text.replace("-", "_"))


@cache
def _english_names() -> dict[tuple[str, ...], str]:
    """Of two languages with one name, the first has it."""
    return {_words(name): tag for tag, name in reversed(list(_names_in("en")))}


def _words(name: str) -> tuple[str, ...]:
    """«Китайский (традиционный)» and «традиционный китайский язык» are one name."""
    return tuple(sorted(re.findall(r"[^\s(),]+", _WORD_FOR_LANGUAGE.sub("", name.casefold()))))


def _names_in(locale: str) -> Iterator[tuple[str, str]]:
    return iter(Locale(locale).languages.items())


def _own_names() -> Iterator[tuple[str, str]]:
    """Of the languages with a code of two letters, which are those with a literature."""
    for code in sorted(each for each in localedata.locale_identifiers() if len(each) == 2):
        yield from (each for each in _names_in(code) if each[0].partition("_")[0] == code)
