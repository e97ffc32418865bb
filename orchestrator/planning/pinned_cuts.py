"""Keeps a chapter's chunk boundaries where the store has them, so that no work is paid twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from config.recipe import Recipe
from waves.book import Chapter, SourceChapter, text_digest
from waves.chunking.packing import cut_chapter, thinned
from waves.chunking.profile import Profile
from workers.store.book_contents import Listed
from workers.store.books import cut_versions
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.run_jobs import Taken, chapter_jobs
from workers.store.tables import (
    Translation,
)


@dataclass(frozen=True)
class PlannedChapter:
    number: int
    chapter: Chapter
    digest: str
    # None until the cut is stored.
    cut_id: int | None
    jobs: Sequence[Taken]
    source: SourceChapter
    # The segments that come from other chapters, by those chapters' keys.
    origins: Mapping[str, set[str]] = field(default_factory=dict)
    # For a chapter of the book that is not in the file.
    borrowed: Listed | None = None
    # An earlier translator's text that is to be stored with the cut, by segment key.
    texts: Mapping[str, str] = field(default_factory=dict)
    # It comes with an import, which takes the place of all that jobs have done.
    replaces_work: bool = False


def borrowed_chapter(session: Session, translation_id: int, listed: Listed) -> PlannedChapter:
    return PlannedChapter(
        listed.number or 0,
        load_cut(session, listed.cut_id),
        listed.digest,
        listed.cut_id,
        chapter_jobs(session, translation_id, listed.key),
        SourceChapter(None, listed.title, ()),
        borrowed=listed,
    )


def pinned_cut(
    session: Session,
    translation: Translation | None,
    key: str,
    source: SourceChapter,
    recipe: Recipe,
    profile: Profile,
    recut: bool,
) -> tuple[Chapter, str, int | None]:
    """The chapter's cut, the digest of its text, and the cut's id if it is a stored one."""
    own = text_digest(source)
    versions = cut_versions(session, translation.id, key) if translation else []
    same = next((cut_id for cut_id, its_digest in versions if its_digest == own), None)
    stored = load_cut(session, same or versions[0][0]) if versions else None
    if stored and same and not recut:
        return stored, own, same
    fresh = cut_chapter(key, source, recipe.pair, recipe.knobs.chunker, stored, profile)
    if stored and source.removed and not recut:
        fresh = thinned(stored, fresh) or fresh
    return fresh, own, same if fresh == stored else None
