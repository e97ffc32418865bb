"""Bytes to text: by the encoding that is given or declared, or else by the library's one guess."""

import codecs
import re
import unicodedata
from collections.abc import Sequence

import charset_normalizer

from config.errors import InputError

# What a message tells the user to do. Only the first is open for every file.
SAVE_AS_UTF8 = "save it as UTF-8"
GIVE_ENCODING = "name its encoding with --encoding, or save it as UTF-8"

# UTF-32's first mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
# Text from a bulletin board has these. Without its escape character, one would pass for text.
COLOUR_CODE = r"\x1b\[[0-9;]*m"
# A lone class is found several times as fast as the whole pattern.
_ANY_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_CONTROL = re.compile(f"{COLOUR_CODE}|{_ANY_CONTROL.pattern}")
# A stray control character is debris from an editor; more than this share is not text.
_MOST_CONTROL = 0.02


def decode(
    data: bytes, file_name: str, encoding: str | None = None, remedy: str = SAVE_AS_UTF8
) -> str:
    """The text of a file in NFC, without control characters."""
    encoding = encoding or evident_encoding(data) or guess_encoding(data)
    if encoding is None:
        raise InputError(f"{file_name} is binary, damaged or in an unknown encoding: {remedy}")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"{file_name}: unknown encoding {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{file_name} is not {encoding}, or is damaged: line {line} has the byte "
            f"0x{data[error.start]:02x} where it cannot be; {remedy}"
        ) from None
    clean, removed = _CONTROL.subn("", text) if _ANY_CONTROL.search(text) else (text, 0)
    if removed - text.count("\u200b") > 2 + len(text) * _MOST_CONTROL:
        raise InputError(f"{file_name} is binary, not text")
    return unicodedata.normalize("NFC", clean)


def evident_encoding(data: bytes) -> str | None:
    """That of a byte-order mark, or UTF-8, whose rules other text all but never keeps to."""
    for encoding, marks in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return encoding
    if data.isascii():
        # So are ISO-2022-JP, with its escapes, and English or Russian in UTF-16 with no mark.
        return None if b"\x1b" in data or b"\0" in data else "utf-8"
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def guess_encoding(data: bytes, among: Sequence[str] = (), most_noise: float = 0.2) -> str | None:
    """The library heeds an HTML page's declaration too, unless the text belies it.

    Its answer is often wrong for under a line of text, and among the Latin code pages. Narrowing
    `among` is no cure for a book: each encoding that is left out is then misread as another.
    """
    best = charset_normalizer.from_bytes(
        data, cp_isolation=list(among), threshold=most_noise
    ).best()
    return best.encoding if best else None
