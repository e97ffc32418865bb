"""The lines of a PDF's pages, in the order in which they were printed.

Places are in points, along the line and down the page, however the text is turned.
"""

import ctypes
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high
from typing import Any, NamedTuple

import pypdfium2
import regex
from pypdfium2 import raw

from config.errors import InputError
from waves.language.scripts import CJK, count_cjk

MOST_PAGES = 10_000
MOST_CHARACTERS = 10_000_000
# How the library reports a hyphen at the end of a line.
_HYPHENS = "\x02\ufffe"
# Fonts give these for the letters that they look like.
_LOOK_ALIKE = regex.compile(r"[\u2e80-\u2fdf\ufb00-\ufb06\ufe10-\ufe19\ufe30-\ufe48]")
_READING = regex.compile(r"[\p{Hira}\p{Kana}\p{Bopo}ー]")
# Of the size of the text that they stand by.
_LARGEST_READING = 0.62
# What a line is not broken inside: a word, or a character with the marks that cling to it.
_UNBROKEN = regex.compile(
    rf"(?V1)[\p{{Ps}}\p{{Pi}}]*(?:[{CJK}\p{{Hangul}}][\p{{P}}ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ--\p{{Ps}}\p{{Pi}}]*"
    rf"|[^ {CJK}]+)|."
)


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    # After a space that was printed, or one that the library has inferred.
    space: str


@dataclass(frozen=True, eq=False)
class Line:
    # With the space at its end, if that was printed.
    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    # The width of its first word.
    opening: float


def read_lines(data: bytes, file_name: str) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that have a picture."""
    pages, pictured, characters = [], [], 0
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MOST_PAGES:
                raise InputError(f"{file_name} is over the limit of {MOST_PAGES:,} pages")
            for number, page in enumerate(document, 1):
                text = page.get_textpage()
                if (characters := characters + text.count_chars()) > MOST_CHARACTERS:
                    limit = f"{MOST_CHARACTERS:,} characters"
                    raise InputError(f"{file_name} is over the limit of {limit}")
                pages.append(_lines(_upright(_without_readings(_glyphs(text))), number))
                pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
                pictured += [number] * (next(pictures, None) is not None)
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{file_name} has a password or DRM: use a copy without it") from None
        raise InputError(f"{file_name} is damaged, or is not a PDF") from None
    return pages, pictured


def _glyphs(page: Any) -> list[_Glyph]:
    glyphs: list[_Glyph] = []
    box, matrix, handle, space = raw.FS_RECTF(), raw.FS_MATRIX(), page.raw, ""
    sizes: dict[tuple[float, float], float] = {}
    for index in range(page.count_chars()):
        text = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if text.isspace():
            printed = not raw.FPDFText_IsGenerated(handle, index)
            space = text if printed else space or "\n"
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
        glyphs.append(_Glyph(text, left, right, top, bottom, sizes[shape], space))
        space = ""
    return glyphs


def _without_readings(glyphs: list[_Glyph]) -> list[_Glyph]:
    sizes = [glyph.size for glyph in glyphs if not _READING.match(glyph.text)]
    least = _LARGEST_READING * median_high(sizes or [0])
    return [glyph for glyph in glyphs if glyph.size > least or not _READING.match(glyph.text)]


def _upright(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Turns a page on which the text runs down, as Japanese does, or up."""
    steps = ((b.left - a.left, b.top - a.top) for a, b in pairwise(glyphs))
    ways = Counter(0 if abs(x) >= abs(y) else 1 if y > 0 else -1 for x, y in steps)
    way = max(ways, key=ways.__getitem__, default=0)
    if way > 0:
        return [_Glyph(g.text, g.top, g.bottom, -g.right, -g.left, *g[5:]) for g in glyphs]
    if way < 0:
        return [_Glyph(g.text, -g.bottom, -g.top, g.left, g.right, *g[5:]) for g in glyphs]
    return glyphs


def _lines(glyphs: list[_Glyph], page: int) -> list[Line]:
    starts = [0, *(n for n, pair in enumerate(pairwise(glyphs), 1) if not _follows(*pair))]
    return [
        _line(glyphs[start:end], glyphs[end].space if end < len(glyphs) else "", page)
        for start, end in pairwise([*starts, len(glyphs)] if glyphs else [])
    ]


def _follows(before: _Glyph, after: _Glyph) -> bool:
    shared = min(before.bottom, after.bottom) - max(before.top, after.top)
    height = min(before.bottom - before.top, after.bottom - after.top)
    return 2 * shared >= height and after.left > before.left - 2 * before.size


def _line(glyphs: list[_Glyph], after: str, page: int) -> Line:
    pieces = [glyphs[0].text]
    for before, glyph in pairwise(glyphs):
        space = glyph.space
        if space == "\n":
            # Justified Chinese has gaps, and no spaces.
            wide = _is_wide(before) and _is_wide(glyph)
            gap = (glyph.left - before.right) / glyph.size
            space = " " if gap > (0.9 if wide else 0.1) else ""
        pieces.append(space + glyph.text)
    text = "".join(pieces)
    first = _UNBROKEN.match(text)
    word = glyphs[: len("".join(first[0].split())) if first else 1]
    text = _LOOK_ALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    # Characters beyond the basic plane come in halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(
        text + " " * (after == " "),
        page,
        glyphs[0].left,
        glyphs[-1].right,
        median_high(glyph.top + glyph.bottom for glyph in glyphs) / 2,
        median_high(glyph.size for glyph in glyphs),
        word[-1].right - word[0].left,
    )


def _is_wide(glyph: _Glyph) -> bool:
    square = glyph.right - glyph.left > 0.9 * glyph.size and not glyph.text.isalpha()
    return square or count_cjk(glyph.text) > 0
