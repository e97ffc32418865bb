"""Terms and facts that a person has changed, and the work that this puts out of date."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import starmap

from config.recipe import Recipe
from orchestrator.books.glossary import Change
from orchestrator.books.term_places import with_former_names
from orchestrator.planning.coverage import imported
from orchestrator.planning.estimate import Estimate, estimate
from waves.book import Chapter
from waves.glossary.bank import APPROVED, Bank, Term
from waves.passes.common.contract import ChunkPass, TermChange
from waves.passes.order import PASSES
from waves.sheet.facts import PROPOSED, Fact, Sheet
from waves.sheet.slices import last_changes
from workers.store import stages
from workers.store.book_contents import contents
from workers.store.chapters import corrected_keys, load_cut
from workers.store.db import Session
from workers.store.facts import last_change
from workers.store.run_jobs import Taken, chapter_jobs
from workers.store.tables import Run
from workers.store.terms import change_versions, load_sheet, load_terms

_FOLLOWERS = {
    name: each.follows
    for name, each in PASSES.items()
    if isinstance(each, ChunkPass) and each.follows
}
# The version of a change that is not stored yet.
_SOON = 2**31


class Amendments:
    def __init__(
        self,
        versions: Mapping[str, tuple[int, int]],
        sheet: Sheet | None = None,
        former: Mapping[str, set[str]] | None = None,
        written: Container[str] = (),
    ) -> None:
        """Takes the bank's version at each source form's last change, and last change of gender.

        The sheet is needed only if a person has changed it. `former` gives, by segment key, the
        source forms whose former names its translation has had. `written` are the keys of the
        segments that have a person's text, which no pass may change.
        """
        self._versions, self._sheet, self._former = versions, sheet or Sheet(), former or {}
        self._written = written
        self._bank = Bank(Term(source, "") for source in versions)
        stamps = (*(v for v, _ in versions.values()), *(f.changed_in for f in self._sheet.facts))
        self._latest = max(stamps, default=0)

    @classmethod
    def load(
        cls, session: Session, translation_id: int, coming: Iterable[Change] = ()
    ) -> "Amendments":
        versions = change_versions(session, translation_id)
        stored = load_terms(session, translation_id) if versions else []
        terms = {term.source: term for term in stored if term.source in versions}
        for change in coming:
            if change.respelt or change.regendered:
                terms[change.term.source] = change.term
                earlier = versions.get(change.term.source, (0, 0))[1]
                versions[change.term.source] = _SOON, _SOON if change.regendered else earlier
        changed = last_change(session, translation_id)
        sheet = load_sheet(session, translation_id) if changed else None
        former = with_former_names(session, translation_id, terms.values())
        written = corrected_keys(session, translation_id) if versions or changed else ()
        return cls(versions, sheet, former, written)

    def standing(self, chapter: Chapter, jobs: Sequence[Taken]) -> Sequence[Taken]:
        """The jobs, less the chunks that they took before a term or a fact of those changed. An
        import counts as one."""
        jobs = [*jobs, imported(chapter)] if chapter.import_digest else jobs
        if not any(job.pass_name in _FOLLOWERS and job.bank_version < self._latest for job in jobs):
            return jobs
        since: dict[tuple[str, str], int] = {}
        for chunk, fact in zip(chapter.chunks, last_changes(self._sheet, chapter), strict=True):
            text = "\n".join(segment.text for segment in chunk.segments)
            versions = [self._versions[term.source] for term in self._bank.found_in(text)]
            left = [self._versions[s] for g in chunk.segments for s in self._former.get(g.key, ())]
            latest = {
                TermChange.ANY: max((changed for changed, _ in versions + left), default=0),
                TermChange.GENDER: max([fact, *(regendered for _, regendered in versions)]),
            }
            for name, follows in _FOLLOWERS.items():
                since |= {(name, segment.key): latest[follows] for segment in chunk.segments}

        def holds(job: Taken, key: str) -> bool:
            return key in self._written or job.bank_version >= since.get((job.pass_name, key), 0)

        return [replace(job, segments=[k for k in job.segments if holds(job, k)]) for job in jobs]


def price_of_changes(session: Session, run: Run, repairs: bool = True) -> Estimate:
    """What the chapters which are not done could still take: with `repairs`, at the most."""
    amendments = Amendments.load(session, run.translation_id)
    left = ((place.chapter_number, place.cut_id) for place in stages.unfinished(session, run))
    return _price(session, run, left, amendments, repairs)


def price_of_proposals(session: Session, run: Run, only: Sequence[Fact] = ()) -> Estimate:
    """What approving these of the sheet's proposals would add, or all of them."""
    sheet = load_sheet(session, run.translation_id)
    proposed = only or (fact for fact in sheet.facts if fact.status == PROPOSED)
    approved = sheet.revised(replace(f, status=APPROVED, changed_in=_SOON) for f in proposed)
    done = ((0, each.cut_id) for each in contents(session, run.translation_id) if each.done)
    written = corrected_keys(session, run.translation_id)
    return _price(session, run, done, Amendments({}, approved, written=written), repairs=False)


def _price(
    session: Session,
    run: Run,
    cuts: Iterable[tuple[int, int]],
    amendments: Amendments,
    repairs: bool,
) -> Estimate:
    """`cuts` are each a chapter's number and its cut's id."""

    def left(number: int, cut_id: int) -> tuple[int, Chapter, Sequence[Taken]]:
        chapter = load_cut(session, cut_id)
        jobs = chapter_jobs(session, run.translation_id, chapter.key)
        return number, chapter, amendments.standing(chapter, jobs)

    recipe, chapters = Recipe.model_validate(run.recipe), starmap(left, cuts)
    return estimate(recipe, chapters, run.concurrency, repairs, only=run.planned)
