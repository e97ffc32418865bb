"""Which segments each pass has taken, and so what is left to do."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from config.recipe import Recipe
from waves.book import Chapter
from waves.passes.common.scopes import Covered
from waves.passes.order import DRAFTING, ON_DRAFTS, PASSES, differences
from workers.store.db import Session
from workers.store.run_jobs import Taken
from workers.store.tables import Run


def covered(jobs: Iterable[Taken], pass_name: str) -> Covered:
    own: dict[str, set[int]] = defaultdict(set)
    drafted: dict[str, int] = {}
    for job in jobs:
        if job.redo and job.pass_name == DRAFTING and pass_name in ON_DRAFTS:
            # What was done to the earlier draft has to be done to this one.
            for key in set(job.segments) - set(job.missing):
                own.pop(key, None)
        if job.pass_name == pass_name:
            for key in job.segments:
                own[key].add(job.id)
        if job.pass_name == DRAFTING:
            drafted |= dict.fromkeys(set(job.segments) - set(job.missing), job.id)
    return Covered(dict(own), drafted)


def within_redo(
    chapter: Chapter, earlier: Sequence[Taken], keys: Container[str], own: Sequence[Taken]
) -> list[Taken]:
    """As a redo sees a chapter: only its `own` jobs have taken the segments with these keys, and
    the others need nothing."""
    others = [key for key in chapter.positions if key not in keys]
    drafted = covered(earlier, DRAFTING).drafted
    gaps = [key for key in others if key not in drafted]
    again = {DRAFTING, *ON_DRAFTS}
    spared = (Taken(0, n, others if n in again else list(chapter.positions), gaps) for n in PASSES)
    return [*spared, *own]


def imported(chapter: Chapter) -> Taken:
    """An import as if it were a job. What it has taken needs no draft, and has none to edit."""
    keys = [segment.key for segment in chapter.segments if segment.imported]
    return Taken(0, DRAFTING, keys, missing=keys)


class Staleness:
    """Tells which jobs were done under other settings than a recipe's."""

    def __init__(self, session: Session, recipe: Recipe) -> None:
        self._session, self._recipe = session, recipe
        self._changed: dict[tuple[str, str], bool] = {}

    def outdated(self, jobs: Iterable[Taken]) -> set[int]:
        """Of one chapter's jobs: those, and the later ones that built on their text."""
        stale: set[int] = set()
        touched: set[str] = set()
        for job in sorted((job.accepted() for job in jobs), key=lambda job: job.id):
            if job.segments and (self._differs(job) or not touched.isdisjoint(job.segments)):
                stale.add(job.id)
                touched.update(job.segments)
        return stale

    def outdated_in(self, chapter: Chapter, jobs: Sequence[Taken]) -> set[int]:
        """Without those whose segments have all left the chapter."""
        present = {job.id for job in jobs if not chapter.positions.keys().isdisjoint(job.segments)}
        return self.outdated(jobs) & present

    def _differs(self, job: Taken) -> bool:
        if not PASSES[job.pass_name].outdated_by:
            return False
        if (key := (job.run_id, job.pass_name)) not in self._changed:
            old = Recipe.model_validate(self._session.get_one(Run, job.run_id).recipe)
            self._changed[key] = bool(differences(old, self._recipe, job.pass_name))
        address = self._recipe.model(PASSES[job.pass_name].role).base_url
        return self._changed[key] or job.address != address
