"""What a pass over the whole book sees, and what it may decide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from config.recipe import Recipe
from waves.book import Chapter
from waves.glossary.bank import Term

# By source form: how many segments have it, and the keys of the first few.
Evidence = Mapping[str, tuple[int, list[str]]]


class WholeBook(Protocol):
    """A run's book at one moment. Nothing in it depends on the order in which calls finished."""

    @property
    def recipe(self) -> Recipe: ...

    def chapters(self) -> Iterator[tuple[Chapter, Mapping[str, str]]]:
        """In reading order, each with its translation so far, by segment key."""

    def terms(self) -> list[Term]:
        """The bank."""

    def sightings(self) -> list[Term]:
        """The terms as each draft reported them."""

    def ignored(self) -> set[str]:
        """The source forms that a person has said are no terms."""

    def answers(self, pass_name: str) -> list[tuple[Any, Any]]:
        """The task and the result of each of the run's jobs. A job that failed has None."""


@dataclass(frozen=True)
class Step:
    # A job is made for each. They are stored, so they are plain JSON values.
    tasks: Sequence[Any] = ()
    # Rows of the bank to add or replace.
    terms: Sequence[Term] = ()
    evidence: Evidence = field(default_factory=dict)


@dataclass(frozen=True)
class BookWork:
    """What one job of a pass over the whole book is about."""

    recipe: Recipe
    task: Any
    # Tells its request from others of the job.
    key = "book"

    def narrowed(self) -> None:
        """There is no text around it to leave out."""
