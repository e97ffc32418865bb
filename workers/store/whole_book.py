"""A run's book, for a pass that sees all of it."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlmodel import Session, col, select

from config.recipe import Recipe
from waves.book import Chapter
from waves.glossary.bank import Term
from workers.store.chapters import current, load_cut, revisions, run_chapters
from workers.store.tables import Job, Run
from workers.store.terms import ignored_sources, load_sightings, load_terms


class StoredBook:
    """Reads each part when it is asked for, all from the session's one snapshot."""

    def __init__(self, session: Session, run: Run) -> None:
        self._session, self._run = session, run
        self.recipe = Recipe.model_validate(run.recipe)

    def chapters(self) -> Iterator[tuple[Chapter, Mapping[str, str]]]:
        for entry in run_chapters(self._session, self._run):
            chapter = load_cut(self._session, entry.cut_id)
            yield chapter, current(revisions(self._session, self._run, chapter.key))

    def terms(self) -> list[Term]:
        return load_terms(self._session, self._run.translation_id)

    def sightings(self) -> list[Term]:
        return load_sightings(self._session, self._run.translation_id)

    def ignored(self) -> set[str]:
        return ignored_sources(self._session, self._run.translation_id)

    def answers(self, pass_name: str) -> list[tuple[Any, Any]]:
        query = select(Job.task, Job.result).filter_by(run_id=self._run.id, pass_name=pass_name)
        return list(self._session.exec(query.order_by(col(Job.id))))
