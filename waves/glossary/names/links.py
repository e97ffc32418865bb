"""A proposal that two names are one person's, and whether it stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from waves.glossary.names.comparison import PROBABLE

Item = TypeVar("Item")


@dataclass(frozen=True)
class Link(Generic[Item]):
    """Two names that may be one person's. The second is the fuller."""

    a: Item
    b: Item
    confidence: float
    reason: str


def standing(links: Iterable[Link[Item]], answers: Iterable[bool | None]) -> list[Link[Item]]:
    """The links that the model confirmed and, of those it did not answer, the confident ones."""
    return [
        link
        for link, answer in zip(links, answers, strict=True)
        if answer or (answer is None and link.confidence >= PROBABLE)
    ]
