"""What importing an earlier translation would do, and what learning from it would take.

It reads the store and changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from config.errors import InputError
from config.languages import Language
from config.recipe import Recipe
from orchestrator.files.inputs import Reading, read_files
from orchestrator.planning.coverage import imported
from orchestrator.planning.options import Addition
from orchestrator.planning.pinned_cuts import PlannedChapter
from orchestrator.planning.plan import Plan
from orchestrator.planning.survey import survey
from waves.alignment.earlier_translation import Original, Overlay, overlay
from waves.alignment.placing import page_lines
from waves.book import Placement, Segment, SourceChapter
from waves.checks.imported import is_left_out
from waves.language.scripts import count_own, count_strange
from workers.store.chapters import current, imported_cut, revisions, run_chapters
from workers.store.db import Session
from workers.store.run_jobs import chapter_jobs
from workers.store.runs import last_run
from workers.store.tables import STOPPED, Run


class TakeoverOptions(Addition):
    """`path` is the source."""

    earlier: Path

    @property
    def plans_finished(self) -> bool:
        return True


@dataclass(frozen=True)
class Takeover:
    # Of the chapters whose translation the book does not have yet.
    plan: Plan
    # All the chapters that the translation is of.
    chapters: Sequence[PlannedChapter]
    # What the readers of the two files have to say.
    warnings: Sequence[str]
    # Of the source's chapters, how many it does not cover.
    untranslated: int
    # How many of the planned chapters have another translation now.
    replaced: int
    # Headings of the translation: see `Overlay`.
    unplaced: Sequence[str]
    doubtful: Sequence[str]

    @property
    def segments(self) -> list[Segment]:
        """Of the source, in the chapters whose translation is new."""
        return [segment for each in self.plan.chapters for segment in each.chapter.segments]

    @property
    def left_out(self) -> int:
        """How many of them the translator has left out."""
        return sum(map(is_left_out, self.segments))

    @property
    def with_more(self) -> int:
        """In how many places the translation has text that the source lacks."""
        return sum(segment.imported is Placement.WITH_MORE for segment in self.segments)

    @property
    def needs_consent(self) -> bool:
        """Whether it covers text, or mostly seems to be of another book."""
        strange = 2 * len(self.doubtful) + len(self.unplaced) > len(self.chapters)
        return bool(self.plan.chapters and (self.replaced or strange or self.plan.doubt))


def survey_takeover(session: Session, options: TakeoverOptions) -> Takeover:
    file = read_files([options.earlier], Reading())
    earlier = file.chapters
    whole = survey(session, options)
    pair, own = whole.recipe.pair, [each for each in whole.chapters if not each.borrowed]
    _check_language(earlier, pair.target, options.earlier)
    laid = overlay([Original(each.source, each.chapter) for each in own], earlier, pair)
    if all(chapter.paratext for chapter in laid.chapters):
        raise InputError(
            f"no chapter of {options.earlier.name} was found to translate one of {whole.file.name}"
        )
    chapters = _with_overlay(own, laid)
    new = [each for each in chapters if each.cut_id is None]
    plan = replace(whole, chapters=new, following=[], resumes=False, outdated=frozenset())
    return Takeover(
        plan,
        chapters,
        warnings=[*whole.file.warnings, *file.warnings],
        untranslated=_stories(own) - _stories(chapters),
        replaced=sum(_replaces(session, whole.previous, each) for each in new),
        unplaced=laid.unplaced,
        doubtful=laid.doubtful,
    )


def learning_preview(takeover: Takeover) -> Plan:
    """For the price of learning, before anything is stored."""
    chapters = [replace(c, jobs=[*c.jobs, imported(c.chapter)]) for c in takeover.chapters]
    return _learning(takeover.plan, chapters)


def learning_plan(
    session: Session, plan: Plan, stored: Sequence[PlannedChapter], translation_id: int
) -> Plan:
    """A run that reads those of the imported chapters which no run has learnt from."""
    chapters = [
        replace(
            each,
            cut_id=imported_cut(session, translation_id, each.chapter.key),
            jobs=[*chapter_jobs(session, translation_id, each.chapter.key), imported(each.chapter)],
            texts={},
        )
        for each in stored
    ]
    plan, previous = _learning(plan, chapters), last_run(session, translation_id)
    stopped = previous and previous.state in STOPPED and Recipe(**previous.recipe) == plan.recipe
    cuts = [entry.cut_id for entry in run_chapters(session, previous)] if previous else []
    resumes = bool(stopped) and cuts == [each.cut_id for each in chapters]
    return replace(plan, known_book=True, previous=previous, resumes=resumes)


def _learning(plan: Plan, chapters: Sequence[PlannedChapter]) -> Plan:
    recipe = plan.recipe.model_copy(update={"learning": True})
    return replace(
        plan, recipe=recipe, chapters=chapters, remarks=[], seed=[], amended=[], doubt=None
    )


def _check_language(chapters: Sequence[SourceChapter], language: Language, path: Path) -> None:
    text = "\n".join(line for chapter in chapters for line in page_lines(chapter))
    if count_strange(text, language) > count_own(text, language):
        raise InputError(
            f"{path.name} is not in {language.name}: give the translation first, and the original "
            "after --source"
        )


def _with_overlay(source: Sequence[PlannedChapter], laid: Overlay) -> list[PlannedChapter]:
    """A chapter that was imported with the same words stays as it is, with its corrections."""
    by_key = {each.chapter.key: each for each in source}
    return [
        planned
        if (planned := by_key[chapter.key]).chapter.import_digest == chapter.import_digest
        else replace(
            planned,
            chapter=chapter,
            cut_id=None,
            jobs=[imported(chapter)],
            texts={key: laid.texts[key] for key in chapter.positions},
            replaces_work=True,
        )
        for chapter in laid.chapters
    ]


def _stories(chapters: Sequence[PlannedChapter]) -> int:
    return sum(not each.chapter.paratext for each in chapters)


def _replaces(session: Session, previous: Run | None, planned: PlannedChapter) -> bool:
    if not (previous and planned.replaces_work):
        return False
    return any(current(revisions(session, previous, planned.chapter.key)).values())
