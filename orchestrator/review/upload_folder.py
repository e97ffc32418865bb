"""What a form has sent, kept for a day while its estimate is looked at.

A run takes the book's bytes into the database and has no output file, so no worker needs this.
"""

import json
import secrets
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from flask import abort
from werkzeug.datastructures import FileStorage

from config.errors import InputError
from orchestrator.review.page_context import context
from orchestrator.review.wording import _

# The fields that take files. Each has a folder, where a file keeps its name for the format's sake.
FILE_FIELDS = ("path", "earlier", "glossary", "config")
_KEPT_SECONDS = 24 * 3600


class Upload:
    def __init__(self, name: str) -> None:
        self.name, self.folder = name, context().uploads / name
        if not (name.isalnum() and len(name) < 99 and self.folder.is_dir()):
            abort(404, _("An upload is kept for a day, and this one is gone. Add the book again."))

    @classmethod
    def create(cls) -> "Upload":
        for folder in context().uploads.glob("*"):
            with suppress(OSError):
                if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    shutil.rmtree(folder)
        name = secrets.token_hex(8)
        (context().uploads / name).mkdir(parents=True, mode=0o700)
        return cls(name)

    def files(self, field: str) -> list[Path]:
        return sorted(path for path in (self.folder / field).rglob("*") if path.is_file())

    def keep_files(self, field: str, files: Sequence[FileStorage]) -> None:
        """They take the place of the field's earlier ones."""
        folder = self._emptied(field)
        for number, file in enumerate(files):
            name = str(file.filename).replace("\\", "/").rpartition("/")[2]
            try:
                # Two volumes may each have a 1.txt.
                path = folder / str(number) / name if (folder / name).is_file() else folder / name
                path.parent.mkdir(exist_ok=True)
                file.save(path)
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", error)
                said = _(
                    "cannot keep a file called %(name)s: %(cause)s", name=name[:80], cause=cause
                )
                raise InputError(said) from None

    def keep_file(self, field: str, name: str, data: bytes) -> None:
        folder = self._emptied(field)
        if data:
            (folder / name).write_bytes(data)

    @property
    def typed(self) -> dict[str, str]:
        """What is too long for an address, or has to outlast the browser's Back."""
        with suppress(OSError, ValueError):
            return dict(json.loads((self.folder / "typed.json").read_bytes()))
        return {}

    def note(self, typed: Mapping[str, str]) -> None:
        (self.folder / "typed.json").write_text(json.dumps({**self.typed, **typed}), "ascii")

    def _emptied(self, field: str) -> Path:
        shutil.rmtree(folder := self.folder / field, ignore_errors=True)
        folder.mkdir()
        return folder
