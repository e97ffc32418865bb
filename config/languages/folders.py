"""Reads the languages' folders. A language with no file on a topic has no words for it."""

from functools import cache
from pathlib import Path
from typing import Any

from config.yaml_files import parse_bundled

NOTHING = "(?!)"
_HOME = Path(__file__).parent


@cache
def load(code: str, topic: str) -> dict[str, Any]:
    file = _HOME / code / f"{topic}.yaml"
    return dict(parse_bundled(file.read_bytes())) if file.is_file() else {}


def patterns(code: str, topic: str) -> dict[str, Any]:
    """Patterns are for folded text, and white space in them means nothing. In a language with
    spaces they match whole words."""
    return {
        key: "".join(value.split()) if isinstance(value, str) else value
        for key, value in load(code, topic).items()
    }


@cache
def languages_with(topic: str) -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in _HOME.glob(f"*/{topic}.yaml")))


@cache
def notes() -> dict[str, str]:
    """Every language's advice to the model, by the name of its template: notes/from_zh.j2."""
    found = sorted(_HOME.glob("*/notes/*.j2"))
    return {f"notes/{file.name}": file.read_text(encoding="utf-8") for file in found}
