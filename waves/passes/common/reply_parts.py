"""Takes a numbered reply apart into segments and terms, however the model has dressed it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from prompts import wire
from waves.checks.remarks import has_speech, is_speech
from waves.glossary.bank import KINDS
from waves.language.sentences import is_finished

_TERMS_TITLE = regex.compile(r"[#*_\s]*TERMS[:*_\s]*|#+ [\w ]{1,30}:?", regex.IGNORECASE)
# What a model writes instead, in the target language.
_OTHER_TITLE = regex.compile(r"\**\w[\w ]{0,29}[:*]*")
# A number as in a list: 1.  1)  (1)  **1.**  Segment 1:  #1  1 -
_LIST_NUMBER = regex.compile(
    r"^([\s>#*_`•+-]*)(?i:segment |сегмент |абзац |№ ?)?\(?(\d{1,6})(\**)"
    r"(?:[.):：、](?!\d)| [-–] |(?<=[#№]\d+) )"
)
# A row of a table: a number, perhaps the source, and the text.
_ROW = regex.compile(r"^\|? *[*\[]*(\d{1,6})[*\]]* *\|(?:[^|]+\|)?([^|]+)\|$")
_INLINE_MARKER = regex.compile(r"(?<=\S) +(?=(\[(\d{1,6})\]) \S)")
# What a model may put round every text. Fewer texts than this may have it by chance.
_FRAMES = [regex.compile(each) for each in (r"[-–—] (.+)", r'"(.+)"')]
_LEAST_FRAMED = 3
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
    lines = [*_one_to_a_line(lines, sources, source_text)]
    marked = _marked(lines)
    for line in lines:
        numbered = wire.read_numbered(line)
        if not numbered and not parts.closed:
            # Beside proper markers, a list is more likely to be a part of the story.
            listed = wire.read_numbered(_LIST_NUMBER.sub(r"\1[\2]\3", _ROW.sub(r"[\1] \2", line)))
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
    _unframe(parts, sources)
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


def _marked(lines: Sequence[str]) -> set[int]:
    return {number for number, _ in filter(None, map(wire.read_numbered, lines))}


def _one_to_a_line(lines: Sequence[str], sources: Mapping[int, str], book: str) -> Iterator[str]:
    """A marker amid a line starts a segment if no line has it, and the book has no such note."""
    missing = sources.keys() - _marked(lines)
    for line in lines:
        start = 0
        for match in _INLINE_MARKER.finditer(line) if missing and wire.read_numbered(line) else ():
            if int(match[2]) in missing and match[1] not in book:
                yield line[start : match.start()]
                start = match.end()
        yield line[start:]


def _unframe(parts: Parts, sources: Mapping[int, str]) -> None:
    """Takes off a dash or quotes that every text has, though most of the sources are narration.

    Narration loses a hyphen in any case.
    """
    given = [(sources.get(number, ""), lines) for number, lines in parts.segments]
    told = [lines for source, lines in given if source[:1].isalpha() and not has_speech(source)]
    mostly_told = len(given) >= _LEAST_FRAMED and 2 * len(told) > len(given)
    for frame in _FRAMES if mostly_told else ():
        if all(frame.fullmatch(lines[0]) for _, lines in given):
            for source, lines in given:
                bare = frame.sub(r"\1", lines[0], count=1)
                if is_speech(bare) or not is_speech(source):
                    lines[0] = bare
    for lines in told:
        lines[0] = lines[0].removeprefix("- ")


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
    match = _EMPHASIS.fullmatch(text)
    return match[2].strip() if match and match[1][0] not in source else text
