"""The files of `check` and `lint`."""

import io
import unicodedata
from pathlib import Path

from pydantic import BaseModel, ValidationError

from config.errors import InputError, first_problem
from config.languages import language
from orchestrator.runs.inputs import MOST_BOOK_BYTES, read_file
from waves.formats.decode import decode
from waves.text.scripts import count_letters, count_own

# A long chapter. A pair of this size takes a few seconds.
_MOST_PAIR_CHARACTERS = 200_000


class _Row(BaseModel):
    src: str
    dst: str


def read_pairs(path: Path) -> dict[int, tuple[str, str]]:
    """Each source and its translation, by the number of its line."""
    text = decode(read_file(path, MOST_BOOK_BYTES), path.name)
    return {
        number: _pair(line, f"{path.name}, line {number}")
        for number, line in enumerate(io.StringIO(text, newline=None), 1)
        if line.strip()
    }


def _pair(line: str, place: str) -> tuple[str, str]:
    try:
        row = _Row.model_validate_json(line.strip())
    except ValidationError as error:
        problem = ": ".join(filter(None, first_problem(error))).replace("line 1 ", "")
        raise InputError(
            f'{place}: not a JSON object with strings "src" and "dst" ({problem})'
        ) from None
    if len(row.src) + len(row.dst) > _MOST_PAIR_CHARACTERS:
        raise InputError(f"{place}: over {_MOST_PAIR_CHARACTERS:,} characters; split the pair")
    return unicodedata.normalize("NFC", row.src), unicodedata.normalize("NFC", row.dst)


def read_russian(path: Path, encoding: str | None) -> str:
    data = read_file(path, MOST_BOOK_BYTES)
    text = "" if data.startswith(b"PK\3\4") else decode(data, path.name, encoding)
    # A fix would turn the quotes of XML attributes into Russian ones.
    if data.startswith(b"PK\3\4") or text.lstrip().lower().startswith(("<?xml", "<!doc", "<html")):
        raise InputError(f"{path.name} is not plain text, which is all that lint reads")
    if 5 * count_own(text, language("ru")) < count_letters(text):
        raise InputError(f"{path.name} is not Russian, or its encoding was misread: see --encoding")
    return text


def write_text(path: Path, text: str) -> None:
    try:
        path.expanduser().write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
