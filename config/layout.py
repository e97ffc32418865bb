"""The words by which a plain-text book marks its headings, and a site its pages."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def _table() -> dict[str, Any]:
    return dict(yaml.safe_load((files("config") / "layout.yaml").read_bytes()))


def one_of(*lists: str) -> str:
    """A pattern for any entry of the named lists, in either case."""
    return f"(?i-x:{'|'.join(entry for name in lists for entry in _table()[name])})"
