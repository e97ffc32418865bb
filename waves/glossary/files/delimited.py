"""Glossaries in CSV, in tab-separated lines, and in lines with an arrow."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

import regex

from config.errors import InputError
from waves.glossary.files.rows import (
    COMMENT,
    HEADER_WITHIN,
    MOST_ROWS,
    Lines,
    Row,
    columns_of,
    table_rows,
)

# What a spreadsheet would take for a formula. An apostrophe in front keeps it text.
FORMULA = regex.compile(r"'*[=+\-@＝＋－＠]")
_ARROW = regex.compile(r"->|=>|→| = ")


def text_rows(text: str) -> Iterator[Row]:
    """Rows of a table with any delimiter, or lines of `source -> target # note`."""
    lines = io.StringIO(text, newline=None).readlines()
    if len(lines) > 2 * MOST_ROWS:
        raise InputError(f"has over {MOST_ROWS:,} rows")
    sample = list(islice((line for line in lines if line.strip() and not COMMENT.match(line)), 50))
    for delimiter in "\t;,|":
        cells = (line.replace('"', "").split(delimiter) for line in sample[:HEADER_WITHIN])
        if any(map(columns_of, cells)):
            return table_rows(_delimited(lines, delimiter))
    found = {mark: sum(mark in line for line in sample) for mark in "\t;,="}
    arrows = sum(bool(_ARROW.search(line)) for line in sample)
    delimiter = max(found, key=found.__getitem__)
    if arrows and arrows >= found[delimiter]:
        return _arrow_rows(lines)
    return table_rows(_delimited(lines, delimiter))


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


def _arrow_rows(lines: list[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip() and not COMMENT.match(line):
            source, *rest = _ARROW.split(line, maxsplit=1)
            target, *note = regex.split(r"\s#", "".join(rest), maxsplit=1)
            yield Row(f"line {number}", {"source": source, "target": target, "note": "".join(note)})
