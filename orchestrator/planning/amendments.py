"""Terms that a person has changed, and the work that this puts out of date."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from config.recipe import Recipe
from orchestrator.books.glossary import Change
from orchestrator.planning.estimate import Estimate, estimate
from waves.book import Chapter
from waves.glossary.bank import Bank, Term
from waves.passes.common.contract import ChunkPass, TermChange
from waves.passes.order import PASSES
from workers.store import stages
from workers.store.chapters import load_cut
from workers.store.db import Session
from workers.store.run_jobs import Taken, chapter_jobs
from workers.store.tables import Run
from workers.store.terms import change_versions

_FOLLOWERS = {
    name: each.follows
    for name, each in PASSES.items()
    if isinstance(each, ChunkPass) and each.follows
}
# The version of a change that is not stored yet.
_SOON = 2**31


class Amendments:
    def __init__(self, versions: Mapping[str, tuple[int, int]]) -> None:
        """Takes the bank's version at each source form's last change, and last change of gender."""
        self._versions = versions
        self._bank = Bank(Term(source, "") for source in versions)
        self._latest = max((changed for changed, _ in versions.values()), default=0)

    @classmethod
    def load(
        cls, session: Session, translation_id: int, coming: Iterable[Change] = ()
    ) -> "Amendments":
        versions = change_versions(session, translation_id)
        for change in coming:
            if change.respelt or change.regendered:
                earlier = versions.get(change.term.source, (0, 0))[1]
                versions[change.term.source] = _SOON, _SOON if change.regendered else earlier
        return cls(versions)

    def standing(self, chapter: Chapter, jobs: Sequence[Taken]) -> Sequence[Taken]:
        """The jobs, less the chunks that they took before a term in those changed."""
        if not any(job.pass_name in _FOLLOWERS and job.bank_version < self._latest for job in jobs):
            return jobs
        since: dict[tuple[str, str], int] = {}
        for chunk in chapter.chunks:
            text = "\n".join(segment.text for segment in chunk.segments)
            for term in self._bank.found_in(text):
                changed, regendered = self._versions[term.source]
                for name, follows in _FOLLOWERS.items():
                    version = regendered if follows is TermChange.GENDER else changed
                    for segment in chunk.segments:
                        since[name, segment.key] = max(version, since.get((name, segment.key), 0))

        def holds(job: Taken, key: str) -> bool:
            return job.bank_version >= since.get((job.pass_name, key), 0)

        return [replace(job, segments=[k for k in job.segments if holds(job, k)]) for job in jobs]


def price_of_changes(session: Session, run: Run) -> Estimate:
    """The most that the chapters which are not done could still take."""
    amendments = Amendments.load(session, run.translation_id)

    def left(place: stages.Place) -> tuple[int, Chapter, Sequence[Taken]]:
        chapter = load_cut(session, place.cut_id)
        jobs = chapter_jobs(session, run.translation_id, chapter.key)
        return place.chapter_number, chapter, amendments.standing(chapter, jobs)

    recipe, chapters = Recipe.model_validate(run.recipe), map(left, stages.unfinished(session, run))
    return estimate(recipe, chapters, run.concurrency, repairs=True, only=run.planned)
