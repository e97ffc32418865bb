"""The inside of a paragraph, in terms that every format shares."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby
from typing import Any, TypeAlias

import regex

from waves.language.scripts import CJK, count_cjk, count_letters
from waves.language.sentences import ends_with_stop


class Role(Enum):
    EMPHASIS = auto()
    STRONG = auto()
    STRIKE = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()
    CODE = auto()
    LINK = auto()
    # A reference to a note that a writer sets apart.
    NOTE = auto()
    # Its content is its alt text.
    IMAGE = auto()
    LINE_BREAK = auto()
    # Nothing that a reader sees: the target of a link, a comment.
    ANCHOR = auto()
    # Wide spaces typed at the start of a paragraph.
    INDENT = auto()
    # The source's text, in a bilingual book.
    ORIGINAL = auto()
    # Markup that means something only in its own format.
    OTHER = auto()


HTML_TAGS = {
    Role.EMPHASIS: "em",
    Role.STRONG: "strong",
    Role.STRIKE: "s",
    Role.SUPERSCRIPT: "sup",
    Role.SUBSCRIPT: "sub",
    Role.CODE: "code",
}


@dataclass(frozen=True, slots=True)
class Span:
    role: Role
    content: "Content" = ()
    # A link's address, where one that begins with # names an anchor; or an image's name.
    target: str = ""
    # True when nothing in it is translated.
    opaque: bool = False
    # The name under which links find it.
    anchor: str = ""
    # What its own format needs to write it again.
    native: Any = None


Content: TypeAlias = tuple[str | Span, ...]

LINE_BREAK = Span(Role.LINE_BREAK, opaque=True)
_SPACES = regex.compile(r"[ \t\r\n\f\v\x85\u2028\u2029]+")
_WRAP_IN_CJK = regex.compile(rf"(?<=[{CJK}…—“”])[ \t]*+\n[ \t\n]*+(?=[{CJK}…—“”])")
_INVISIBLE = regex.compile(r"[\xad\u200b\u2060\ufeff]")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_NOTE_MARK = 6


def text_of(content: Iterable[str | Span]) -> str:
    """What a reader reads."""
    return "".join(
        part
        if isinstance(part, str)
        else " "
        if part.role is Role.LINE_BREAK
        else text_of(part.content)
        for part in content
        if isinstance(part, str) or part.role not in (Role.IMAGE, Role.INDENT)
    )


def writable(text: str) -> str:
    """Without the characters that XML has no way to hold."""
    return _NOT_XML.sub("", text)


def spans(content: Iterable[str | Span]) -> Iterator[Span]:
    for part in content:
        if isinstance(part, Span):
            yield part
            yield from spans(part.content)


def link(content: Content, target: str, native: Any, anchor: str = "") -> Content:
    """A link with no words in it, such as the mark of a note, is not translated."""
    text = text_of(content).strip()
    numbered = len(text) <= _LONGEST_NOTE_MARK and regex.fullmatch(r"\W*[注註*※]\W*\d*\W*", text)
    if numbered or not count_letters(text) or text.startswith(("http://", "https://")):
        return (Span(Role.LINK, content, target, True, anchor, native),)
    return (*anchored(anchor), Span(Role.LINK, content, target, native=native))


def code(content: Content, native: Any) -> Span:
    """Novels use the typewriter face for letters and for machines that speak."""
    return Span(Role.CODE, content, opaque=not is_prose(text_of(content)), native=native)


def is_prose(text: str) -> bool:
    text = text.strip()
    return 2 * count_cjk(text) > len(text) or (
        " " in text and ends_with_stop(text) and not text.endswith((":", ";"))
    )


def anchored(name: str, native: Any = None) -> Content:
    return (Span(Role.ANCHOR, opaque=True, anchor=name, native=native),) if name else ()


def tidy(content: Iterable[str | Span]) -> Content:
    """Joins what a file has split for no reason, and collapses white space."""
    joined: list[str | Span] = []
    parts = (part for part in content if _shows(part))
    for likeness, group in groupby(parts, _likeness):
        alike = list(group)
        if likeness is str:
            joined.append(_collapsed(text_of(alike)))
        elif isinstance(first := alike[0], Span) and not first.opaque:
            inner = tidy(p for span in alike if isinstance(span, Span) for p in span.content)
            # Markup around a note's mark or a picture travels with it.
            bare = all(isinstance(p, Span) and p.opaque and not _is_break(p) for p in inner)
            joined.append(replace(first, content=inner, opaque=bare))
        else:
            joined += alike
    return tuple(joined)


def _shows(part: str | Span) -> bool:
    return bool(part if isinstance(part, str) else part.opaque or part.content)


def _likeness(part: str | Span) -> object:
    if isinstance(part, str):
        return str
    return None if part.opaque else (part.role, part.target, part.native)


def _is_break(part: str | Span) -> bool:
    return isinstance(part, Span) and part.role is Role.LINE_BREAK


def _collapsed(text: str) -> str:
    if "\n" in text:
        text = _WRAP_IN_CJK.sub("", _SPACES.sub(_one_space, text), concurrent=False)
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text, concurrent=False), concurrent=False)
    return unicodedata.normalize("NFC", text)


def _one_space(match: regex.Match[str]) -> str:
    return "\n" if "\n" in match[0] else " "


def lines(content: Content) -> list[tuple[Content, Span | None]]:
    """Each line with the break that ends it. Markup that spans a break is repeated."""
    found: list[tuple[Content, Span | None]] = []
    line: list[str | Span] = []
    for part in content:
        if isinstance(part, str) or (part.opaque and not _is_break(part)):
            line.append(part)
            continue
        for inner, ending in [((), part)] if _is_break(part) else lines(part.content):
            line += [replace(part, content=inner)] if inner else []
            if ending:
                found.append((tuple(line), ending))
                line = []
    return [*found, (tuple(line), None)]


def joined(paragraphs: Iterable[Content], between: str | Span = LINE_BREAK) -> Content:
    return tuple(part for content in paragraphs for part in (between, *content))[1:]


def is_original(content: Content) -> bool:
    return bool(content) and isinstance(content[0], Span) and content[0].role is Role.ORIGINAL
