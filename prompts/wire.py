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
WORDS = "# WORDS"
TASK = "# TASK"
# The kind of a record, which a model may number, and end with a colon.
_KIND = re.compile(r"^(?:\d+[.)] *)?([*`]*[A-Za-z]+[*`]*) *[:|｜]")

# Models like to put the marker in a list or in bold, to write it with the source's brackets, and
# to set a colon or a stop after it.
_NUMBERED = re.compile(
    r"""(?:[\s\u200b\ufeff>#•+–-]|\*\s|\d+[.)]\s)*(?P<emphasis>[*_`]{0,3})
    \\?[\[［【]\ ?(?i:segment\ |сегмент\ )?(?P<number>\d{1,6})\ ?\\?[\]］】]
    (?:[:：)]|\.(?!\.))?(?P<closed>(?P=emphasis))?(?:[:：]|\ :\ )?\s*(?P<text>.*)""",
    re.VERBOSE,
)
# A model's thinking, the tokens of its chat template, and tags that it wraps its answer in.
_DEBRIS = re.compile(
    r"""<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z) | \[THINK\].*?(?:\[/THINK\]|\Z)
    | <[|｜][^<>\n]{1,40}[|｜]>(?:assistant\b)? | <(?:s|eos|bos|pad|br\ ?/?|[a-z]+_of_[a-z]+)>
    | <([a-z_]+)>(?=.*</\2>) | </[a-z_]+> | \[/?INST\] | \[/\d+\]""",
    re.VERBOSE | re.DOTALL,
)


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
    if not (match := _NUMBERED.match(line)):
        return None
    text, emphasis = match["text"].strip(), match["emphasis"]
    if emphasis and not match["closed"]:
        text = text.removesuffix(emphasis).strip() if text.endswith(emphasis) else emphasis + text
    return int(match["number"]), text


def without_debris(reply: str, book_text: str = "") -> str:
    """A tag that the book itself has is no debris."""

    def kept(match: re.Match[str]) -> str:
        tag = "".join(match[0].partition(">")[:2])
        if tag in book_text:
            return match[0]
        # What follows a token of the template is no part of the line before it.
        return "\n" if tag.startswith(("<|", "<｜")) else " " * tag.startswith("<br")

    return _DEBRIS.sub(kept, reply)


def reply_lines(reply: str, book_text: str = "") -> list[str]:
    """The lines that say something: no debris, blank lines, code fences or rules."""
    lines = map(str.strip, without_debris(reply, book_text).splitlines())
    return [line for line in lines if line and not re.fullmatch(r"```\w*|-{3,}", line)]


def says_none(reply: str) -> bool:
    return any(line.strip(" *`").upper().startswith("NONE") for line in reply_lines(reply))


def records(reply: str) -> Iterator[tuple[str, list[str]]]:
    """The first field in capitals, and the other fields, of each line that has several."""
    for line in reply_lines(reply):
        line = _KIND.sub(r"\1|", line.strip("-|• "), count=1)
        kind, *fields = (part.strip(" *`") for part in re.split("[|｜]", line))
        if fields:
            yield kind.upper(), fields
