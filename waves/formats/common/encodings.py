"""Bytes to text."""

import unicodedata
from collections.abc import Sequence

import charset_normalizer
import regex

from config.errors import InputError

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
# A stray control character is debris from an editor; more than this share is not text.
_MOST_CONTROL = 0.02


def likeliest_encoding(data: bytes) -> str:
    best = charset_normalizer.from_bytes(data).best()
    return best.encoding if best else "utf_8"


def decode(
    data: bytes, file_name: str, encoding: str | None = None, among: Sequence[str] = ()
) -> str:
    """The text of a file in NFC, without control characters.

    A list of names is too unlike prose to be told from noise, so it needs encodings to be `among`.
    """
    if encoding:
        try:
            text = data.decode(encoding)
        except LookupError:
            raise InputError(f"unknown encoding {encoding!r}") from None
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise InputError(
                f"{file_name} is not {encoding}, or is damaged: line {line} has the byte "
                f"0x{data[error.start]:02x} where it cannot be; save it again from an editor"
            ) from None
    elif matches := charset_normalizer.from_bytes(
        data, cp_isolation=list(among), threshold=1 if among else 0.2
    ):
        # A few words of UTF-8 can score worse than their garbled reading in another encoding.
        text = str(next((m for m in matches if "utf_8" in m.could_be_from_charset), matches.best()))
    else:
        raise InputError(
            f"{file_name} is binary, or is damaged text: with --encoding, the bad line is named"
        )
    clean, removed = _CONTROL.subn("", text)
    if removed - text.count("\u200b") > 2 + len(text) * _MOST_CONTROL:
        raise InputError(f"{file_name} is binary, not text")
    return unicodedata.normalize("NFC", clean)
