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
# A number keeps its sign, and its percent or arrow.
_WORD = r"(?:[-+−－＋](?=\d))?\w+[%％↑↓]*"
# A hyphen or an apostrophe does not end a clause, nor does a space in a script that has them.
_CLAUSE = rf"{_WORD}(?:(?:['’·-]|(?<![\p{{Han}}\p{{Hiragana}}\p{{Katakana}}]) ){_WORD})*"
_TOKEN = regex.compile(rf"({_CLAUSE})|[{_MARKS}]")
_CLAUSES = regex.compile(_CLAUSE)
_EDGES = regex.compile(rf"(\W*?)((?={_WORD}).*(?<={_WORD}))(\W*)", regex.DOTALL)
# The marks that go round a text, by the one that opens. Brackets come first.
PAIRS = dict(zip(f'{OPENING_BRACKETS}<(«„“"', f'{CLOSING_BRACKETS}>)»“”"', strict=True))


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
    """The punctuation before its words, the words, and what follows.

    A quotation or a bracket that has one mark among the words has the other there too.
    """
    if not (match := _EDGES.fullmatch(text)):
        return text, "", ""
    start, end = match.span(2)
    for opening, closing in PAIRS.items():
        early, unclosed = _unpaired(text[start:end], opening, closing)
        if unclosed and closing in text[end:]:
            end = text.index(closing, end) + 1
        if (early or (unclosed and opening == closing)) and opening in text[:start]:
            balanced = opening == closing and not text[start:end].count(opening) % 2
            start = start if balanced else text.rindex(opening, 0, start)
    return text[:start], text[start:end], text[end:]


def _unpaired(text: str, opening: str, closing: str) -> tuple[bool, bool]:
    """Whether a mark closes what the text has not opened, and whether one stays open."""
    depth, early = 0, False
    for mark in text:
        if mark == closing and (depth or opening != closing):
            depth, early = max(depth - 1, 0), early or not depth
        elif mark == opening:
            depth += 1
    return early, depth > 0


def pair_in(text: str) -> str | None:
    """The first kind of brackets, or else of quotation marks, that it shows."""
    return next((a + b for a, b in PAIRS.items() if b in text.partition(a)[2]), None)


def in_brackets(text: str) -> bool:
    """Whether it is one message in brackets, and nothing else."""
    opened = sum(map(text.count, OPENING_BRACKETS))
    return opened == 1 and text[0] in OPENING_BRACKETS and text[-1] in CLOSING_BRACKETS


def head_word(name: str) -> str:
    """What kind of thing a name is for: its last word or, in a script without spaces, character."""
    return name.split()[-1].lower() if regex.match(SPACED_LETTER, name[-1], regex.V1) else name[-1]
