"""Cuts a chapter's paragraphs into the pieces that become its segments."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from config.knobs import Chunker
from config.languages import Language, Pair
from waves.book import Kind, SourceChapter
from waves.chunking.speech import inside_quotes
from waves.language.marks import MARK
from waves.language.sentences import clauses, sentences
from waves.language.sizes import output_tokens

_PAIRED_MARK = re.compile(r"<(/?)\d{1,4}>")
_LONGEST_MARK = len("</1234>")


@dataclass(slots=True)
class Piece:
    text: str
    est_out: int
    kind: Kind
    # B3 if it begins a paragraph, B4 if only a sentence, and B5 if not even that.
    begins: str = "B3"
    # More blank lines than usual stand before it.
    gap: bool = False
    # It begins inside a quotation, or inside a pair of placeholders.
    enclosed: bool = False


def chapter_pieces(
    source: SourceChapter, kinds: Sequence[Kind], pair: Pair, knobs: Chunker
) -> list[Piece]:
    """A piece for each paragraph, unless it is over the hard maximum."""

    def size(text: str) -> int:
        return output_tokens(text, pair, knobs.fertility)

    paragraphs = [(source.heading, Kind.HEADING, False)] if source.heading else []
    paragraphs += [(text, kinds[n], n in source.gaps) for n, text in enumerate(source.paragraphs)]
    pieces = []
    for text, kind, gap in paragraphs:
        if (whole := size(text)) <= knobs.hard_max_output_tokens:
            pieces.append(Piece(text, whole, kind, gap=gap))
            continue
        parts = [part for part in _parts(text, pair, knobs, size) if part[0].strip()]
        for index, (part, begins, enclosed) in enumerate(parts):
            piece = Piece(part.strip(), size(part.strip()), kind, begins, enclosed=enclosed)
            if not index:
                piece.begins, piece.gap = "B3", gap
            pieces.append(piece)
    return pieces


def _parts(
    text: str, pair: Pair, knobs: Chunker, size: Callable[[str], int]
) -> Iterator[tuple[str, str, bool]]:
    """Runs of sentences, each with the class of the cut before it and whether that is enclosed."""
    # Parts well under a chunk's size leave the packer a choice of cuts.
    limit = knobs.target_output_tokens // 4
    whole = sentences(text, pair.source)
    quoted = accumulate(whole, lambda before, part: inside_quotes(part, before), initial=False)
    marked = accumulate(map(_opened_marks, whole), initial=0)
    enclosed = [quote or depth > 0 for quote, depth in zip(quoted, marked, strict=True)]
    for start, end in _runs(list(map(size, whole)), limit, enclosed):
        run = "".join(whole[start:end])
        if size(run) <= knobs.hard_max_output_tokens:
            yield run, "B4", enclosed[start]
            continue
        short = [part for clause in clauses(run) for part in _sliced(clause, size, limit)]
        for first, last in _runs(list(map(size, short)), limit, [False] * len(short)):
            yield "".join(short[first:last]), "B5" if first else "B4", enclosed[start]


def two_halves(text: str, language: Language) -> tuple[str, str] | None:
    """Cut between sentences nearest to the middle, and never inside a pair of placeholders."""
    whole = sentences(text, language)
    ends, depths = accumulate(map(len, whole[:-1])), accumulate(map(_opened_marks, whole))
    cuts = [end for end, depth in zip(ends, depths, strict=False) if not depth]
    cut = min(cuts, key=lambda end: abs(2 * end - len(text)), default=0)
    halves = text[:cut].strip(), text[cut:].strip()
    return halves if all(halves) else None


def _opened_marks(text: str) -> int:
    return sum(-1 if slash else 1 for slash in _PAIRED_MARK.findall(text))


def _runs(sizes: Sequence[int], limit: int, enclosed: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """Ranges within the limit, which may grow fourfold to see a quotation or an emphasis out."""
    start, total = 0, 0
    for index, size in enumerate(sizes):
        if index > start and total + size > (4 * limit if enclosed[index] else limit):
            yield start, index
            start, total = index, 0
        total += size
    yield start, len(sizes)


def _sliced(clause: str, size: Callable[[str], int], limit: int) -> Iterator[str]:
    """The last resort, for a clause with no punctuation: halves, at a space if there is one."""
    middle = len(clause) // 2
    middle = clause.rfind(" ", middle // 2, middle) + 1 or middle
    for mark in MARK.finditer(clause, max(middle - _LONGEST_MARK, 0), middle + _LONGEST_MARK):
        if mark.start() < middle < mark.end():
            middle = mark.start() or mark.end()
    if not 0 < middle < len(clause) or size(clause) <= limit:
        yield clause
        return
    yield from _sliced(clause[:middle], size, limit)
    yield from _sliced(clause[middle:], size, limit)
