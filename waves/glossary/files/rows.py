"""A glossary file's rows as named cells, each with its place in the file."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import regex
import yaml

from config.errors import InputError
from waves.formats.common.encodings import COLOUR_CODE

MOST_ROWS = 100_000
# A header may stand under this many rows of titles.
HEADER_WITHIN = 10
_INVISIBLE = regex.compile(COLOUR_CODE + r"|[\p{Cc}\p{Cs}\u200b\ufeff\ufffe\uffff]")
# Empty, or the rule under a Markdown table's header.
_NO_ROW = regex.compile(r"\s*+(?::?---[-:\s]*)?")
COMMENT = regex.compile(r"\s*(?:#|//)")

Lines = list[tuple[str, list[str]]]


class Row(NamedTuple):
    place: str
    cells: dict[str, str]


@cache
def meanings(section: str) -> dict[str, str]:
    """The words of a section of column_words.yaml, with what each means."""
    sections = yaml.safe_load((files("waves.glossary.files") / "column_words.yaml").read_bytes())
    return {word: meaning for meaning, words in sections[section].items() for word in words}


def clean(cell: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(cell.split()))).strip()


def plain(word: str) -> str:
    words = unicodedata.normalize("NFKC", word).lower().replace("_", " ").split()
    return " ".join(words).rstrip(".:*")


def columns_of(cells: Iterable[str]) -> dict[str, int] | None:
    """The place of each known column, if these cells are a header."""
    names = [plain(cell) for cell in cells]
    # Of two candidates, such as `source` and `name`, the one that is listed first wins.
    columns: dict[str, int] = {}
    for name, meaning in meanings("columns").items():
        if name in names:
            columns.setdefault(meaning, names.index(name))
    return columns if {"source", "target"} <= columns.keys() else None


def header_of(cells: list[str]) -> dict[str, int] | None:
    """As `columns_of`, but a table may also name its columns by their languages."""
    if columns := columns_of(cells):
        return columns
    names, languages = [plain(cell) for cell in cells], meanings("languages")
    places = [at for at, name in enumerate(names) if name in languages]
    # "English, Английский" is a term.
    if len({languages[names[at]] for at in places}) < len(places):
        return None
    names = ["" if name in languages else name for name in names]
    named = set(map(meanings("columns").get, names))
    for at, side in zip(places, (s for s in ("source", "target") if s not in named), strict=False):
        names[at] = side
    return columns_of(names)


def table_rows(lines: Lines) -> Iterator[Row]:
    lines = [(place, cells) for place, cells in lines if not _NO_ROW.fullmatch("".join(cells))]
    headers = ((n, header_of(cells)) for n, (_, cells) in enumerate(lines[:HEADER_WITHIN], 1))
    start, columns = next((header for header in headers if header[1]), (0, None))
    if columns is None:
        yield from _headless(lines)
        return
    header = lines[start - 1][1]
    for place, cells in lines[start:]:
        named = {name: cells[at] for name, at in columns.items() if at < len(cells)}
        if cells == header or (COMMENT.match(cells[0]) and not named.get("target")):
            continue
        if "".join(cells[len(header) :]).strip():
            raise InputError(f"{place}: more cells than the header has; quote a cell that needs it")
        yield Row(place, named)


def _numbered(lines: Lines, column: int) -> Lines:
    """The rows, if they are numbered from 1 in this column. One row above them is a header."""
    marks = [cells[column].strip(" .)") if len(cells) > column + 2 else "" for _, cells in lines]
    start = marks.index("1") if "1" in marks[:2] else len(lines)
    return lines[start:] if all(map(str.isdecimal, marks[start:])) else []


def _headless(lines: Lines) -> Iterator[Row]:
    """The source and the target come first. Any further cell is a kind, a gender or a note."""
    lines = [(place, cells) for place, cells in lines if not COMMENT.match(cells[0])]
    margin = min(
        (next(n for n, c in enumerate(cells) if c.strip()) for _, cells in lines), default=0
    )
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
