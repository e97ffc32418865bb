"""Bytes to text."""

import unicodedata

import charset_normalizer
import regex

from config.errors import InputError

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
# A stray control character is debris from an editor; more than this share is not text.
_MOST_CONTROL = 0.02


def decode(data: bytes, file_name: str, encoding: str | None = None) -> str:
    """The text of a file in NFC, without control characters."""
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
    elif (match := charset_normalizer.from_bytes(data).best()) is not None:
        text = str(match)
    else:
        raise InputError(
            f"{file_name} is binary, or is damaged text: with --encoding, the bad line is named"
        )
    clean, removed = _CONTROL.subn("", text)
    if removed - text.count("\u200b") > 2 + len(text) * _MOST_CONTROL:
        raise InputError(f"{file_name} is binary, not text")
    return unicodedata.normalize("NFC", clean)
