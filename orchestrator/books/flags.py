"""The flags of a run's chapters: found by code once a chapter is done."""

from collections.abc import Iterator
from difflib import get_close_matches

from config.languages import Pair
from waves.book import Chapter
from waves.checks.audit import audit
from waves.checks.flags import Flag as Found
from waves.sheet.facts import Sheet
from workers.store.chapters import Numbered, current, revisions
from workers.store.db import Session
from workers.store.tables import PERSON, Segment, Translation

CORRECTION = "correction"


def find_flags(
    session: Session, run: Numbered, chapter: Chapter, sheet: Sheet, pair: Pair
) -> list[Found]:
    history = revisions(session, run, chapter.key)
    flags = audit(chapter, current(history), sheet, pair)
    corrected = {key: text for key, author, text in history if author == PERSON}
    return [*_orphans(session, run, chapter, corrected), *flags]


def _orphans(
    session: Session, run: Numbered, chapter: Chapter, corrected: dict[str, str]
) -> Iterator[Found]:
    """A person's correction of a paragraph whose source has changed since is shown beside it."""
    for key in sorted(corrected.keys() - chapter.positions.keys()):
        book_id = session.get_one(Translation, run.translation_id).book_id
        sources = [segment.text for segment in chapter.segments]
        like = get_close_matches(session.get_one(Segment, (book_id, key)).text, sources, n=1)
        index = sources.index(like[0]) if like else 0
        if not like or chapter.segments[index].key not in corrected:
            detail = f"the source has changed since you corrected it to: {corrected[key]}"
            yield Found(CORRECTION, detail, index)
