"""A request to settle: a bounded list of entries, each with its evidence. All is plain JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NotRequired, TypedDict

from prompts import wire
from waves.sheet.readings import Note

# Of the entries of one request. It is about what six chapters of a web novel fill.
MOST_CHARACTERS = 8000


class Entry(TypedDict):
    # A kind of fact, and the names in the source that an answer about it may use.
    about: str
    names: list[str]
    title: str
    remarks: list[str]
    # Notes that an answer may name as the place from which it holds, each with its line.
    evidence: list[tuple[str, Note]]
    # Where it first stands, and in how many chapters it does.
    first: Note
    weight: int
    # Of a refrain: an earlier translator's paragraph that has it. Its wording must be from there.
    printed: NotRequired[str]


class Question(TypedDict):
    round: int
    # The bank's lines that the answers must agree with.
    settled: list[str]
    entries: list[Entry]


def lines(question: Question) -> list[str]:
    shown = [wire.SETTLED, *wire.listed(question["settled"]), ""] if question["settled"] else []
    shown.append(wire.ENTRIES)
    count = 0
    for number, entry in enumerate(question["entries"], 1):
        shown.append(wire.one_line(f"[{number}] {entry['about']}: {entry['title']}"))
        numbered = [f"({n}) {line}" for n, (line, _) in enumerate(entry["evidence"], count + 1)]
        shown += wire.listed([*entry["remarks"], *numbered])
        count += len(numbered)
    return shown


def evidence(question: Question) -> list[tuple[Entry, Note]]:
    """In the order of their numbers."""
    return [(entry, note) for entry in question["entries"] for _, note in entry["evidence"]]


def batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    length = 0
    for entry in entries:
        size = _size(entry)
        if batch and length + size > MOST_CHARACTERS:
            yield batch
            batch, length = [], 0
        batch.append(entry)
        length += size
    if batch:
        yield batch


def _size(entry: Entry) -> int:
    """A short entry counts for more, since its answer is as long as any."""
    texts: Sequence[str] = [entry["title"], *entry["remarks"], *(t for t, _ in entry["evidence"])]
    return max(sum(len(text) + 8 for text in texts), 100)
