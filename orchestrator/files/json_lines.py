"""Reads the user's JSON Lines files."""

import io
import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ValidationError

from config.errors import InputError, first_problem
from orchestrator.files.inputs import MOST_BOOK_BYTES, read_file

Row = TypeVar("Row", bound=BaseModel)
_Composed = Annotated[str, AfterValidator(lambda text: unicodedata.normalize("NFC", text))]


class TextPair(BaseModel):
    src: _Composed
    dst: _Composed


def read_rows(path: Path, shape: type[Row]) -> Iterator[tuple[int, Row]]:
    """Each row, with the number of its line."""
    data = read_file(path, MOST_BOOK_BYTES)
    try:
        # Not the books' decoder: it normalises text, which would move any offsets into it.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8, as JSON has to be") from None
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if line.strip():
                yield number, shape.model_validate_json(line.strip())
        except ValidationError as error:
            problem = ": ".join(filter(None, first_problem(error))).replace("at line 1 ", "at ")
            raise InputError(f"{path.name}, line {number}: {problem}") from None
