"""W0: works out what translating a file would take. It reads the store and changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from config.errors import InputError
from config.knobs import Knobs
from config.languages import language
from config.models import Model
from config.recipe import Recipe
from orchestrator.books.glossary import Change, check_seed, fingerprint, read_seed, seeded
from orchestrator.books.left_out import LeftOutLine, listed
from orchestrator.files.inputs import BookFile, read_book, read_brief
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.coverage import Staleness
from orchestrator.planning.discounts import check_schedule, discounted
from orchestrator.planning.estimate import Estimate, estimate
from orchestrator.planning.left_out import LeftOut
from orchestrator.planning.moved_text import with_moved_text
from orchestrator.planning.options import Options, chapter_numbers
from orchestrator.planning.pinned_cuts import PlannedChapter, pinned_cut
from waves.book import SourceChapter
from waves.chunking.chapter_identity import Identity, identify
from waves.chunking.profile import Profile, book_profile
from waves.formats.common.extensions import stem
from waves.glossary.bank import Term
from waves.language.detect import detect_language
from waves.passes.order import DRAFTING, PASSES, differences
from workers.store.books import find_book, find_edition, find_translation, known_chapters
from workers.store.chapters import run_chapters
from workers.store.db import Session
from workers.store.run_jobs import Taken, chapter_jobs
from workers.store.runs import last_run
from workers.store.tables import (
    Run,
    RunState,
    Translation,
)
from workers.store.terms import load_terms


@dataclass
class Plan:
    options: Options
    book_name: str
    known_book: bool
    file: BookFile
    identities: Sequence[Identity]
    recipe: Recipe
    profile: Profile
    chapters: Sequence[PlannedChapter]
    # The translation's last run, and whether this plan is that run again.
    previous: Run | None
    resumes: bool
    # How the settings differ from that run's.
    changes: Sequence[str]
    # Jobs with accepted text that was made under other settings.
    outdated: frozenset[int]
    # The fingerprints of the rows of --glossary, and what they change in the bank.
    seed_rows: Sequence[str] | None
    seed: Sequence[Change]
    # For the book to remember: the lines that are a site's, and the texts of --keep-line.
    site_lines: list[str]
    kept_lines: list[str]

    @property
    def chunks(self) -> int:
        return sum(len(planned.chapter.chunks) for planned in self.chapters)

    @property
    def left_out(self) -> list[LeftOutLine]:
        return listed((each.number, each.source.removed) for each in self.chapters)

    @property
    def resumed(self) -> Run | None:
        return self.previous if self.resumes else None

    @property
    def concurrency(self) -> int:
        usual = max(self.recipe.draft.profile.concurrency, self.recipe.editor.profile.concurrency)
        return self.options.concurrency or (self.resumed.concurrency if self.resumed else usual)

    @property
    def undecided(self) -> bool:
        """Whether the user has yet to say what becomes of the outdated work."""
        return bool(self.changes and self.outdated) and self.options.redo is None

    @property
    def schedule(self) -> dict[str, bool]:
        """--off-peak and --batch, which a resumed run keeps unless they are given again."""
        given = self.options.model_dump(include={"off_peak", "batch"})
        return {
            name: bool(getattr(self.resumed, name, False)) if value is None else value
            for name, value in given.items()
        }

    @cached_property
    def estimate(self) -> Estimate:
        return self.estimate_with(redo=self.options.redo == "changed")

    def estimate_with(self, redo: bool, **schedule: bool) -> Estimate:
        def standing(jobs: Sequence[Taken]) -> list[Taken]:
            # A resumed run leaves its failures for `rerun`.
            return [
                job if self.resumes and job.gave_up else job.accepted()
                for job in jobs
                if not (redo and job.id in self.outdated)
            ]

        chapters = ((each.number, each.chapter, standing(each.jobs)) for each in self.chapters)
        prices = {
            role: discounted(getattr(self.recipe, role), **self.schedule | schedule)
            for role in ("draft", "editor")
        }
        recipe = self.recipe.model_copy(update=prices)
        repairs = self.resumes and bool(self.seed)
        only = self.resumed.planned if self.resumed else None
        return estimate(recipe, chapters, self.concurrency, repairs, only)


def numbered(chapters: Sequence[SourceChapter], selection: str | None) -> list[tuple[int, int]]:
    """The index and number of each selected chapter. Front matter goes with chapter 1."""
    wanted = chapter_numbers(selection, sum(not chapter.paratext for chapter in chapters))
    result, number = [], 0
    for index, chapter in enumerate(chapters):
        number += not chapter.paratext
        if max(number, 1) in wanted:
            result.append((index, number))
    return result


def survey(session: Session, options: Options) -> Plan:
    target = language(options.to)
    file = read_book(options.path, options.reading)
    # An argument need not be valid Unicode.
    name = (options.book or stem(file.name)).encode(errors="backslashreplace").decode()
    selected = numbered(file.chapters, options.chapters)
    models = options.models()
    check_schedule(models[:2], options.off_peak, options.batch)

    book = find_book(session, name)
    left_out = LeftOut(session, book, file.chapters, options.keep_line)
    sources = left_out.stories
    identities, related = identify(sources, known_chapters(session, book) if book else [])
    if book and not (related or options.book or find_edition(session, book, file.data)):
        raise InputError(
            f"{options.path.name} shares no chapter with the stored book {book.name!r}: if it "
            f"continues that book, add --book {book.name!r}; if not, give it its own --book NAME"
        )
    rehearsal = models[0].profile.pretend
    translation = find_translation(session, book, target.tag, rehearsal) if book else None
    previous = last_run(session, translation.id) if translation else None
    before = Recipe.model_validate(previous.recipe) if previous else None
    recipe = _recipe(options, models, sources, before, translation.brief if translation else "")
    changes = [text for each in PASSES for text in differences(before or recipe, recipe, each)]

    rows = (
        {fingerprint(row): row for row in read_seed(options.glossary)} if options.glossary else None
    )
    if rows:
        check_seed(list(rows.values()), recipe)
    seed = _seed(session, translation, rows) if rows else []
    amendments = Amendments.load(session, translation.id, seed) if translation else Amendments({})

    pinned = translation.profile if translation else None
    profile = Profile.model_validate(pinned) if pinned else book_profile(sources, recipe.pair)

    staleness = Staleness(session, recipe)
    chapters = []
    for index, number in selected:
        key = identities[index].key
        jobs = chapter_jobs(session, translation.id, key) if translation else []
        drafts = {job.id for job in jobs if job.pass_name == DRAFTING and job.accepted().segments}
        redone = options.redo == "changed" and drafts <= staleness.outdated(jobs)
        # Boundaries are pinned while accepted text or a stored request depends on them.
        recut = redone if drafts else bool(changes)
        source = left_out.chapter(index, translation, key)
        cut = pinned_cut(session, translation, key, source, recipe, profile, recut)
        chapters.append(PlannedChapter(number, *cut, jobs, source))
    if previous:
        in_file = {each.key: source for each, source in zip(identities, sources, strict=True)}
        chapters = with_moved_text(session, previous, chapters, in_file)
    outdated = {job for each in chapters for job in staleness.outdated(each.jobs)}
    chapters = [replace(c, jobs=amendments.standing(c.chapter, c.jobs)) for c in chapters]

    plan = Plan(
        options=options,
        book_name=name,
        known_book=book is not None,
        file=file,
        identities=identities,
        recipe=recipe,
        chapters=chapters,
        previous=previous,
        resumes=False,
        changes=list(dict.fromkeys(changes)),
        outdated=frozenset(outdated),
        seed_rows=None if rows is None else list(rows),
        seed=seed,
        site_lines=left_out.dropped,
        kept_lines=left_out.kept,
        profile=profile,
    )
    return _as_resumed(plan, previous) if previous and _resumes(session, plan, previous) else plan


def _seed(
    session: Session, translation: Translation | None, rows: Mapping[str, Term]
) -> list[Change]:
    if translation is None:
        return seeded([], rows.values())
    applied = set(translation.seed)
    new = [row for mark, row in rows.items() if mark not in applied]
    return seeded(load_terms(session, translation.id), new) if new else []


def _recipe(
    options: Options,
    models: Sequence[Model],
    sources: Sequence[SourceChapter],
    before: Recipe | None,
    brief: str,
) -> Recipe:
    named = options.source or (before.source if before else None)
    source, target = language(named) if named else detect_language(sources), language(options.to)
    if source.tag == target.tag:
        raise InputError(f"the book is already in {target.name}; if it is not, give --from")
    draft, editor, *fallback = models
    if len({model.profile.pretend for model in models}) > 1:
        raise InputError("a rehearsal cannot be mixed with a real model")
    knobs, templates = options.configuration()
    chosen = tuple(knobs.flat(only_chosen=True))
    if before and "passes.dialogue" not in chosen:
        # A book's speech stays set as in the chapters that its readers have seen.
        knobs = _with_dialogue(knobs, before.knobs)
    return Recipe(
        source=source.tag,
        target=target.tag,
        draft=draft,
        editor=editor,
        fallback=next(iter(fallback), None),
        brief=read_brief(options.brief) if options.brief else brief,
        knobs=knobs,
        chosen=chosen,
        templates=templates,
    )


def _resumes(session: Session, plan: Plan, run: Run) -> bool:
    if run.state == RunState.CANCELLED or plan.changes:
        return False
    if plan.options.redo == "changed" and plan.outdated:
        return False
    cuts = [entry.cut_id for entry in run_chapters(session, run)]
    return cuts == [planned.cut_id for planned in plan.chapters]


def _as_resumed(plan: Plan, run: Run) -> Plan:
    """The run keeps the values that it began with, except for how its models are reached, and
    for the layout of speech, which takes no call."""
    frozen = Recipe.model_validate(run.recipe)
    knobs = frozen.knobs.model_copy(update={"calls": plan.recipe.knobs.calls})
    update = {role: getattr(plan.recipe, role) for role in ("draft", "editor", "fallback")}
    update["knobs"] = _with_dialogue(knobs, plan.recipe.knobs)
    return replace(plan, resumes=True, recipe=frozen.model_copy(update=update))


def _with_dialogue(knobs: Knobs, other: Knobs) -> Knobs:
    passes = knobs.passes.model_copy(update={"dialogue": other.passes.dialogue})
    return knobs.model_copy(update={"passes": passes})
