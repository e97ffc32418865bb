"""Russian morphology."""

from functools import cache
from typing import Any


@cache
def analyzer() -> Any:
    """Loading the dictionary takes a moment, which only a Russian text should cost."""
    import pymorphy3

    return pymorphy3.MorphAnalyzer()
