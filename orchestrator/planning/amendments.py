"""Terms that a person has changed, and the work that this puts out of date."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session, select

from orchestrator.planning.coverage import Taken
from waves.book import Chapter
from waves.glossary.bank import Bank
from waves.glossary.bank import Term as Entry
from waves.passes.common.editor import FIDELITY
from waves.passes.terms import TERMS
from workers.store.tables import Term

# The version of a change that is not stored yet.
_SOON = 2**31


@dataclass(frozen=True)
class Change:
    term: Entry
    # Whether text that has the term must follow: by respelling, and by an editor's reading.
    respelt: bool
    regendered: bool


class Amendments:
    def __init__(self, versions: Mapping[str, tuple[int, int]]) -> None:
        """Takes the bank's version at each source form's last change, and last change of gender."""
        self._versions = versions
        self._bank = Bank(Entry(source, "") for source in versions)
        self._latest = max((changed for changed, _ in versions.values()), default=0)

    @classmethod
    def load(
        cls, session: Session, translation_id: int, coming: Iterable[Change] = ()
    ) -> "Amendments":
        query = select(Term.source, Term.changed_in, Term.regendered_in).where(
            Term.translation_id == translation_id, Term.changed_in > 0
        )
        versions = {source: (changed, gender) for source, changed, gender in session.exec(query)}
        for change in coming:
            if change.respelt or change.regendered:
                earlier = versions.get(change.term.source, (0, 0))[1]
                versions[change.term.source] = _SOON, _SOON if change.regendered else earlier
        return cls(versions)

    def standing(self, chapter: Chapter, jobs: Sequence[Taken]) -> Sequence[Taken]:
        """The jobs, less the chunks that they took before a term in those changed."""
        names = (TERMS.name, FIDELITY.name)
        if not any(job.pass_name in names and job.bank_version < self._latest for job in jobs):
            return jobs
        since: dict[tuple[str, str], int] = {}
        for chunk in chapter.chunks:
            text = "\n".join(segment.text for segment in chunk.segments)
            for term in self._bank.found_in(text):
                for name, version in zip(names, self._versions[term.source], strict=True):
                    for segment in chunk.segments:
                        since[name, segment.key] = max(version, since.get((name, segment.key), 0))

        def holds(job: Taken, key: str) -> bool:
            return job.bank_version >= since.get((job.pass_name, key), 0)

        return [replace(job, segments=[k for k in job.segments if holds(job, k)]) for job in jobs]
