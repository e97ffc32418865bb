"""The characters of a PDF's pages with their places, as the library gives them."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from config.errors import InputError

MOST_PAGES = 10_000
MOST_CHARACTERS = 10_000_000
# A space where the library sees a gap.
INFERRED = "\n"
# How the library reports a hyphen at the end of a line.
_HYPHENS = "\x02\ufffe"


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    # The space that was printed before it, or INFERRED.
    space: str


def read_pages(data: bytes, file_name: str) -> Iterator[tuple[list[Glyph], bool]]:
    """Each page's characters, and whether it has a picture."""
    characters = 0
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MOST_PAGES:
                raise InputError(f"{file_name} is over the limit of {MOST_PAGES:,} pages")
            for page in document:
                text = page.get_textpage()
                if (characters := characters + text.count_chars()) > MOST_CHARACTERS:
                    limit = f"{MOST_CHARACTERS:,} characters"
                    raise InputError(f"{file_name} is over the limit of {limit}")
                pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
                yield _glyphs(text), next(pictures, None) is not None
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{file_name} has a password or DRM: use a copy without it") from None
        raise InputError(f"{file_name} is damaged, or is not a PDF") from None


def _glyphs(page: Any) -> list[Glyph]:
    glyphs: list[Glyph] = []
    box, matrix, handle, space = raw.FS_RECTF(), raw.FS_MATRIX(), page.raw, ""
    sizes: dict[tuple[float, float], float] = {}
    for index in range(page.count_chars()):
        text = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if text.isspace():
            printed = not raw.FPDFText_IsGenerated(handle, index)
            space = text if printed else space or INFERRED
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, ctypes.byref(box))
        left, right, top, bottom = box.left, box.right, -box.top, -box.bottom
        shape = (round(right - left, 1), round(bottom - top, 1))
        if shape not in sizes:
            raw.FPDFText_GetMatrix(handle, index, ctypes.byref(matrix))
            scale = abs(complex(matrix.c, matrix.d))
            sizes[shape] = round(abs(raw.FPDFText_GetFontSize(handle, index)) * scale, 1) or 1
        if text in _HYPHENS:
            text = "-"
        elif text == "\0" or (
            not text.isascii() and raw.FPDFText_HasUnicodeMapError(handle, index)
        ):
            text = "\ufffd"
        glyphs.append(Glyph(text, left, right, top, bottom, sizes[shape], space))
        space = ""
    return glyphs
