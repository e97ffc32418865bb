"""A run's book, for a pass that sees all of it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select

from config.recipe import Recipe
from waves.book import Chapter
from waves.glossary.bank import Term
from waves.sheet.facts import START, Sheet, Spot
from workers.store import tables
from workers.store.chapters import current, latest_cuts, load_cut, revisions, run_chapters
from workers.store.db import rows
from workers.store.moves import BOOK
from workers.store.tables import Job, JobState, Revision, Run, Segment, Translation
from workers.store.terms import ignored_sources, load_sheet, load_sightings

# The chapters that have some text. The first revision that it finds ends the look at each.
_DRAFTED = select(tables.Chapter.key).where(
    tables.Chapter.book_id == BOOK,
    select(Segment.key)
    .join(Revision, col(Revision.segment_key) == Segment.key)
    .outerjoin(Job)
    .where(Segment.book_id == tables.Chapter.book_id, Segment.chapter_key == tables.Chapter.key)
    # The sum keeps SQLite from going through all the translation's revisions by their index.
    .where(Revision.translation_id + 0 == bindparam("translation"), col(Job.dropped_in).is_(None))
    .exists(),
)


class StoredBook:
    """Reads each part when it is asked for, all from the session's one snapshot."""

    def __init__(
        self,
        session: Session,
        run: Run,
        sheet: Callable[[], Sheet] | None = None,
        cut: Callable[[int], Chapter] | None = None,
    ) -> None:
        """`sheet` and `cut` give those that are loaded already, the first of the bank's present
        version."""
        self._session, self._run = session, run
        self._sheet = sheet or cache(partial(load_sheet, session, run.translation_id))
        self.recipe = Recipe.model_validate(run.recipe)
        self._cut = cache(cut or partial(load_cut, session))
        self._unused: dict[str, list[Any]] = {}

    def chapters(self) -> Iterator[tuple[Chapter, Mapping[str, str]]]:
        for entry in run_chapters(self._session, self._run):
            chapter = self._cut(entry.cut_id)
            yield chapter, current(revisions(self._session, self._run, chapter.key))

    def terms(self) -> list[Term]:
        return list(self._sheet().bank)

    def sightings(self) -> list[Term]:
        return load_sightings(self._session, self._run.translation_id)

    def ignored(self) -> set[str]:
        return ignored_sources(self._session, self._run.translation_id)

    def answers(self, pass_name: str) -> list[tuple[Any, Any]]:
        query = select(Job.task, Job.result).filter_by(run_id=self._run.id, pass_name=pass_name)
        return list(self._session.exec(query.order_by(col(Job.id))))

    def unused_results(self, pass_name: str) -> list[Any]:
        if pass_name not in self._unused:
            self._unused[pass_name] = self._load_unused(pass_name)
        return self._unused[pass_name]

    def _load_unused(self, pass_name: str) -> list[Any]:
        last = self._session.get_one(Translation, self._run.translation_id).used_up.get(pass_name)
        query = select(Job.result).filter_by(
            translation_id=self._run.translation_id, pass_name=pass_name, state=JobState.DONE
        )
        return list(self._session.exec(query.where(Job.id > (last or 0)).order_by(col(Job.id))))

    def sheet(self) -> Sheet:
        return self._sheet()

    def sources(self, keys: Collection[str] | None = None) -> list[Chapter]:
        wanted = self._present if keys is None else filter(keys.__contains__, self._cuts)
        return [self._cut(self._cuts[key]) for key in wanted]

    def chapter_keys(self) -> list[str]:
        return self._present

    def passages(self) -> Iterable[tuple[str, str]]:
        book = self._session.get_one(Translation, self._run.translation_id).book_id
        query = select(Segment.chapter_key, Segment.text).filter_by(book_id=book)
        # A long book's would take far more memory than time if they were all fetched at once.
        return self._session.connection().execute(query)

    def translation(self, chapter_key: str) -> Mapping[str, str]:
        return current(revisions(self._session, self._run, chapter_key))

    def unfinished(self) -> Spot | None:
        found = rows(self._session, _DRAFTED, translation=self._run.translation_id)
        drafted = {key for (key,) in found}
        fresh = (Spot(key, 0) for key in self._present if key not in drafted)
        return next(fresh, None) if drafted else START

    @cached_property
    def _cuts(self) -> dict[str, int]:
        return latest_cuts(self._session, self._run)

    @cached_property
    def _present(self) -> list[str]:
        gone = self._session.get_one(Translation, self._run.translation_id).dissolved
        return [key for key in self._cuts if key not in gone]


def use_up(session: Session, translation_id: int, pass_name: str) -> None:
    own = select(func.max(Job.id)).filter_by(translation_id=translation_id, pass_name=pass_name)
    translation = session.get_one(Translation, translation_id)
    translation.used_up = {**translation.used_up, pass_name: session.exec(own).one() or 0}
