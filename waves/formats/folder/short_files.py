"""The encoding of a folder's files that are too short to be guessed alone."""

from collections.abc import Mapping

from waves.formats.common.encodings import evident_encoding, guess_encoding
from waves.formats.common.extensions import Format, format_of

_SHORT_BYTES = 300


def guess_short_files(files: Mapping[str, bytes]) -> dict[str, str | None]:
    """A line or two of GBK reads as well as Korean, so their guess is made on the longest file.

    One guess for the whole folder would garble chapters that came from different sites.
    """
    unmarked = {
        name: data
        for name, data in files.items()
        if format_of(name) in (Format.TXT, Format.MARKDOWN) and not evident_encoding(data)
    }
    longest = max(unmarked.values(), key=len, default=b"")
    short = [name for name, data in unmarked.items() if len(data) < _SHORT_BYTES]
    if not short or len(longest) < _SHORT_BYTES:
        return {}
    return dict.fromkeys(short, guess_encoding(longest))
