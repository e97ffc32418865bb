"""The files of `check` and `lint`."""

from pathlib import Path

from config.errors import InputError
from config.languages import language
from orchestrator.files.inputs import MOST_BOOK_BYTES, read_file
from orchestrator.files.json_lines import TextPair, read_rows
from waves.formats.common.encodings import GIVE_ENCODING, decode
from waves.language.scripts import count_letters, count_own

# A long chapter. A pair of this size takes a few seconds.
_MOST_PAIR_CHARACTERS = 200_000


def read_pairs(path: Path) -> dict[int, tuple[str, str]]:
    """Each source and its translation, by the number of its line."""
    pairs = {}
    for number, row in read_rows(path, TextPair):
        if len(row.src) + len(row.dst) > _MOST_PAIR_CHARACTERS:
            raise InputError(
                f"{path.name}, line {number}: over {_MOST_PAIR_CHARACTERS:,} characters; "
                "split the pair"
            )
        pairs[number] = row.src, row.dst
    return pairs


def read_russian(path: Path, encoding: str | None) -> str:
    data = read_file(path, MOST_BOOK_BYTES)
    text = "" if data.startswith(b"PK\3\4") else decode(data, path.name, encoding, GIVE_ENCODING)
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
