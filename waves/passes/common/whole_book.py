"""What a pass over the whole book sees, and what it may decide."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol

from config.recipe import Recipe
from waves.book import Chapter
from waves.glossary.bank import Term
from waves.sheet.facts import Fact, Sheet, Spot
from waves.sheet.wordings import Text

# By source form: how many segments have it, and the keys of the first few.
Evidence = Mapping[str, tuple[int, list[str]]]


class WholeBook(Text, Protocol):
    """A run's book at one moment. Nothing in it depends on the order in which calls finished."""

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

    def unused_results(self, pass_name: str) -> list[Any]:
        """Those of the pass's jobs, in any run, that no step has used up."""

    def sheet(self) -> Sheet: ...

    def unfinished(self) -> Spot | None:
        """Where the first chapter with no translation begins: START if none has one."""


class Signoff(Enum):
    """Whether a run with --signoff stops when the pass has ended."""

    NEVER = auto()
    IF_DISPUTED = auto()
    DUE = auto()


@dataclass(frozen=True)
class Step:
    # A job is made for each. They are stored, so they are plain JSON values.
    tasks: Sequence[Any] = ()
    # Rows of the bank to add or replace.
    terms: Sequence[Term] = ()
    evidence: Evidence = field(default_factory=dict)
    # Facts of the sheet to add or replace.
    facts: Sequence[Fact] = ()
    # The pass whose results it has taken in for good.
    uses_up: str | None = None
    signoff: Signoff = Signoff.NEVER


@dataclass(frozen=True)
class BookWork:
    """What one job of a pass over the whole book is about."""

    recipe: Recipe
    task: Any
    # Tells its request from others of the job.
    key: str = "book"

    def halves(self, items: list[Any], task: Callable[[list[Any]], Any] = list) -> list["BookWork"]:
        """A work for each half of the items that its task asks about, if there are several."""
        middle = len(items) // 2
        parts = (items[:middle], items[middle:]) if middle else ()
        return [
            BookWork(self.recipe, task(part), f"{self.key}.{n}") for n, part in enumerate(parts)
        ]

    def narrowed(self) -> None:
        """There is no text around it to leave out."""
