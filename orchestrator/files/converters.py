"""Formats that another process turns into one that Wavebook stores: PDF, MOBI and AZW3.

Only the result is stored, so an export needs no converter, and does not change with its version.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from config.errors import InputError
from waves.formats.common.extensions import PDF, stem

MOST_SECONDS = 900
# Where Calibre's installers put it, which is not always on the PATH.
_CALIBRE = (
    "ebook-convert",
    "/Applications/calibre.app/Contents/MacOS/ebook-convert",
    r"C:\Program Files\Calibre2\ebook-convert.exe",
)
REFUSED = 3


def convert(name: str, data: bytes) -> tuple[str, bytes, list[str]]:
    """The name and the bytes to store, and warnings."""
    extension = Path(name).suffix.lower()
    with tempfile.TemporaryDirectory(prefix="wavebook-") as folder:
        # The user's name for it could be taken for an option.
        (source := Path(folder, f"book{extension}")).write_bytes(data)
        result = source.with_suffix(".html" if extension == PDF else ".epub")
        warnings = (_read_pdf if extension == PDF else _run_calibre)(name, source, result)
        return stem(name) + result.suffix, result.read_bytes(), warnings


def _read_pdf(name: str, source: Path, result: Path) -> list[str]:
    module = "orchestrator.files.pdf_process"
    ended = _run(name, sys.executable, "-P", "-Xutf8", "-m", module, str(source), str(result), name)
    if ended.returncode == REFUSED:
        raise InputError(ended.stdout.strip())
    if ended.returncode:
        fault = "is damaged, or is over the limit of memory for reading a PDF"
        raise InputError(f"{name} {fault} ({_last_words(ended)})")
    return ended.stdout.splitlines()


def _run_calibre(name: str, source: Path, result: Path) -> list[str]:
    program = next(filter(None, map(shutil.which, _CALIBRE)), None)
    if program is None:
        raise InputError(
            f"{name} is read through Calibre, whose ebook-convert was not found: install Calibre "
            "from calibre-ebook.com, or convert the book to EPUB"
        )
    if _is_cut_short(source.read_bytes()):
        raise InputError(f"{name} is damaged: its end is missing")
    ended = _run(name, program, str(source), str(result), "--no-default-epub-cover")
    if "DRMError" in ended.stderr or "locked by DRM" in ended.stderr + ended.stdout:
        raise InputError(f"{name} is locked with DRM: use a copy without it")
    if ended.returncode or not result.exists():
        raise InputError(f"Calibre cannot convert {name}: {_last_words(ended)}")
    return []


def _is_cut_short(book: bytes) -> bool:
    """Calibre converts what there is of it, and says nothing. A table gives each record's place."""
    last = 78 + 8 * (int.from_bytes(book[76:78]) - 1)
    return book[60:68] == b"BOOKMOBI" and int.from_bytes(book[last : last + 4]) > len(book)


def _run(name: str, *command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        limit = f"{MOST_SECONDS // 60} minutes"
        raise InputError(f"{name} is over the limit of {limit} for reading it") from None
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}") from None


def _last_words(ended: subprocess.CompletedProcess[str]) -> str:
    return (ended.stderr.strip().splitlines() or ["it gave no reason"])[-1][:200]
