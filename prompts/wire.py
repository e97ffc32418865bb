"""The line format of requests and replies.

Book text and model text only ever follow a marker on a line of their own, with every line break
taken out. So no text can start a line, and nothing in it can pass for a marker or a section.
"""

import re
from collections.abc import Iterable, Iterator

STORY = "# STORY"
GLOSSARY = "# GLOSSARY"
SCENE = "# SCENE"
BEFORE = "# BEFORE"
BEFORE_TRANSLATED = "# BEFORE, TRANSLATED"
AFTER = "# AFTER"
AFTER_TRANSLATED = "# AFTER, TRANSLATED"
SOURCE = "# SOURCE"
TRANSLATION = "# TRANSLATION"
PIECES = "# PIECES"
KNOWN = "# KNOWN"
CHAPTER = "# CHAPTER"
SETTLED = "# SETTLED"
ENTRIES = "# ENTRIES"
TASK = "# TASK"
# The kind of a record, which a model may number, and end with a colon.
_KIND = re.compile(r"^(?:\d+[.)] *)?([*`]*[A-Za-z]+[*`]*) *[:|｜]")

# Models like to set the marker in bold, or to write it with the source's brackets.
_NUMBERED = re.compile(r"\s*(\*\*)?[\[［【](\d{1,6})[\]］】](?(1)\*\*)\s*(.*)")


def one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def numbered(texts: Iterable[str | None]) -> list[str]:
    """None keeps its number, and is not shown."""
    return [f"[{n}] {one_line(text)}" for n, text in enumerate(texts, 1) if text is not None]


def quoted(text: str) -> list[str]:
    return [f"> {one_line(text)}"] if text else []


def listed(items: Iterable[str]) -> list[str]:
    return [f"- {one_line(item)}" for item in items]


def read_numbered(line: str) -> tuple[int, str] | None:
    """The first marker of a line and the text after it, in which further markers are just text."""
    match = _NUMBERED.match(line)
    return (int(match[2]), match[3].strip()) if match else None


def reply_lines(reply: str) -> list[str]:
    """The lines that say something: no blank ones, code fences or rules."""
    lines = map(str.strip, reply.splitlines())
    return [line for line in lines if line and not re.fullmatch(r"```\w*|-{3,}", line)]


def records(reply: str) -> Iterator[tuple[str, list[str]]]:
    """The first field in capitals, and the other fields, of each line that has several."""
    for line in reply_lines(reply):
        line = _KIND.sub(r"\1|", line.strip("-|• "), count=1)
        kind, *fields = (part.strip(" *`") for part in re.split("[|｜]", line))
        if fields:
            yield kind.upper(), fields
