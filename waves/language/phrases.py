"""A text's clauses, grouped by the quotation marks or brackets that they stand in."""

from collections.abc import Iterator
from enum import IntEnum

import regex

from waves.language.scripts import SPACED_LETTER


class Frame(IntEnum):
    NONE = 0
    QUOTES = 1
    # As the messages of a game's system have them.
    BRACKETS = 2


OPENING_BRACKETS, CLOSING_BRACKETS = "【〖〔［[", "】〗〕］]"
_OPENING_QUOTES, _CLOSING_QUOTES = "“「『«„‘", "”」』»’"
_MARKS = regex.escape(f'{OPENING_BRACKETS}{CLOSING_BRACKETS}{_OPENING_QUOTES}{_CLOSING_QUOTES}"')
# A hyphen or an apostrophe does not end a clause, nor does a space in a script that has them.
_CLAUSE = r"\w+(?:(?:['’·-]|(?<![\p{Han}\p{Hiragana}\p{Katakana}]) )\w+)*"
_TOKEN = regex.compile(rf"({_CLAUSE})|[{_MARKS}]")
_CLAUSES = regex.compile(_CLAUSE)
_EDGES = regex.compile(r"(\W*)(.*\w)(\W*)", regex.DOTALL)


def stretches(text: str) -> Iterator[tuple[Frame, list[tuple[int, int]]]]:
    """The spans of the clauses from one quotation mark or bracket to the next."""
    frame = Frame.QUOTES if text.startswith(("—", "–")) else Frame.NONE
    spans: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text, concurrent=False):
        if token[1]:
            spans.append(token.span())
            continue
        if spans:
            yield frame, spans
        mark, spans = token[0], []
        if mark in OPENING_BRACKETS:
            frame = Frame.BRACKETS
        elif mark in _OPENING_QUOTES or (mark == '"' and frame is Frame.NONE):
            frame = Frame.QUOTES
        else:
            frame = Frame.NONE
    if spans:
        yield frame, spans


def bare(text: str) -> str:
    """Its clauses in small letters, each between bars, so that only whole clauses can match."""
    return "|".join(["", *_CLAUSES.findall(text.lower(), concurrent=False), ""])


def edges(text: str) -> tuple[str, str, str]:
    """The punctuation before its first word, all from there to its last, and what follows."""
    match = _EDGES.fullmatch(text)
    return (match[1], match[2], match[3]) if match else (text, "", "")


def in_brackets(text: str) -> bool:
    """Whether it is one message in brackets, and nothing else."""
    opened = sum(map(text.count, OPENING_BRACKETS))
    return opened == 1 and text[0] in OPENING_BRACKETS and text[-1] in CLOSING_BRACKETS


def head_word(name: str) -> str:
    """What kind of thing a name is for: its last word or, in a script without spaces, character."""
    return name.split()[-1].lower() if regex.match(SPACED_LETTER, name[-1], regex.V1) else name[-1]
