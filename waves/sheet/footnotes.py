"""Translator's notes: how few a book may have, and the paragraphs that they belong to.

A note is a fact of the sheet. Its subject is the source's words, its value the note, and its quote
the translation's words that the mark follows.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from waves.book import Chapter
from waves.language.marks import plain
from waves.layout import Block, Footnote
from waves.sheet.facts import About, Fact, Sheet, Spot

# In characters, like any value of the sheet.
LONGEST_NOTE = 400


def allowance(chapters: int) -> int:
    """For any stretch of so many chapters: two notes in one, and one more as it doubles."""
    return 1 + chapters.bit_length()


class Room:
    """The notes that a book has, whichever runs made them, and whether it can take another."""

    def __init__(self, sheet: Sheet, times: int = 1) -> None:
        """With `times`, the allowance is so much larger."""
        self._sheet, self._times = sheet, times
        self._notes = [fact for fact in sheet.facts if fact.about == About.NOTE]

    def is_free(self, spot: Spot) -> bool:
        spots = (spot, *(note.since for note in self._notes))
        ranks = sorted(self._sheet.order(each)[0] for each in spots)
        return all(
            last - first + 1 <= self._times * allowance(ranks[last] - ranks[first] + 1)
            for first, last in combinations(range(len(ranks)), 2)
        )

    def filled(self, notes: Iterable[Fact]) -> Iterator[Fact]:
        """Those that find room, the weightiest first, and none about the same words twice."""
        for note in sorted(notes, key=lambda f: (-f.weight, self._sheet.order(f.since), f.subject)):
            words, taken = note.subject.casefold(), (f.subject.casefold() for f in self._notes)
            if self.is_free(note.since) and not any(words in old or old in words for old in taken):
                self._notes.append(note)
                yield note


def with_notes(blocks: Sequence[Block], chapter: Chapter, notes: Iterable[Fact]) -> list[Block]:
    """`notes` are the chapter's. One whose words the source has lost is left out."""
    owners = [index for index, block in enumerate(blocks) for _ in range(block.segments)]
    noted = list(blocks)
    for note in notes:
        places = [
            at for at, segment in enumerate(chapter.segments) if note.subject in plain(segment.text)
        ]
        if places:
            index = owners[min(places, key=lambda at: abs(at - note.since.segment))]
            own = (*noted[index].notes, Footnote(note.quote, note.value))
            noted[index] = replace(noted[index], notes=own)
    return noted
