"""Reads an export that a person has edited: one file, or a folder or archive of chapters."""

from pathlib import Path

from config.errors import InputError
from orchestrator.files.inputs import MOST_ILLUSTRATED_BYTES, book_members, read_file
from waves.edited_copy.lines import Copy, read_copy
from waves.formats.common.archive import Archive
from waves.formats.common.extensions import CHAPTER_FILES, Format, format_of, is_chapter_file
from waves.formats.folder.order import natural_order


def read_copies(path: Path) -> list[Copy]:
    if not (path := path.expanduser()).is_dir():
        return copies_of(path.name, read_file(path, MOST_ILLUSTRATED_BYTES))
    names = _chapter_files(book_members(path), path.name)
    return [read_copy(name, read_file(path / name, MOST_ILLUSTRATED_BYTES)) for name in names]


def copies_of(name: str, data: bytes) -> list[Copy]:
    if format_of(name) is not Format.ZIP:
        return [read_copy(name, data)]
    archive = Archive(data, name)
    return [read_copy(each, archive.text(each)) for each in _chapter_files(list(archive), name)]


def _chapter_files(names: list[str], holder: str) -> list[str]:
    if not (found := natural_order(filter(is_chapter_file, names))):
        raise InputError(f"{holder} has no chapters in it, which are {CHAPTER_FILES}")
    return found
