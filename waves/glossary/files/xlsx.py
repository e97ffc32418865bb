"""Glossaries in XLSX."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from config.errors import InputError
from config.languages import Pair
from waves.glossary.files.columns import columns_of
from waves.glossary.files.rows import HEADER_WITHIN, MOST_ROWS, Lines, Row, table_rows

_MOST_COLUMNS = 50
_MOST_UNPACKED_BYTES = 128 * 2**20


def sheet_rows(data: bytes, pair: Pair | None) -> Iterator[Row]:
    """The rows of every visible sheet with a header, or of the first if none has one."""
    try:
        sheets = _sheets(data)
    except InputError:
        raise
    except Exception as error:
        # The library lets through whatever its ZIP and XML readers raise.
        raise InputError(f"is not a readable XLSX workbook ({type(error).__name__})") from None
    filled = [[row for row in sheet if any(row[1])] for sheet in sheets]
    headed = [s for s in filled if any(columns_of(cells) for _, cells in s[:HEADER_WITHIN])]
    for sheet in headed or list(filter(None, filled))[:1]:
        yield from table_rows(sheet, pair)


def _sheets(data: bytes) -> list[Lines]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise InputError(f"unpacks to over {_MOST_UNPACKED_BYTES // 2**20} MiB")
    sheets = []
    # Its warnings are about styles and extensions, none of which is read.
    with warnings.catch_warnings(action="ignore"):
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            # Some programs state a sheet's size wrongly.
            sheet.reset_dimensions()
            where = f"sheet {sheet.title}, " if len(visible) > 1 else ""
            lines = []
            for number, row in enumerate(
                sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), 1
            ):
                if any(value is not None for value in row):
                    cells = ["" if value is None else unescape(str(value)) for value in row]
                    lines.append((f"{where}row {number}", cells))
                if len(lines) > MOST_ROWS + HEADER_WITHIN:
                    raise InputError(f"has over {MOST_ROWS:,} rows")
            sheets.append(lines)
    return sheets
