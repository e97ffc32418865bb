"""What each revision of a segment changed, and the text that undoing one edit would leave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile

import regex

from waves.language.marks import MARK
from waves.language.scripts import SPACED_LETTER

_TOKEN = regex.compile(rf"(?V1){MARK.pattern}|{SPACED_LETTER}+|(?s:.)")
# Matching is quadratic, so more differing tokens than this are shown as one edit.
_MOST_TOKENS = 1000


@dataclass(frozen=True)
class Edit:
    # Where `old` begins in the earlier text.
    start: int
    old: str
    new: str

    @property
    def end(self) -> int:
        return self.start + len(self.old)


@dataclass(frozen=True)
class Piece:
    """Text that a revision kept, and then an edit, unless it is the last piece."""

    kept: str
    old: str = ""
    new: str = ""
    # The segment's present text without this edit. None if a later one has been made over it.
    undone: str | None = None


@dataclass(frozen=True)
class Step:
    author: str
    pieces: Sequence[Piece]


def steps(history: Sequence[tuple[str, str]]) -> list[Step]:
    """Takes the author and the text of each revision, the present one last."""
    return [
        Step(author, list(_pieces(before, after, history[-1][1])))
        for (_, before), (author, after) in pairwise(history)
        if before != after
    ]


def edits(before: str, after: str) -> list[Edit]:
    """By whole words, where the script has spaces."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    offsets = list(accumulate(map(len, old), initial=0))[head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > _MOST_TOKENS:
        return [Edit(offsets[0], "".join(old), "".join(new))]
    found = SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes()
    return [
        Edit(offsets[i], "".join(old[i:j]), "".join(new[k:m]))
        for tag, i, j, k, m in found
        if tag != "equal"
    ]


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _phrases(before: str, after: str) -> list[Edit]:
    """Edits with only a space between them are one to a reader."""
    joined: list[Edit] = []
    for edit in edits(before, after):
        if joined and (between := before[joined[-1].end : edit.start]).isspace():
            last = joined.pop()
            edit = Edit(last.start, last.old + between + edit.old, last.new + between + edit.new)
        joined.append(edit)
    return joined


def _pieces(before: str, after: str, present: str) -> Iterator[Piece]:
    since = edits(after, present)
    position = growth = 0
    for edit in _phrases(before, after):
        undoing = Edit(edit.start + growth, edit.new, edit.old)
        undone = _carried_over(undoing, since, present)
        yield Piece(before[position : edit.start], edit.old, edit.new, undone)
        position, growth = edit.end, growth + len(edit.new) - len(edit.old)
    yield Piece(before[position:])


def _carried_over(edit: Edit, since: Sequence[Edit], present: str) -> str | None:
    """An edit of an earlier text, applied to the one that the edits `since` have made of it."""
    start = edit.start
    for later in since:
        overlap = min(edit.end, later.end) - max(edit.start, later.start)
        # Where one only inserts, touching is enough to leave their order in doubt.
        if overlap > 0 or (overlap == 0 and not (edit.old and later.old)):
            return None
        if later.end <= edit.start:
            start += len(later.new) - len(later.old)
    return present[:start] + edit.new + present[start + len(edit.old) :]
