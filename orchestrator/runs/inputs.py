"""Reads the user's files: the book, the brief, the config and its templates."""

import stat
from dataclasses import dataclass
from pathlib import Path

from config.errors import InputError
from config.knobs import Knobs
from prompts.render import bundled_names
from waves.book import SourceChapter
from waves.formats.decode import decode
from waves.formats.txt import read_txt

MOST_BOOK_BYTES = 64 * 2**20
# The brief goes into every request.
MOST_BRIEF_CHARACTERS = 20_000
_MOST_SMALL_FILE_BYTES = 2**20
OTHER_FORMATS = {".azw3", ".doc", ".docx", ".epub", ".fb2", ".mobi", ".pdf", ".rtf", ".zip"}


def read_file(path: Path, most: int) -> bytes:
    try:
        path = path.expanduser()
        info = path.stat()
        if not stat.S_ISREG(info.st_mode):
            raise InputError(f"{path} is not a file")
        if info.st_size > most:
            raise InputError(f"{path} is over the limit of {most // 2**20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _read_text(path: Path) -> str:
    text = decode(read_file(path, _MOST_SMALL_FILE_BYTES), path.name)
    return "\n".join(line.rstrip() for line in text.splitlines())


@dataclass(frozen=True)
class Reading:
    """The options that decide how a file is read."""

    encoding: str | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class BookFile:
    name: str
    data: bytes
    chapters: list[SourceChapter]


def read_book(path: Path, reading: Reading) -> BookFile:
    data = read_file(path, MOST_BOOK_BYTES)
    if path.suffix.lower() in OTHER_FORMATS:
        raise InputError(f"{path.name} is not plain text, the only format read: convert it to TXT")
    # A file's name need not be valid Unicode.
    name = path.name.encode(errors="backslashreplace").decode()
    return BookFile(name, data, read_txt(data, name, reading.encoding, reading.pattern))


def read_brief(path: Path) -> str:
    brief = _read_text(path).strip()
    if len(brief) > MOST_BRIEF_CHARACTERS:
        raise InputError(f"{path.name} is over the {MOST_BRIEF_CHARACTERS:,} characters of a brief")
    return brief


def read_config(path: Path | None) -> tuple[Knobs, dict[str, str]]:
    """The knobs, and the text of each template that they override."""
    if path is None:
        return Knobs(), {}
    knobs = Knobs.parse(_read_text(path), path.name)
    if knobs.prompts is None:
        return knobs, {}
    folder = path.expanduser().parent / Path(knobs.prompts).expanduser()
    files = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*.j2"))}
    if not files:
        raise InputError(f"{path.name}: prompts: no .j2 templates in {folder}")
    for name in files:
        if name not in bundled_names() and not name.startswith("notes/"):
            raise InputError(f"{files[name]} overrides no template that Wavebook has")
    return knobs, {name: _read_text(file) + "\n" for name, file in files.items()}
