"""Puts a book on disk without destroying anything of the user's."""

import hashlib
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.files.inputs import book_members
from waves.formats.common.extensions import check_written, names_format, stem, usual_output
from workers.store.db import Store
from workers.store.tables import Output


def default_output(book: Path, recipe: Recipe, chapters: str | None) -> Path:
    book = book.expanduser()
    book, name = (
        (book.resolve(), f"{book.resolve().name}.zip") if book.is_dir() else (book, book.name)
    )
    return book.with_name(output_name(name, book_members(book), recipe, chapters))


def output_name(book: str, members: Iterable[str], recipe: Recipe, chapters: str | None) -> str:
    """Batches of chapters get files of their own, so that the next does not replace the last."""
    batch = "".join((chapters or "").split())
    parts = [stem(book), recipe.target, batch, "rehearsal" * recipe.rehearsal]
    return ".".join(filter(None, parts)) + usual_output(book, members)


def check_output(path: Path, book: Path | None = None) -> Path:
    """Refuses now a path that would fail after the money is spent."""
    path = path.expanduser().resolve()
    check_written(path.name)
    if str(path).encode(errors="replace").decode() != str(path):
        raise InputError("the output's path is not valid Unicode: choose another with -o")
    if path.exists() and not path.is_file():
        raise InputError(f"the output {path} is not a file")
    if book and path.exists() and path.samefile(book.expanduser()):
        raise InputError("the output would overwrite the book itself")
    if book and path.is_relative_to(book.expanduser().resolve()):
        raise InputError("the output would become a chapter: write it outside the book's folder")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write in {path.parent}: {error.strerror}; use -o") from None
    return path


def check_folder(path: Path) -> Path:
    """Makes it, if it is not there."""
    path = path.expanduser().resolve()
    if path.is_file() or (names_format(path.name) and not path.is_dir()):
        raise InputError(f"--split writes a folder, not {path.name}: --format says of which files")
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
    return path


def write_output(
    store: Store, path: Path, data: bytes, contents: Mapping[str, int] | None = None
) -> Path | None:
    """Returns where the file that was there went, if it had anything that the new one lacks.

    `contents` says how much a book has of each chapter.
    """
    backup = None
    partial = path.with_name(f".wavebook-{os.getpid()}-{_digest(bytes(path))[:8]}.part")
    try:
        # Inside the transaction, so that two commands that end together take turns.
        with store.writing() as session:
            record = session.get(Output, str(path)) or Output(path=str(path), digest="")
            with partial.open("wb") as file:
                file.write(data)
                os.fsync(file.fileno())
            if path.exists() and _would_lose(path.read_bytes(), record, data, contents):
                names = (path.with_name(f"{path.stem}.backup-{n}{path.suffix}") for n in count(1))
                backup = path.rename(next(name for name in names if not name.exists()))
            partial.replace(path)
            record.digest, record.contents = _digest(data), dict(contents or {})
            session.add(record)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise InputError(
            f"cannot write {path}: {error.strerror}; the translation is safe in the store, and "
            "`wavebook export` writes it"
        ) from None
    return backup


def _would_lose(old: bytes, record: Output, new: bytes, contents: Mapping[str, int] | None) -> bool:
    """Whether the user has changed the file, or it has more of some chapter."""
    if old == new or _digest(old) != record.digest:
        return old != new
    if record.contents is None:
        # An earlier version wrote it, and kept no account.
        return contents is not None and len(new) < len(old)
    return bool(Counter(record.contents) - Counter(contents))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
