"""Which segments each pass has taken, and so what is left to do."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace

from sqlalchemy import bindparam
from sqlmodel import Session, select

from config.recipe import Recipe
from waves.passes.common.contract import Covered
from waves.passes.draft import DRAFT
from waves.passes.order import PASSES, differences
from workers.store.db import rows
from workers.store.tables import Job, JobState, Run


@dataclass(frozen=True)
class Taken:
    """A job, as far as planning cares."""

    id: int
    pass_name: str
    segments: Sequence[str]
    missing: Sequence[str] = ()
    state: str = JobState.DONE
    run_id: str = ""
    address: str | None = None
    bank_version: int = 0

    def accepted(self) -> "Taken":
        """The part that stands if the job goes no further."""
        if self.state == JobState.DONE:
            return self
        drafted = self.segments if self.pass_name == DRAFT.name else ()
        missing = set(self.missing)
        return replace(self, segments=[key for key in drafted if key not in missing], missing=())


_CHAPTER_JOBS = select(*(getattr(Job, each.name) for each in fields(Taken))).where(
    Job.translation_id == bindparam("translation"),
    Job.chapter_key == bindparam("chapter"),
    Job.state != JobState.DROPPED,
)


def chapter_jobs(session: Session, translation_id: int, chapter_key: str) -> list[Taken]:
    found = rows(session, _CHAPTER_JOBS, translation=translation_id, chapter=chapter_key)
    return [Taken(*row) for row in found]


def covered(jobs: Iterable[Taken], pass_name: str) -> Covered:
    own: dict[str, set[int]] = defaultdict(set)
    drafted: dict[str, int] = {}
    for job in jobs:
        if job.pass_name == pass_name:
            for key in job.segments:
                own[key].add(job.id)
        if job.pass_name == DRAFT.name:
            drafted |= dict.fromkeys(set(job.segments) - set(job.missing), job.id)
    return Covered(dict(own), drafted)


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

    def _differs(self, job: Taken) -> bool:
        if (key := (job.run_id, job.pass_name)) not in self._changed:
            old = Recipe.model_validate(self._session.get_one(Run, job.run_id).recipe)
            self._changed[key] = bool(differences(old, self._recipe, job.pass_name))
        address = self._recipe.model(PASSES[job.pass_name].role).base_url
        return self._changed[key] or job.address != address
