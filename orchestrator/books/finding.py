"""Finds a phrase in a whole book's source and translation."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from config.errors import WavebookError
from orchestrator.books.shelf import OpenBook
from waves.language.searching import Phrase
from workers.store import search_index
from workers.store.book_contents import Listed
from workers.store.book_pages import listed_after
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session, Store
from workers.store.search import TextSearch

# A common phrase is looked for by reading on, until this many chapters have lacked it.
_MOST_MISSES = 8
# In seconds: between the transactions of one update, so that workers get a turn; between updates.
_PAUSE, _PERIOD = 0.01, 60


@dataclass(frozen=True)
class Hit:
    chapter: Listed
    # The segment's, in the chapter.
    index: int
    source: str
    translation: str


def update_index(store: Store, translation_id: int, text: bool = True) -> None:
    """Call it before a search. Without `text`, it is only for one of the glossary."""
    with store.reading() as session:
        done = search_index.is_current(session, translation_id, text)
    while not done:
        with store.writing() as session:
            done = search_index.take_in(session, translation_id, text)
        time.sleep(0 if done else _PAUSE)


def keep_indexed(store: Store) -> None:
    """Never returns. It spares the first search after a long run its wait."""
    while True:
        time.sleep(_PERIOD)
        # A search meets the same trouble, and reports it.
        with suppress(WavebookError):
            with store.reading() as session:
                translations = search_index.translation_ids(session)
            for translation_id in translations:
                update_index(store, translation_id)


def hits(
    session: Session, book: OpenBook, phrase: Phrase, rank: int = 0, index: int = 0
) -> Iterator[Hit]:
    """In reading order, from this segment of the chapter of this rank on."""
    if not phrase.grams:
        return
    translation, start = book.translation, (rank, index)

    def within(chapter: Listed) -> list[Hit]:
        texts = current(revisions(session, book.run, chapter.key))
        segments = enumerate(load_cut(session, chapter.cut_id).segments)
        return [
            Hit(chapter, at, segment.text, text)
            for at, segment in segments
            if (chapter.rank, at) >= start
            for text in [texts.get(segment.key, "")]
            if phrase.is_in(segment.text) or phrase.is_in(text)
        ]

    search = TextSearch(session, translation, phrase)
    # To count a letter, the index would first gather every gram that starts with it.
    misses = 0 if phrase.is_prefix or search.is_common else _MOST_MISSES
    while misses < _MOST_MISSES and (ahead := listed_after(session, translation.id, rank - 1)):
        yield from (found := within(ahead[0]))
        rank, misses = ahead[0].rank + 1, misses + (not found)
    for holder in search.ranks(rank):
        for chapter in listed_after(session, translation.id, holder - 1):
            if chapter.rank == holder:
                yield from within(chapter)
