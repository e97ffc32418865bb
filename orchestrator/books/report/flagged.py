"""Flagged paragraphs, with the words at fault set apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from orchestrator.books.shelf import OpenBook
from waves.checks import at_fault
from waves.language.marks import plain
from waves.language.spans import divided
from workers.store.book_contents import Listed
from workers.store.book_flags import next_flagged
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session
from workers.store.flags import chapter_flags


@dataclass(frozen=True)
class Flagged:
    # The name and the detail of each.
    flags: Sequence[tuple[str, str]]
    # Each piece, and whether it is at fault.
    source: Sequence[tuple[str, bool]]
    translation: Sequence[tuple[str, bool]]


def flagged(flags: Sequence[tuple[str, str]], source: str, translation: str) -> Flagged:
    """The texts are without placeholders."""
    there = [span for flag in flags for span in at_fault.in_source(*flag, source)]
    here = [span for flag in flags for span in at_fault.in_translation(*flag, translation)]
    return Flagged(flags, divided(source, there), divided(translation, here))


def flagged_in_book(
    session: Session, book: OpenBook, name: str | None, rank: int, index: int
) -> Iterator[tuple[Listed, int, Flagged]]:
    """In reading order, from this segment of the chapter of this rank on. Each comes with its
    chapter and its index. With a name, only such flags count."""
    start = rank, index
    while chapter := next_flagged(session, book.translation.id, rank, name):
        segments = load_cut(session, chapter.cut_id).segments
        texts = current(revisions(session, book.run, chapter.key))
        stored = chapter_flags(session, chapter.run_id, chapter.position)
        wanted = [f for f in stored if name in (None, f.name) and (chapter.rank, f.index) >= start]
        for at, own in groupby(sorted(wanted, key=attrgetter("index")), attrgetter("index")):
            sides = plain(segments[at].text), plain(texts.get(segments[at].key, ""))
            yield chapter, at, flagged([(flag.name, flag.detail) for flag in own], *sides)
        rank = chapter.rank + 1
