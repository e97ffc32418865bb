"""Reads the user's files: the book, the brief, the config and its templates."""

import os
import stat
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from config.errors import InputError
from config.knobs import Knobs
from orchestrator.files.converters import convert
from orchestrator.files.own_output import OwnOutput, skipped_notice
from prompts.render import bundled_names
from waves.book import READER_VERSION, SourceChapter
from waves.formats.common.encodings import decode
from waves.formats.common.extensions import (
    CHAPTER_FILES,
    Format,
    format_of,
    is_chapter_file,
    is_converted,
)

MOST_BOOK_BYTES = 64 * 2**20
# For a book that can hold pictures.
MOST_ILLUSTRATED_BYTES = 256 * 2**20
# The brief goes into every request.
MOST_BRIEF_CHARACTERS = 20_000
_MOST_SMALL_FILE_BYTES = 2**20
_STANDARD_INPUT, _PASTED = Path("-"), "input.txt"
_PICTURES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}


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
    version: int = READER_VERSION
    # What is passed over, since the book has it: characters of a text, or files of a folder.
    start: int = 0


# Gives that for a file's name and bytes.
KnownStart = Callable[[str, bytes], int]


def _from_the_top(name: str, data: bytes) -> int:
    return 0


@dataclass(frozen=True)
class BookFile:
    name: str
    data: bytes
    chapters: list[SourceChapter]
    reading: Reading
    warnings: Sequence[str]
    # Those of them that hold only for this version of the reader.
    reader_warnings: Sequence[str] = ()


def read_book(
    path: Path, reading: Reading, own: OwnOutput | None = None, known: KnownStart = _from_the_top
) -> BookFile:
    """A folder is read as an archive of its files, which is how it is stored."""
    if path.expanduser().is_dir():
        folder = path.expanduser().resolve()
        name, (data, skipped) = f"{_printable(folder.name)}.zip", _pack_folder(folder, own)
    else:
        name, skipped = _printable(path.name), []
        if is_converted(name):
            name, data, warnings = convert(name, read_file(path, MOST_ILLUSTRATED_BYTES))
            return open_book_file(name, data, replace(reading, encoding=None), warnings)
        only_text = format_of(name) in (Format.TXT, Format.MARKDOWN, Format.HTML)
        data = read_file(path, MOST_BOOK_BYTES if only_text else MOST_ILLUSTRATED_BYTES)
    return _without(open_book_file(name, data, replace(reading, start=known(name, data))), skipped)


def _without(file: BookFile, skipped: Sequence[str]) -> BookFile:
    return replace(file, warnings=[*file.warnings, skipped_notice(skipped)]) if skipped else file


def open_book_file(name: str, data: bytes, reading: Reading, noted: Sequence[str] = ()) -> BookFile:
    from waves.formats.any_format import Source, read_with_warnings

    chapters, warnings = read_with_warnings(Source(name, data, **asdict(reading)))
    shown = [f"Warning: {each}" for each in (*noted, *warnings)]
    return BookFile(name, data, chapters, reading, shown, shown[len(noted) :])


def read_files(
    paths: Sequence[Path],
    reading: Reading,
    own: OwnOutput | None = None,
    known: KnownStart = _from_the_top,
) -> BookFile:
    """Several are read as a folder of them would be."""
    from waves.formats.common.archive import pack

    skipped = own.among([str(path) for path in paths], Path()) if own else []
    paths = [path for path in paths if str(path) not in skipped]
    if len(paths) == 1 and paths[0] != _STANDARD_INPUT:
        return _without(read_book(paths[0], reading, own, known), skipped)
    members: dict[str, bytes] = {}
    for path in dict.fromkeys(paths):
        name = _PASTED if path == _STANDARD_INPUT else _printable(path.name).replace("\\", "%")
        if not is_chapter_file(name) or path.expanduser().is_dir():
            raise InputError(f"add {path} by itself: files that go together are {CHAPTER_FILES}")
        data = _standard_input() if path == _STANDARD_INPUT else read_file(path, MOST_BOOK_BYTES)
        # Two volumes' folders may each have a 1.txt.
        members[f"{len(members)}/{name}" if name in members else name] = data
        if sum(map(len, members.values())) > MOST_ILLUSTRATED_BYTES:
            raise InputError(f"the files are over the limit of {MOST_ILLUSTRATED_BYTES >> 20} MiB")
    if len(members) > 1:
        name, data = "chapters.zip", pack(sorted(members.items()), compress=False)
    return _without(open_book_file(name, data, replace(reading, start=known(name, data))), skipped)


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(MOST_BOOK_BYTES + 1)
    if len(data) > MOST_BOOK_BYTES:
        raise InputError(f"standard input is over the limit of {MOST_BOOK_BYTES >> 20} MiB")
    return data


def _printable(name: str) -> str:
    # A file's name need not be valid Unicode.
    return name.encode(errors="backslashreplace").decode()


def book_members(path: Path) -> list[str]:
    """The names of the files in a folder or a ZIP archive."""
    from waves.formats.common.archive import MOST_MEMBERS, Archive

    if not path.is_dir():
        zipped = not is_converted(path.name) and format_of(path.name) is Format.ZIP
        return list(Archive(read_file(path, MOST_ILLUSTRATED_BYTES), path.name)) if zipped else []

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {error.filename}: {error.strerror}")

    names: list[str] = []
    for root, folders, files in os.walk(path, onerror=refuse):
        folders[:] = [folder for folder in folders if not folder.startswith(".")]
        names += [Path(root, file).relative_to(path).as_posix() for file in files]
        if len(names) > MOST_MEMBERS:
            raise InputError(f"{path} is over the limit of {MOST_MEMBERS:,} files")
    return sorted(names)


def _pack_folder(folder: Path, own: OwnOutput | None) -> tuple[bytes, list[str]]:
    """The archive, and the names of the files that were skipped."""
    from waves.formats.common.archive import pack

    names = book_members(folder)
    skipped: list[str] = []
    # An EPUB that was unpacked, as Apple Books keeps them.
    if "META-INF/container.xml" not in names:
        skipped = own.among(names, folder) if own else []
        chapters = list(filter(is_chapter_file, sorted({*names} - {*skipped})))
        if not chapters:
            raise InputError(f"{folder} has no chapters in it, which are {CHAPTER_FILES}")
        linking = any(format_of(name) in (Format.MARKDOWN, Format.HTML) for name in chapters)
        names = chapters + [n for n in names if linking and Path(n).suffix.lower() in _PICTURES]
    members, size = [], 0
    for name in names:
        data = read_file(folder / name, MOST_BOOK_BYTES)
        members.append((_printable(name).replace("\\", "%"), data))
        if (size := size + len(data)) > MOST_ILLUSTRATED_BYTES:
            raise InputError(f"{folder} is over the limit of {MOST_ILLUSTRATED_BYTES // 2**20} MiB")
    # Uncompressed, since the bytes identify the edition and zlib's differ between machines.
    return pack(members, compress=False), skipped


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
