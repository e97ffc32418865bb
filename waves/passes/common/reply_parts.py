"""Takes a numbered reply apart into segments and terms, however the model has dressed it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import regex

from prompts import wire
from waves.checks.remarks import has_speech
from waves.glossary.bank import KINDS
from waves.language.sentences import is_finished

_TERMS_TITLE = regex.compile(r"[#*_\s]*TERMS[:*_\s]*|#+ [\w ]{1,30}:?", regex.IGNORECASE)
# What a model writes instead, in the target language.
_OTHER_TITLE = regex.compile(r"\**\w[\w ]{0,29}[:*]*")
# A number as in a list: 1.  1)  (1)  **1.**  Segment 1:
_LIST_NUMBER = regex.compile(
    r"^([\s>#*_`•+-]*)(?i:segment |сегмент )?\(?(\d{1,6})(\**)[.):：、](?!\d)"
)
# Between a number and its text. A hyphen may also open speech.
_ARROW = regex.compile(r"^(?:→|[-=]>|[-–](?= [—–«]))\s*")
_EMPHASIS = regex.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")


@dataclass
class Parts:
    # Each number with its line, and then the lines with no number that follow it.
    segments: list[tuple[int, list[str]]] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    # Whether the model got as far as the terms, and so had done with its last segment.
    closed: bool = False


def take_apart(reply: str, sources: Mapping[int, str]) -> Parts:
    parts, source_text = Parts(), "\n".join(sources.values())
    lines = wire.reply_lines(reply, source_text)
    marked = {number for number, _ in filter(None, map(wire.read_numbered, lines))}
    for line in lines:
        numbered = wire.read_numbered(line)
        if not numbered and not parts.closed:
            # Beside proper markers, a list is more likely to be a part of the story.
            listed = wire.read_numbered(_LIST_NUMBER.sub(r"\1[\2]\3", line))
            if listed and (not marked or listed[0] in sources.keys() - marked):
                numbered = listed
        if numbered and parts.closed:
            # The model may take up its work again, but may also number its terms, or start anew.
            if "|" in line or numbered[0] in dict(parts.segments):
                parts.terms.append(numbered[1])
                continue
            parts.closed = False
        if numbered:
            number, text = numbered
            parts.segments.append((number, [_bare(number, text, sources.get(number, ""))]))
        elif parts.closed:
            parts.terms.append(line)
        elif parts.segments:
            _add_unnumbered(parts, line, source_text)
    return parts


def without_cut_end(reply: str, sources: Mapping[int, str]) -> str | None:
    """A reply that was cut off among its terms, less the broken line and any loop. Else None."""
    parts = take_apart(reply, sources)
    if not parts.closed:
        return None
    segments = (f"[{number}] " + "\n".join(lines) for number, lines in parts.segments)
    return "\n".join([*segments, "# TERMS", *dict.fromkeys(parts.terms[:-1])])


def term_fields(line: str) -> list[str]:
    return [part.strip(" *`") for part in line.strip("-|• ").split("|")]


def _add_unnumbered(parts: Parts, line: str, source_text: str) -> None:
    lines, fields = parts.segments[-1][1], term_fields(line)
    if _TERMS_TITLE.fullmatch(line):
        parts.closed = True
    elif len(fields) > 2 and fields[0] in source_text and fields[2].lower() in KINDS:
        parts.closed = True
        parts.terms.append(line)
        if len(lines) > 1 and is_finished(lines[-2]) and _OTHER_TITLE.fullmatch(lines[-1]):
            lines.pop()
    else:
        lines.append(line)


def _bare(number: int, text: str, source: str) -> str:
    """Without a second marker, a separator or emphasis that the source gives no reason for."""
    if source[:1].isalpha() or has_speech(source[:1]):
        text = _ARROW.sub("", text.removeprefix(f"[{number}] "))
    if source[:1].isalpha() and not has_speech(source):
        text = text.removeprefix("- ")
    match = _EMPHASIS.fullmatch(text)
    return match[2].strip() if match and match[1][0] not in source else text
