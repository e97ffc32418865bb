"""The flags of a run's chapters: found by code once a chapter is done."""

from collections.abc import Iterator
from difflib import get_close_matches

from config.languages import Pair
from orchestrator.books.dismissals import undismissed
from waves.book import Chapter
from waves.checks.audit import audit
from waves.checks.flags import Flag as Found
from waves.checks.imported import import_flags
from waves.sheet.facts import Sheet
from workers.store.chapters import (
    Numbered,
    book_and_heirs,
    by_a_person,
    current,
    latest_cuts,
    load_cut,
    revisions,
    source_texts,
)
from workers.store.db import Session
from workers.store.moves import shared_segments

CORRECTION = "correction"


def find_flags(
    session: Session, run: Numbered, chapter: Chapter, sheet: Sheet, pair: Pair
) -> list[Found]:
    history = revisions(session, run, chapter.key)
    check = import_flags if chapter.import_digest else audit
    texts = current(history)
    flags = [*_orphans(session, run, chapter, by_a_person(history))]
    flags += check(chapter, texts, sheet, pair)
    return undismissed(session, run.translation_id, chapter, texts, flags)


def _orphans(
    session: Session, run: Numbered, chapter: Chapter, corrected: dict[str, str]
) -> Iterator[Found]:
    """A person's correction of a paragraph whose source has changed since is shown beside it."""
    book_id, heirs = book_and_heirs(session, run.translation_id)
    absorbed = [key for key, heir in heirs.items() if heir == chapter.key]
    for key in absorbed:
        corrected = by_a_person(revisions(session, run, key)) | corrected
    lost = {key for key, text in corrected.items() if text} - chapter.positions.keys()
    holders = {
        other
        for key in ([chapter.key, *absorbed] if lost else [])
        for other, shared in shared_segments(session, run.translation_id, key).items()
        if other not in heirs and not lost.isdisjoint(shared)
    }
    for key, cut_id in latest_cuts(session, run).items() if holders else ():
        if key in holders:
            lost -= load_cut(session, cut_id).positions.keys()
    sources = [segment.text for segment in chapter.segments]
    for key in sorted(lost):
        like = get_close_matches(source_texts(session, book_id, [key])[key], sources, 1)
        index = sources.index(like[0]) if like else 0
        if not like or chapter.segments[index].key not in corrected:
            detail = f"the source has changed since you corrected it to: {corrected[key]}"
            yield Found(CORRECTION, detail, index)
