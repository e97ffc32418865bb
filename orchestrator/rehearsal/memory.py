"""Reads a memory: JSON Lines of source segments and their translations."""

import io
import json
from pathlib import Path

from config.errors import InputError
from orchestrator.runs.inputs import MOST_BOOK_BYTES, read_file
from prompts.wire import one_line
from waves.formats.decode import decode


def read_memory(path: Path) -> dict[str, str]:
    memory = {}
    text = decode(read_file(path, MOST_BOOK_BYTES), path.name)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                row = json.loads(line)
                memory[one_line(row["src"])] = one_line(row["dst"])
            except (ValueError, KeyError, TypeError, AttributeError):
                raise InputError(
                    f'{path.name}, line {number}: not a JSON object with strings "src" and "dst"'
                ) from None
    return memory
