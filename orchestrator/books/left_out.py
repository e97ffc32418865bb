"""The list of what was left out of a book, as every command and page shows it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workers.store.db import Session


@dataclass(frozen=True)
class LeftOutLine:
    text: str
    # A chapter's number for each time that it was.
    chapters: list[int]


def listed(chapters: Iterable[tuple[int, Sequence[str]]]) -> list[LeftOutLine]:
    """From each chapter's number and lines. The commonest comes first."""
    places = defaultdict(list)
    for number, lines in chapters:
        for line in lines:
            places[line].append(number)
    found = (LeftOutLine(line, numbers) for line, numbers in places.items())
    return sorted(found, key=lambda line: -len(line.chapters))


def of_run(session: "Session", run_id: str) -> list[LeftOutLine]:
    from workers.store.left_out import left_out_of_run

    return listed(left_out_of_run(session, run_id) or ())
