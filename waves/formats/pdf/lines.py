"""The lines of a PDF's pages, in the order in which they were printed.

Places are in points, along the line and down the page, however the text is turned.
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median_high

import regex

from waves.formats.pdf.glyphs import INFERRED, Glyph
from waves.language.scripts import CJK, count_cjk

# Fonts give these for the letters that they look like.
_LOOK_ALIKE = regex.compile(r"[\u2e80-\u2fdf\ufb00-\ufb06]")
_HANGUL = regex.compile(r"\p{Hangul}")
_READING = regex.compile(r"[\p{Hira}\p{Kana}\p{Bopo}ー]")
# Of the size of the text that they stand by.
_LARGEST_READING = 0.62
# What a line is not broken inside: a word, or a character with the marks that cling to it.
_UNBROKEN = regex.compile(
    rf"(?V1)[\p{{Ps}}\p{{Pi}}]*(?:[{CJK}\p{{Hangul}}][\p{{P}}ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ--\p{{Ps}}\p{{Pi}}]*"
    rf"|[^ {CJK}]+)|."
)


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


def lines_of(glyphs: list[Glyph], page: int) -> list[Line]:
    glyphs = _without_readings(glyphs)
    steps = ((b.left - a.left, b.top - a.top) for a, b in pairwise(glyphs))
    ways = Counter(0 if abs(x) >= abs(y) else 1 if y > 0 else -1 for x, y in steps)
    way = max(ways, key=ways.__getitem__, default=0)
    runs = _columns([_turned(glyph, way) for glyph in glyphs]) if way else _rows(glyphs)
    spaces = [run[0].space for run in runs[1:]] + [""]
    return [_line(run, space, page) for run, space in zip(runs, spaces, strict=False)]


def _without_readings(glyphs: list[Glyph]) -> list[Glyph]:
    sizes = [glyph.size for glyph in glyphs if not _READING.match(glyph.text)]
    least = _LARGEST_READING * median_high(sizes or [0])
    return [glyph for glyph in glyphs if glyph.size > least or not _READING.match(glyph.text)]


def _turned(glyph: Glyph, way: int) -> Glyph:
    """For text that runs down the page, as Japanese does, or up. There, the library's box holds
    only the ink."""
    text, left, right, top, bottom, size, space = glyph
    if way < 0:
        return Glyph(text, -bottom, -top, left, right, size, space)
    if (form := unicodedata.decomposition(text)).startswith("<vertical>"):
        text = chr(int(form.split()[1], 16))
    if count_cjk(text) and (spare := size - (bottom - top)) > 0:
        category = unicodedata.category(text)
        top -= spare if category == "Ps" else 0 if category in ("Pe", "Po") else spare / 2
        bottom = top + size
    return Glyph(text, top, bottom, -right, -left, size, space)


def _rows(glyphs: list[Glyph]) -> list[list[Glyph]]:
    rows: list[list[Glyph]] = []
    for glyph in glyphs:
        if rows and _follows(rows[-1][-1], glyph):
            rows[-1].append(glyph)
        else:
            rows.append([glyph])
    return rows


def _columns(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """The library swaps characters of neighbouring columns that stand side by side."""
    columns: list[list[Glyph]] = []
    for glyph in glyphs:
        near = (each for each in columns[:-4:-1] if glyph.left - each[-1].right < 3 * glyph.size)
        if column := next((each for each in near if _follows(each[-1], glyph)), None):
            column.append(glyph)
        else:
            columns.append([glyph])
    # A page may have a second tier of them.
    tiers = accumulate(
        (a[0].top - b[0].top > 9 * a[0].size for a, b in pairwise(columns)), initial=0
    )
    ordered = sorted(zip(tiers, columns, strict=True), key=lambda each: (each[0], each[1][0].top))
    return [column for _, column in ordered]


def _follows(before: Glyph, after: Glyph) -> bool:
    shared = min(before.bottom, after.bottom) - max(before.top, after.top)
    height = min(before.bottom - before.top, after.bottom - after.top)
    return 2 * shared >= height and after.left > before.left - 2 * before.size


def _line(glyphs: list[Glyph], ending: str, page: int) -> Line:
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(glyphs)]
    stretch = median_high(gaps or [0])
    spaces = Counter(glyph.space for glyph in glyphs[1:])
    pieces = [glyphs[0].text]
    for (before, glyph), gap in zip(pairwise(glyphs), gaps, strict=True):
        space = glyph.space
        if space == INFERRED:
            # Chinese is justified by gaps, and set a little apart from other scripts.
            wide = [_is_wide(before), _is_wide(glyph)]
            beside = any(wide) and count_cjk(before.text + glyph.text) == 1
            # So is Korean, whose own spaces are then printed.
            beside |= spaces[" "] > 0 and len(_HANGUL.findall(before.text + glyph.text)) == 1
            space = " " * (gap > (stretch + 0.15 if all(wide) else 0.9 if beside else 0.1))
        pieces.append(space + glyph.text)
    text = "".join(pieces)
    first = _UNBROKEN.match(text)
    word = glyphs[: len("".join(first[0].split())) if first else 1]
    text = _LOOK_ALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    # Characters beyond the basic plane come in halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(
        text + " " * (ending == " "),
        page,
        glyphs[0].left,
        glyphs[-1].right,
        median_high(glyph.top + glyph.bottom for glyph in glyphs) / 2,
        median_high(glyph.size for glyph in glyphs),
        word[-1].right - word[0].left,
    )


def _is_wide(glyph: Glyph) -> bool:
    square = glyph.right - glyph.left > 0.9 * glyph.size and not glyph.text.isalpha()
    return square or count_cjk(glyph.text) > 0
