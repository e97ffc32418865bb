"""Writes terms in a form that reads back the same, and in which no cell is a formula."""

import csv
import io
import json
from collections.abc import Iterable

import regex

from config.errors import InputError
from waves.glossary.bank import Term
from waves.glossary.files.csv_and_text import FORMULA
from waves.glossary.files.rows import clean

_HEADER = ["source", "target", "kind", "gender", "note", "status", "entity"]


def write_glossary(terms: Iterable[Term], suffix: str) -> bytes:
    """`suffix` is .csv, .json or .xlsx."""
    writers = {".csv": _csv, ".json": _json, ".xlsx": _xlsx}
    if (writer := writers.get(suffix.lower())) is None:
        raise InputError(f"a glossary is written as .csv, .json or .xlsx, not {suffix!r}")
    rows = [
        [t.source.replace("|", "\\|"), t.target, t.kind, t.gender or "", t.note, t.status, t.entity]
        for t in terms
    ]
    return writer([[clean(cell) for cell in row] for row in rows])


def _csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    # Quoted throughout, or a spreadsheet that splits at semicolons could find a formula inside.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        ["'" + cell if FORMULA.match(cell) else cell for cell in row] for row in [_HEADER, *rows]
    )
    # Without the byte-order mark, Excel takes the file for the local code page.
    return text.getvalue().encode("utf-8-sig")


def _json(rows: list[list[str]]) -> bytes:
    entries = [dict(zip(_HEADER, row, strict=True)) for row in rows]
    return (json.dumps(entries, ensure_ascii=False, indent=2) + "\n").encode()


def _xlsx(rows: list[list[str]]) -> bytes:
    import openpyxl
    from openpyxl.cell import Cell, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Glossary")
    sheet.freeze_panes = "A2"
    for column in "ABEG":
        sheet.column_dimensions[column].width = 30

    def text(value: str) -> Cell:
        # _x000D_ is how the format escapes a character, so a text like it has to be escaped.
        cell = WriteOnlyCell(sheet, regex.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value))
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for row in [_HEADER, *rows]:
        sheet.append(list(map(text, row)))
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
