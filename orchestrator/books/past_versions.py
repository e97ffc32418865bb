"""Replays what has happened to a chapter, for every text that an export of it could have."""

import math
from bisect import bisect_left
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

from config.recipe import Recipe
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.books.shelf import OpenBook
from waves.edited_copy.versions import Exported, Version
from waves.layout import VERBATIM, blocks
from workers.store import history
from workers.store.book_contents import Listed
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session
from workers.store.tables import PERSON, Run


class Past:
    def __init__(self, session: Session, book: OpenBook) -> None:
        self._session, self._book = session, book
        self.cut = cache(partial(load_cut, session))
        self._run = cache(self._load_run)
        self._runs = history.runs_by_chapter(session, book.translation.id)
        self._exports = sorted(
            (each.created_at, each.format) for each in history.exports(session, book.translation.id)
        )
        self._unlisted_until = max((at for at, kind in self._exports if not kind), default=-1)

    def cuts(self, chapter_key: str) -> list[int]:
        return list(dict.fromkeys(cut_id for _, cut_id in self._runs[chapter_key]))

    def versions(self, chapter: Listed, format: str) -> list[Version]:
        """Oldest first, and the present one last. `format` is that of the copy."""
        session, run = self._session, self._book.run
        written = history.all_revisions(session, run.translation_id, chapter.key)
        plans = history.all_plans(session, run.translation_id, chapter.key)
        runs = [(*self._run(run_id), cut_id) for run_id, cut_id in self._runs[chapter.key]]
        times = {each.created_at for each in (*written, *(run for run, _, _ in runs))}
        times |= {plan.started_at or 0 for plan in plans}
        found = []
        for since, until in pairwise([*sorted(times), math.inf]):
            begun = [each for each in runs if each[0].created_at <= since] or runs[:1]
            then, recipe, cut_id = begun[-1]
            standing = [r for r in written if r.created_at <= since and _stands(r, then.number)]
            texts = current((r.segment_key, r.author, r.text) for r in standing)
            imported = {r.segment_key: r.created_at for r in standing if r.verbatim}
            typed = {r.segment_key: r.created_at for r in standing if r.author == PERSON}
            planned = (p for p in plans if (p.started_at or 0) <= since and _stands(p, then.number))
            layout = {key: setting for plan in planned for key, setting in plan.result.items()}
            layout |= dict.fromkeys(imported, VERBATIM)
            cut, dialogue = self.cut(cut_id), recipe.knobs.passes.dialogue
            laid = blocks(cut, texts, recipe.pair, layout, dialogue=dialogue)
            imported = {key: at for key, at in imported.items() if typed[key] == at}
            found.append(Version(cut, texts, laid, self._exported(since, until, format), imported))
        cut, texts = self.cut(chapter.cut_id), current(revisions(session, run, chapter.key))
        laid = chapter_blocks(session, run, cut)
        return [*found, replace(found[-1], chapter=cut, texts=texts, blocks=laid)]

    def _load_run(self, run_id: str) -> tuple[Run, Recipe]:
        run = self._session.get_one(Run, run_id)
        return run, Recipe.model_validate(run.recipe)

    def _exported(self, since: float, until: float, format: str) -> Exported:
        first, last = (bisect_left(self._exports, (time,)) for time in (since, until))
        formats = [kind for _, kind in self._exports[first:last]]
        if format in formats or since <= self._unlisted_until:
            return Exported.IN_THIS_FORMAT
        return Exported.IN_ANOTHER if formats else Exported.NEVER


def _stands(row: Any, run_number: int) -> bool:
    """Whether what a job did was part of the book in the days of that run."""
    return row.dropped_in is None or row.dropped_in > max(run_number, row.number)
