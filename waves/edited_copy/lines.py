"""Reads an edited export as bare lines, since nothing in it may be taken for junk."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from waves.chapters.what_to_translate import RULE_TEXT
from waves.document.inline import Content, Role, lines, spans, text_of
from waves.document.structure import Passage, Style
from waves.formats.any_format import Source, read_document
from waves.formats.common.archive import Archive
from waves.formats.common.encodings import SAVE_AS_UTF8, decode
from waves.formats.common.extensions import Format, format_of
from waves.formats.docx.tracked_changes import accept_changes, comments
from waves.language.folding import fold
from waves.language.scripts import count_letters

# How formats without footnotes show one, and formats without lists an item.
NOTE_MARK, ITEM_MARK = regex.compile(r"\[\d+\]"), regex.compile(r"^(?:(?:\d+\.|•) )+")
_NOTICE = regex.compile(r"\[(?:REHEARSAL|UNFINISHED|PARTIAL|GAPS): [^\[\]]*\]")
_COMMENT = regex.compile(r"(?s)<!--(.*?)-->")
_EMBEDDED = regex.compile(r"data:[\w/+.-]+;base64,[\w+/=]*")
_UNSEEN = regex.compile(r"[\xad\u200b\u2060\ufeff\x00-\x08\x0e-\x1f]")
_NO_LETTERS = regex.compile(r"[\W_]+")
_STRESSED = (Role.EMPHASIS, Role.STRONG, Role.STRIKE)


@dataclass(frozen=True)
class Line:
    text: str
    heading: bool = False
    # The file has it as a footnote.
    note: bool = False
    # Its words in italics, in bold or struck out.
    stressed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Copy:
    name: str
    lines: list[Line]
    # Each with the text that it is on, if the file says.
    comments: list[tuple[str, str]]


def read_copy(name: str, data: bytes) -> Copy:
    """Tracked changes are read as accepted."""
    kind, remarks = format_of(name), []
    if kind is Format.DOCX and data.startswith(b"PK"):
        data = accept_changes(Archive(data, name))
        remarks = list(comments(Archive(data, name)))
    if kind in (Format.MARKDOWN, Format.HTML):
        text = decode(data, name, None, SAVE_AS_UTF8)
        remarks = [(each.strip(), "") for each in _COMMENT.findall(text) if each.strip()]
        # The parser takes some kinds of embedded pictures for text.
        data = _EMBEDDED.sub("picture", text).encode()
    if kind is Format.TXT:
        found = _of_text(decode(data, name, None, SAVE_AS_UTF8))
    else:
        passages = read_document(Source(name, data))[1].passages
        found = (line for passage in passages for line in _of_passage(passage))
    kept = [each for each in found if squeezed(each.text) and not _NOTICE.fullmatch(each.text)]
    return Copy(name, kept, remarks)


def _of_text(text: str) -> Iterator[Line]:
    blanks = 0
    for line in map(str.strip, text.splitlines()):
        # Two blank lines stand between chapters.
        yield Line(line, heading=blanks > 1)
        blanks = 0 if line else blanks + 1


def _of_passage(passage: Passage) -> Iterator[Line]:
    if passage.note and passage.style is Style.HEADING and not count_letters(passage.words):
        return
    if passage.style is Style.RULE:
        yield Line(RULE_TEXT)
    for content, _ in lines(passage.content):
        stressed = (text_of(s.content) for s in spans(content) if s.role in _STRESSED)
        heading = passage.style is Style.HEADING
        yield Line(read_out(content).strip(), heading, bool(passage.note), tuple(stressed))


def read_out(content: Content) -> str:
    """Without pictures and the marks of notes."""
    return "".join(
        part if isinstance(part, str) else read_out(part.content)
        for part in content
        if isinstance(part, str)
        or not (part.role in (Role.IMAGE, Role.INDENT) or (part.opaque and part.target[:1] == "#"))
    )


def squeezed(text: str) -> str:
    """Without the differences that saving a file may make."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


@lru_cache(maxsize=1 << 12)
def wording(text: str) -> str:
    """The same in every format."""
    return squeezed(ITEM_MARK.sub("", NOTE_MARK.sub("", text)))


def letters(text: str) -> str:
    """The same whatever its punctuation, unless it has nothing else."""
    return _NO_LETTERS.sub("", fold(wording(text))) or squeezed(text).replace(" ", "")
