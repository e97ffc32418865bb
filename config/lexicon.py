"""The words that the checks look for. A language that is not listed has none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_NOTHING = "(?!)"


@dataclass(frozen=True)
class Lexicon:
    """Patterns, which lexicon.yaml explains."""

    negation: str = _NOTHING
    negation_last: bool = False
    idioms: str = _NOTHING
    implied: str = _NOTHING
    numerals: Mapping[int, str] = field(default_factory=dict)
    multipliers: Mapping[int, str] = field(default_factory=dict)
    loose: Mapping[int, str] = field(default_factory=dict)
    counted: str = ""
    converted: str = _NOTHING
    figurative: str = _NOTHING
    clock: str = _NOTHING
    not_names: str = ""


@cache
def _lexicons() -> dict[str, Lexicon]:
    def compact(value: Any) -> Any:
        return "".join(value.split()) if isinstance(value, str) else value

    table = yaml.safe_load((files("config") / "lexicon.yaml").read_bytes())
    return {
        code: Lexicon(**{name: compact(value) for name, value in entry.items()})
        for code, entry in table.items()
    }


def lexicon(code: str) -> Lexicon:
    return _lexicons().get(code) or Lexicon()


def has_lexicon(code: str) -> bool:
    return code in _lexicons()


@cache
def vocabulary(code: str) -> list[list[str]]:
    """The language's entries for each everyday meaning, in the same order for every language."""
    lines = (files("config") / "vocabulary.txt").read_text("utf-8").splitlines()
    codes, *rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [row[codes.index(code)].split() for row in rows] if code in codes else []
