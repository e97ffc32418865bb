"""Reads the word lists. A language with no file on a topic has no words for it."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

NOTHING = "(?!)"


@cache
def load(code: str, topic: str) -> dict[str, Any]:
    file = files("config.words") / code / f"{topic}.yaml"
    return dict(yaml.safe_load(file.read_bytes())) if file.is_file() else {}


def patterns(code: str, topic: str) -> dict[str, Any]:
    """Patterns are for folded text, and white space in them means nothing. In a language with
    spaces they match whole words."""
    return {
        key: "".join(value.split()) if isinstance(value, str) else value
        for key, value in load(code, topic).items()
    }


@cache
def languages_with(topic: str) -> tuple[str, ...]:
    folders = files("config.words").iterdir()
    return tuple(sorted(each.name for each in folders if (each / f"{topic}.yaml").is_file()))
