"""Cuts a chapter's paragraphs into segments."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from config.knobs import Chunker
from config.languages import Pair
from waves.text.sentences import clauses, sentences
from waves.text.sizes import output_tokens


@dataclass(frozen=True)
class Piece:
    text: str
    est_out: int
    # The class of the cut after it.
    boundary: str


def split_paragraph(text: str, pair: Pair, knobs: Chunker) -> list[Piece]:
    """One piece, unless the paragraph is over the hard maximum."""

    def size(part: str) -> int:
        return output_tokens(part, pair, knobs.fertility)

    if (whole := size(text)) <= knobs.hard_max_output_tokens:
        return [Piece(text, whole, "B3")]

    # Pieces well under a chunk's size leave the packer a choice of cuts.
    limit = knobs.target_output_tokens // 2
    parts: list[tuple[str, str]] = []
    for group in _grouped(sentences(text, pair.source), size, limit):
        if size(group) <= knobs.hard_max_output_tokens:
            parts.append((group, "B4"))
        else:
            short = (part for clause in clauses(group) for part in _sliced(clause, size, limit))
            *inner, last = _grouped(short, size, limit)
            parts += [*((part, "B5") for part in inner), (last, "B4")]
    parts = [(part.strip(), boundary) for part, boundary in parts if part.strip()]
    parts[-1] = parts[-1][0], "B3"
    return [Piece(part, size(part), boundary) for part, boundary in parts]


def _grouped(parts: Iterable[str], size: Callable[[str], int], limit: int) -> Iterator[str]:
    group: list[str] = []
    total = 0
    for part in parts:
        tokens = size(part)
        if group and total + tokens > limit:
            yield "".join(group)
            group, total = [], 0
        group.append(part)
        total += tokens
    yield "".join(group)


def _sliced(clause: str, size: Callable[[str], int], limit: int) -> Iterator[str]:
    """The last resort, for a clause with no punctuation: halves, at a space if there is one."""
    if len(clause) < 2 or size(clause) <= limit:
        yield clause
        return
    middle = len(clause) // 2
    middle = clause.rfind(" ", middle // 2, middle) + 1 or middle
    yield from _sliced(clause[:middle], size, limit)
    yield from _sliced(clause[middle:], size, limit)
