"""Turns a PDF into an HTML page of its headings and paragraphs."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import regex

from config.errors import InputError
from waves.document.inline import writable
from waves.formats.pdf.glyphs import read_pages
from waves.formats.pdf.lines import Line, lines_of
from waves.formats.pdf.paragraphs import paragraphs, usual_size
from waves.formats.pdf.running_heads import running_heads
from waves.language.line_joins import LineJoins
from waves.language.scripts import count_letters

# Of the size of the book's text.
_SMALLEST_HEADING = 1.1
_LONGEST_HEADING = 200
# A scanned page may be stamped with a site's name.
_LONGEST_STAMP = 60
_UNREADABLE = regex.compile(r"[\ufffd\p{Co}\p{Cc}--\n]", regex.V1)
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_OCR = "run it through OCR first, for example with ocrmypdf"


def pdf_as_html(data: bytes, file_name: str) -> tuple[bytes, list[str]]:
    """With warnings of all that is left out."""
    pages, pictured = [], []
    for number, (glyphs, has_picture) in enumerate(read_pages(data, file_name), 1):
        pages.append(lines_of(glyphs, number))
        pictured += [number] * has_picture
    scanned = [n for n in pictured if sum(len(line.text) for line in pages[n - 1]) < _LONGEST_STAMP]
    if 2 * len(scanned) > len(pages) or not any(pages):
        raise InputError(f"{file_name} is a scan, or has no text layer: {_OCR}")
    size = usual_size(line for page in pages for line in page)
    margins = running_heads(pages, size)
    found = paragraphs([[line for line in page if line not in margins] for page in pages], size)
    joins = LineJoins([[line.text for line in lines] for lines in found])
    texts = [joins.joined([line.text for line in lines]) for lines in found]
    unreadable = _check_letters("\n".join(texts), file_name)

    warnings = []
    if margins:
        forms = Counter(regex.sub(r"\d+", "#", line.text.strip()) for line in _in_order(margins))
        shown = ", ".join(f"“{form[:60]}”" for form, _ in forms.most_common(3))
        warnings.append(
            f"running heads and page numbers left out: {len(margins)}, such as {shown}."
        )
    if scanned:
        warnings.append(f"these pages may be scans, whose text is not read: {_listed(scanned)}.")
    if illustrated := sorted(set(pictured) - set(scanned)):
        warnings.append(f"the pictures on these pages are left out: {_listed(illustrated)}.")
    if unreadable:
        warnings.append(f"characters that the PDF's fonts do not name: {unreadable}.")
    return _html(found, texts, size), warnings


def _check_letters(text: str, file_name: str) -> int:
    unreadable, letters = len(_UNREADABLE.findall(text)), count_letters(text)
    if 10 * unreadable > letters:
        raise InputError(f"{file_name} has fonts that do not say what their letters are: {_OCR}")
    if 2 * len(_RIGHT_TO_LEFT.findall(text)) > letters:
        raise InputError(f"{file_name} is written from right to left, which is not read from a PDF")
    return unreadable


def _html(found: Sequence[Sequence[Line]], texts: Sequence[str], size: float) -> bytes:
    sizes = [round(lines[0].size) for lines in found]
    ranks = sorted({each for each in sizes if each > _SMALLEST_HEADING * size}, reverse=True)
    blocks = []
    for own, text in zip(sizes, texts, strict=True):
        is_heading = own in ranks and len(text) <= _LONGEST_HEADING
        tag = f"h{min(ranks.index(own) + 1, 6)}" if is_heading else "p"
        blocks.append(f"<{tag}>{escape(writable(text), quote=False)}</{tag}>")
    return "\n".join(["<html><body>", *blocks, "</body></html>"]).encode("utf-8-sig")


def _in_order(lines: set[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (line.page, line.y, line.left))


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:10])) + f" and {len(numbers) - 10} more" * (
        len(numbers) > 10
    )
