"""Glossaries in CSV, in tab-separated lines, and in lines with an arrow or a dash."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

import regex

from config.errors import InputError
from config.languages import Pair
from waves.glossary.files.columns import columns_of
from waves.glossary.files.rows import (
    COMMENT,
    HEADER_WITHIN,
    MOST_ROWS,
    RULE,
    Lines,
    Row,
    table_rows,
)

# What a spreadsheet would take for a formula. An apostrophe in front keeps it text.
FORMULA = regex.compile(r"'*[=+\-@＝＋－＠]")
_ARROW = regex.compile(r"->|=>|→| = ")
_DASH = regex.compile(r"\s[-–—]\s")
_COLON = regex.compile(r"：|:\s")
_BULLET = regex.compile(r"\A\s*[-*•]\s+")
# After a term: `# a smith` or `[male]`.
_NOTE = regex.compile(r"(?|\s#(.*)|(?<=\w)\s\[(\w+)\]\s*$)")
_WORDS = r"[^\t,;=>→|:：\[\]—–-]{1,60}"
_SECTION = regex.compile(rf"[\[【]{_WORDS}[\]】]|{_WORDS}[:：]")
# Excel's note of the delimiter.
_SEP = regex.compile(r"\Asep=.(?=[\r\n])")


def text_rows(text: str, pair: Pair | None) -> Iterator[Row]:
    """Rows of a table with any delimiter, or lines of `source -> target # note`."""
    lines = io.StringIO(_SEP.sub("", text), newline=None).readlines()
    if len(lines) > 2 * MOST_ROWS:
        raise InputError(f"has over {MOST_ROWS:,} rows")
    lines = list(_without_sections(lines))
    sample = list(islice((line for line in lines if line.strip() and not COMMENT.match(line)), 50))
    for delimiter in "\t;,|":
        cells = (line.replace('"', "").split(delimiter) for line in sample[:HEADER_WITHIN])
        if any(map(columns_of, cells)):
            return table_rows(_delimited(lines, delimiter), pair)
    found = {mark: sum(mark in _head(line, mark) for line in sample) for mark in "\t;,="}
    arrows = sum(bool(_ARROW.search(line)) for line in sample)
    delimiter = max(found, key=found.__getitem__)
    if arrows and arrows >= found[delimiter]:
        return _arrow_rows(lines, _ARROW)
    for mark in () if found[delimiter] else (_DASH, _COLON):
        if any(map(mark.search, sample)):
            return _arrow_rows(lines, mark)
    return table_rows(_delimited(lines, delimiter), pair)


def _without_sections(lines: list[str]) -> Iterator[str]:
    """Blanks the rules, and the titles of sections: in brackets, before a colon, or underlined."""
    texts = ["", *map(str.strip, lines), ""]
    quoted = False
    for line, above, text, below in zip(lines, texts, texts[1:], texts[2:], strict=False):
        apart = not above or RULE.fullmatch(above)
        underlined = apart and RULE.fullmatch(below) and _SECTION.fullmatch(f"{text}:")
        title = not quoted and (underlined or _SECTION.fullmatch(text))
        quoted ^= line.count('"') % 2 == 1
        yield "\n" if RULE.fullmatch(text) or (title and not quoted) else line


def _head(line: str, mark: str) -> str:
    """Where the mark can be a delimiter. In `source=target, with a comma` it is not."""
    return _DASH.split(line.partition("=")[0], maxsplit=1)[0] if mark in ";," else line


def _delimited(lines: list[str], delimiter: str) -> Lines:
    # Tab-separated lists are mostly typed, and a quotation mark there may be just that.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=delimiter != "\t")
    table, line = [], 1
    try:
        for cells in reader:
            cells = [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells]
            table.append((f"line {line}", cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: check its quotation marks ({error})") from None
    return table


def _arrow_rows(lines: list[str], arrow: regex.Pattern[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip() and not COMMENT.match(line):
            source, *rest = arrow.split(_BULLET.sub("", line), maxsplit=1)
            target, *note = _NOTE.split("".join(rest), maxsplit=1)
            yield Row(f"line {number}", {"source": source, "target": target, "note": "".join(note)})
