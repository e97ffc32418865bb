"""The words that a flag is about, in its paragraph."""

from collections.abc import Iterator

import regex

from waves.checks.lints import lint
from waves.language.russian.typography import RULES
from waves.language.searching import Phrase

# A detail quotes what it is about, or begins with a term or a refrain, or ends with a stray word.
_NAMED = regex.compile(
    r"“(.+?)…?”(?![^“]*”)|«(.+?)»|^(.+?) (?:should be|is now|is a refrain)| in it: (.+)$"
)
_STARTS_A_WORD = r"(?:(?<!\p{Cased})|(?!\p{Cased}))"
_ENDING = r"(?:(?<=\p{Cased})\p{Cased}*)?"
_PUNCTUATION = RULES | {"unpaired_quote"}
_SIGNS = regex.compile(r"(?s).[^\p{L}\p{N}]*")

Span = tuple[int, int]


def in_source(name: str, detail: str, text: str) -> Iterator[Span]:
    """The text is without placeholders."""
    return iter(()) if name in _PUNCTUATION else _named(detail, text)


def in_translation(name: str, detail: str, text: str) -> Iterator[Span]:
    if name not in _PUNCTUATION:
        return _named(detail, text)
    slips = (_SIGNS.match(text, each.offset) for each in lint([text], rules=[name]))
    return (slip.span() for slip in slips if slip)


def _named(detail: str, text: str) -> Iterator[Span]:
    for words in map("".join, _NAMED.findall(detail)):
        pattern = _STARTS_A_WORD + Phrase(words).pattern.pattern + _ENDING
        yield from (found.span() for found in regex.finditer(pattern, text))
