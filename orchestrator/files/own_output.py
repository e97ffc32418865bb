"""Tells the books that Wavebook has written from the chapters among which they lie."""

import hashlib
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from waves.formats.common.extensions import is_known_format, stem

# What `output_name` and `write_output` add to a file's stem.
_ENDING = re.compile(
    r"(?P<stem>.+)\.(?P<tag>(?P<code>[a-z]{2,3})(?:-\w+)*)"
    r"(?:\.\d[\d,–-]*)?(?:\.rehearsal)?(?:\.backup-\d+)?"
)


@dataclass(frozen=True)
class OwnOutput:
    # The tag of the language that is being translated into.
    target: str
    digests: Collection[str]

    def has(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() in self.digests

    def among(self, names: Sequence[str], folder: Path) -> list[str]:
        """By their bytes, or by their names: 301.ru.txt in a book that goes into Russian, and
        301.en.txt beside 301.txt. If all the files are such, they are what the user means."""
        books = [name for name in names if is_known_format(name)]
        stems = set(map(stem, books))

        def is_named_so(name: str) -> bool:
            parts = _ENDING.fullmatch(stem(name))
            beside = parts and len(parts["code"]) == 2 and parts["stem"] in stems
            return bool(beside or (parts and parts["tag"] == self.target))

        found = [name for name in books if is_named_so(name) or self._wrote(folder / name)]
        return found if len(found) < len(books) else []

    def _wrote(self, path: Path) -> bool:
        # What is wrong with a file is said when it is read as a chapter.
        with suppress(OSError):
            if self.digests and path.is_file():
                with path.open("rb") as file:
                    return hashlib.file_digest(file, "sha256").hexdigest() in self.digests
        return False


def skipped_notice(names: Sequence[str]) -> str:
    shown = ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)
    return (
        f"Skipped as Wavebook's own output: {shown}. To store the corrections in such a file, use "
        "`wavebook book import`."
    )
