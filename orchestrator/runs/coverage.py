"""Which segments each pass has taken, and so what is left to do."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session, select

from waves.contract import Covered
from waves.draft import DRAFT
from waves.pipeline import PASSES
from workers.store.tables import Job, JobState


@dataclass(frozen=True)
class Taken:
    """A job, as far as planning cares."""

    id: int
    pass_name: str
    segments: Sequence[str]
    missing: Sequence[str] = ()
    state: str = JobState.DONE
    signature: str = ""

    def accepted(self) -> "Taken":
        """The part that stands if the job goes no further."""
        if self.state == JobState.DONE:
            return self
        drafted = self.segments if self.pass_name == DRAFT.name else ()
        missing = set(self.missing)
        return replace(self, segments=[key for key in drafted if key not in missing], missing=())


def chapter_jobs(session: Session, translation_id: int, chapter_key: str) -> list[Taken]:
    columns = (Job.id, Job.pass_name, Job.segments, Job.missing, Job.state, Job.signature)
    query = select(*columns).where(  # type: ignore[call-overload]
        Job.translation_id == translation_id,
        Job.chapter_key == chapter_key,
        Job.state != JobState.DROPPED,
    )
    return [Taken(*row) for row in session.exec(query)]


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


def outdated(jobs: Iterable[Taken], signatures: Mapping[str, str]) -> set[int]:
    """The jobs done under other settings, and the later ones that built on their text."""
    order = list(PASSES)
    stale: set[int] = set()
    touched: set[str] = set()
    for job in sorted(jobs, key=lambda job: (order.index(job.pass_name), job.id)):
        if job.signature != signatures.get(job.pass_name) or not touched.isdisjoint(job.segments):
            stale.add(job.id)
            touched.update(job.segments)
    return stale
