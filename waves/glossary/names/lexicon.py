"""The word lists of lexicon.yaml."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def _lists() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load((files("waves.glossary.names") / "lexicon.yaml").read_bytes()))


@cache
def listed(language: str, name: str) -> frozenset[str]:
    """A list's entries. It is empty for a language that has no such list."""
    return frozenset(_lists().get(language, {}).get(name, "").split())


@cache
def table(language: str, name: str) -> dict[str, tuple[str, ...]]:
    """A list of `value:key,key` entries, as the values of each key."""
    values: dict[str, tuple[str, ...]] = {}
    for entry in sorted(listed(language, name)):
        value, _, keys = entry.partition(":")
        for key in keys.split(","):
            values[key] = (*values.get(key, ()), value)
    return values
