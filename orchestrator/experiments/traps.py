"""Traps: places that are easy to get wrong, with the right and wrong outcomes written first."""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from config.errors import InputError, first_problem
from config.languages import Language
from waves.book import Chapter, paragraphs
from waves.language.marks import plain
from waves.language.sentences import sentences

Kind = Literal[
    "anaphora", "cataphora", "ellipsis", "entity", "gender", "tense", "register", "inversion"
]
# The control: it lies inside one sentence, so no cut is to blame for it.
INVERSION = "inversion"
# In sentences: as far as the usual carryover reaches.
NEAR = 3
_COMMON_KINDS = ("anaphora", "entity", "tense")


class Trap(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    chapter: int
    kind: Annotated[Kind, BeforeValidator(lambda kind: str(kind).strip().lower())]
    # Two quotations from the source: what may go wrong, and what settles it.
    passage: str = Field(min_length=1)
    clue: str = ""
    right: str = Field(min_length=1)
    wrong: str = Field(min_length=1)
    label: str = "your own"


@dataclass(frozen=True)
class Placed:
    trap: Trap
    # Where its passage and its clue begin, as `CutChapter` counts.
    offsets: tuple[int, int]
    # In sentences.
    distance: int
    # The paragraphs that a judge is shown.
    shown: tuple[int, ...]


class CutChapter:
    """A chapter as one arm cuts it. Offsets skip spaces, so they are the same in every arm."""

    def __init__(self, chapter: Chapter, language: Language) -> None:
        self.paragraphs = paragraphs(((s, plain(s.text)) for s in chapter.segments), language.space)
        # The sentences of each chunk.
        self.chunks = [
            [each.strip() for s in chunk.segments for each in sentences(plain(s.text), language)]
            for chunk in chapter.chunks
        ]
        self._text = _squeezed("".join(self.paragraphs))
        self._cuts = _ends(map("".join, self.chunks))
        self._sentence_ends = _ends(each for chunk in self.chunks for each in chunk)
        self._paragraph_ends = _ends(self.paragraphs)

    def parts(self, offsets: tuple[int, int]) -> bool:
        """Whether a cut falls between them."""
        return len({bisect_right(self._cuts, offset) for offset in offsets}) > 1

    def place(self, trap: Trap) -> Placed | str:
        """Or why the trap will not do."""
        spans = []
        for name, quote in (("passage", trap.passage), ("clue", trap.clue or trap.passage)):
            squeezed = _squeezed(quote)
            if (times := self._text.count(squeezed)) != 1:
                return f"its {name} is {'more than once' if times else 'not'} in the chapter"
            start = self._text.index(squeezed)
            spans.append((start, start + len(squeezed) - 1))
        offsets = passage, clue = spans[0][0], spans[1][0]
        if trap.kind != INVERSION:
            if not self.parts(offsets):
                return "no cut of the anchor falls between its passage and its clue"
            if (clue > passage) != (trap.kind == "cataphora"):
                return "its clue is on the wrong side of its passage"
        here, there = (bisect_right(self._sentence_ends, offset) for offset in offsets)
        shown: set[int] = set()
        for span in spans:
            first, last = (bisect_right(self._paragraph_ends, offset) for offset in span)
            shown.update(range(max(first - 1, 0), last + 1))
        return Placed(trap, offsets, abs(here - there), tuple(sorted(shown)))


def quota(kind: str) -> int:
    return 20 if kind in _COMMON_KINDS else 10


def shortfall(traps: Iterable[Placed], kinds: Sequence[str]) -> str | None:
    found: Counter[str] = Counter(each.trap.kind for each in traps)
    short = [
        f"{kind} {found[kind]} of {quota(kind)}" for kind in kinds if found[kind] < quota(kind)
    ]
    return f"too few traps ({', '.join(short)})" if short else None


def place_all(
    traps: Iterable[Trap], kinds: Sequence[str], cut_chapters: Mapping[int, CutChapter]
) -> tuple[list[Placed], list[tuple[Trap, str]]]:
    """Of the traps of these kinds and chapters: those that hold, and the others with the reason."""
    placed: dict[tuple[int, str, int], Placed] = {}
    dropped = []
    for trap in traps:
        if trap.kind in kinds and trap.chapter in cut_chapters:
            found = cut_chapters[trap.chapter].place(trap)
            if isinstance(found, str):
                dropped.append((trap, found))
            else:
                placed.setdefault((trap.chapter, trap.kind, found.offsets[0]), found)
    return list(placed.values()), dropped


def dump_traps(traps: Iterable[Placed]) -> str:
    values = [each.trap.model_dump() for each in traps]
    return yaml.safe_dump(values, allow_unicode=True, sort_keys=False)


def parse_traps(values: Any, file_name: str) -> list[Trap]:
    try:
        return TypeAdapter(list[Trap]).validate_python(values)
    except ValidationError as error:
        where, problem = first_problem(error)
        index, _, field = where.partition(".")
        parts = [file_name, index and f"trap {int(index) + 1}", field, problem]
        raise InputError(": ".join(filter(None, parts))) from None


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).split())


def _ends(texts: Iterable[str]) -> list[int]:
    return list(accumulate(len(_squeezed(text)) for text in texts))
