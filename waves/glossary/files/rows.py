"""A glossary file's rows as named cells, each with its place in the file."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import regex

from config.errors import InputError
from config.languages import Pair
from waves.formats.common.encodings import COLOUR_CODE
from waves.glossary.files.columns import columns_of, for_pair, meaning_of, meanings, plain

MOST_ROWS = 100_000
# A header may stand under this many rows of titles.
HEADER_WITHIN = 10
_INVISIBLE = regex.compile(COLOUR_CODE + r"|[\p{Cc}\p{Cs}\u200b\ufeff\ufffe\uffff]")
_STROKE = r"[-=_*~+—–＝－＊～\u2500-\u257f]"
# A line across the file or under a table's header, or a section's title: === People ===.
RULE = regex.compile(
    rf"(?=.*{_STROKE}\s?{_STROKE}\s?{_STROKE})(?:{_STROKE}|[\s:|,;])++"
    rf"|(?!\*\*[^*]){_STROKE}{{2,}}+[^\t,;=>→|]{{1,60}}{_STROKE}{{2,}}+[\s,;]*"
)
COMMENT = regex.compile(r"\s*(?:#|//)")

Lines = list[tuple[str, list[str]]]


class Row(NamedTuple):
    place: str
    cells: dict[str, str]
    # Why its cells cannot be trusted.
    fault: str = ""


def clean(cell: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(cell.split()))).strip()


def _is_row(cells: list[str]) -> bool:
    text = "\t".join(cells).strip()
    return bool(text) and not RULE.fullmatch(text)


def table_rows(lines: Lines, pair: Pair | None) -> Iterator[Row]:
    lines = [(place, cells) for place, cells in lines if _is_row(cells)]
    headers = ((n, columns_of(cells)) for n, (_, cells) in enumerate(lines[:HEADER_WITHIN], 1))
    start, columns = next((header for header in headers if header[1]), (0, None))
    if columns is None:
        yield from _headless(lines)
        return
    header, columns = lines[start - 1][1], for_pair(columns, pair)
    for place, cells in lines[start:]:
        named = {name: cells[at] for name, at in columns.items() if at < len(cells)}
        if cells == header or (COMMENT.match(cells[0]) and not named.get("target")):
            continue
        overlong = "".join(cells[len(header) :]).strip()
        yield Row(
            place, named, overlong and "more cells than the header has; quote a cell that needs it"
        )


def _numbered(lines: Lines, column: int) -> Lines:
    """The rows, if they are numbered from 1 in this column. One row above them is a header."""
    marks = [cells[column].strip(" .)") if len(cells) > column + 2 else "" for _, cells in lines]
    start = marks.index("1") if "1" in marks[:2] else len(lines)
    return lines[start:] if all(map(str.isdecimal, marks[start:])) else []


def _check_no_header(cells: list[str]) -> None:
    """`source,gender` heads a table that lacks a side. It is no term with its translation."""
    named = set(map(meaning_of, cells))
    if len(named) == 2 and None not in named:
        lacking = "target" if "source" in named else "source"
        raise InputError(f"has a header with no column called {lacking}")


def _headless(lines: Lines) -> Iterator[Row]:
    """The source and the target come first. Any further cell is a kind, a gender or a note."""
    lines = [(place, cells) for place, cells in lines if not COMMENT.match(cells[0])]
    margin = min(
        (next(n for n, c in enumerate(cells) if c.strip()) for _, cells in lines), default=0
    )
    _check_no_header(lines[0][1][margin : margin + 2] if lines else [])
    # A lone first cell may be a term without its translation, so a title has to say that it is one.
    first = [cell for cell in lines[0][1] if cell.strip()] if len(lines) > 1 else []
    titled = len(first) == 1 and regex.search(
        r"(?i)gloss|глосс|словар|термин|术语|词汇|用語", first[0]
    )
    lines = lines[bool(titled) :]
    if numbered := _numbered(lines, margin):
        lines, margin = numbered, margin + 1
    for place, cells in lines:
        named = dict(zip(("source", "target"), cells[margin:], strict=False))
        notes = []
        for cell in filter(str.strip, cells[margin + 2 :]):
            if plain(cell) in meanings("kinds") and "kind" not in named:
                named["kind"] = cell
            elif plain(cell) in meanings("genders") and "gender" not in named:
                named["gender"] = cell
            else:
                notes.append(cell.strip())
        yield Row(place, named | {"note": ", ".join(notes)})
