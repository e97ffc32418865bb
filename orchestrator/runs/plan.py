"""W0: works out what translating a file would take. It reads the store and changes nothing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sqlmodel import Session, col, select

from config.errors import InputError
from config.languages import language
from config.models import REHEARSAL
from config.recipe import Recipe
from config.resolve import resolve_models
from orchestrator.runs.coverage import Taken, chapter_jobs, outdated
from orchestrator.runs.estimate import Estimate, estimate
from orchestrator.runs.inputs import read_book, read_brief, read_config
from orchestrator.runs.options import Options, chapter_numbers
from waves.book import Chapter, SourceChapter, digest
from waves.chunking.identity import Identity, identify
from waves.chunking.packing import cut_chapter
from waves.formats.txt import read_txt
from waves.pipeline import signatures
from waves.text.detect import detect_language
from workers.store import tables
from workers.store.chapters import load_cut
from workers.store.tables import (
    Book,
    Cut,
    Edition,
    JobState,
    Run,
    RunChapter,
    RunState,
    Translation,
)


@dataclass(frozen=True)
class PlannedChapter:
    number: int
    chapter: Chapter
    digest: str
    # None until the cut is stored.
    cut_id: int | None
    jobs: Sequence[Taken]


@dataclass
class Plan:
    options: Options
    book_name: str
    known_book: bool
    data: bytes
    identities: Sequence[Identity]
    recipe: Recipe
    signatures: dict[str, str]
    chapters: Sequence[PlannedChapter]
    # The translation's last run, and whether this plan is that run again.
    previous: Run | None
    resumes: bool
    # Jobs with accepted text that was made under other settings.
    outdated: frozenset[int]

    @property
    def chunks(self) -> int:
        return sum(len(planned.chapter.chunks) for planned in self.chapters)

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
        changed = self.previous is not None and self.previous.signatures != self.signatures
        return changed and bool(self.outdated) and self.options.redo is None

    @cached_property
    def estimate(self) -> Estimate:
        return self.estimate_with(redo=self.options.redo == "changed")

    def estimate_with(self, redo: bool) -> Estimate:
        def standing(jobs: Sequence[Taken]) -> list[Taken]:
            # A resumed run leaves its failures for `rerun`.
            return [
                job if self.resumes and job.state == JobState.FAILED else job.accepted()
                for job in jobs
                if not (redo and job.id in self.outdated)
            ]

        chapters = ((each.number, each.chapter, standing(each.jobs)) for each in self.chapters)
        return estimate(self.recipe, chapters, self.concurrency)


def book_name(options: Options) -> str:
    # A file's name need not be valid Unicode.
    return (options.book or options.path.stem).encode(errors="replace").decode()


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
    data = read_book(options.path)
    target = language(options.to)
    name = book_name(options)
    sources = read_txt(data, options.path.name, options.encoding)
    selected = numbered(sources, options.chapters)

    book = session.exec(select(Book).where(Book.name == name)).first()
    known = _known_chapters(session, book) if book else []
    identities, related = identify(sources, known)
    edition = (
        book
        and session.exec(
            select(Edition.id).where(
                Edition.book_id == book.id, Edition.digest == file_digest(data)
            )
        ).first()
    )
    if book and not (related or edition or options.book):
        raise InputError(
            f"{options.path.name} shares no chapter with the stored book {name!r}: give it a name "
            f"of its own with --book NAME, or add it to that book with --book {name!r}"
        )

    recipe = _recipe(options, book.language if book else None, sources)
    translation = (
        book
        and session.exec(
            select(Translation).where(
                Translation.book_id == book.id,
                Translation.language == target.tag,
                Translation.rehearsal == recipe.rehearsal,
            )
        ).first()
    )
    previous = last_run(session, translation.id) if translation else None
    if translation and options.brief is None:
        recipe = recipe.model_copy(update={"brief": translation.brief})
    marks = signatures(recipe)

    chapters = []
    stale: set[int] = set()
    for index, number in selected:
        source, key = sources[index], identities[index].key
        jobs = chapter_jobs(session, translation.id, key) if translation else []
        stale |= (own := outdated([job.accepted() for job in jobs], marks))
        text_digest = digest(source.heading or "", f"{source.paratext:d}", *source.paragraphs)
        cut_id = _stored_cut(session, translation.id, key, text_digest) if translation else None
        stored = load_cut(session, cut_id) if cut_id else None
        # Boundaries are pinned while accepted text or a stored request depends on them.
        redone = options.redo == "changed" and any(
            j.id in own and j.pass_name == "draft" for j in jobs
        )
        untouched = not any(job.accepted().segments for job in jobs)
        if stored is None or redone or (untouched and previous and previous.signatures != marks):
            fresh = cut_chapter(key, source, recipe.pair, recipe.knobs.chunker)
            stored, cut_id = fresh, cut_id if fresh == stored else None
        chapters.append(PlannedChapter(number, stored, text_digest, cut_id, jobs))

    accepted = {job.id for each in chapters for job in each.jobs if job.accepted().segments}
    plan = Plan(
        options, name, book is not None, data, identities, recipe, marks, chapters, previous,
        resumes=False, outdated=frozenset(stale & accepted),
    )  # fmt: skip
    return _as_resumed(plan, previous) if previous and _resumes(session, plan, previous) else plan


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def last_run(session: Session, translation_id: int) -> Run | None:
    query = select(Run).where(Run.translation_id == translation_id)
    return session.exec(query.order_by(col(Run.number).desc()).limit(1)).first()


def _known_chapters(session: Session, book: Book) -> list[Identity]:
    query = select(tables.Chapter).where(tables.Chapter.book_id == book.id)
    rows = session.exec(query.order_by(col(tables.Chapter.key)))
    return [Identity(row.key, row.title, tuple(row.prints)) for row in rows]


def _stored_cut(session: Session, translation_id: int, key: str, text_digest: str) -> int | None:
    query = select(Cut.id).where(
        Cut.translation_id == translation_id, Cut.chapter_key == key, Cut.digest == text_digest
    )
    return session.exec(query.order_by(col(Cut.id).desc()).limit(1)).first()


def _recipe(options: Options, known: str | None, sources: Sequence[SourceChapter]) -> Recipe:
    named = options.source or known
    source, target = language(named) if named else detect_language(sources), language(options.to)
    if source.tag == target.tag:
        raise InputError(f"the book is already in {target.name}; if it is not, give --from")
    names = [options.model, options.editor_model or options.model]
    draft, editor = resolve_models(names, options.base_url, options.price)
    if (draft.provider == REHEARSAL) != (editor.provider == REHEARSAL):
        raise InputError("a rehearsal cannot be mixed with a real model")
    knobs, templates = read_config(options.config)
    return Recipe(
        source=source.tag,
        target=target.tag,
        draft=draft,
        editor=editor,
        brief=read_brief(options.brief) if options.brief else "",
        knobs=knobs,
        templates=templates,
    )


def _resumes(session: Session, plan: Plan, run: Run) -> bool:
    if run.state == RunState.CANCELLED or run.signatures != plan.signatures:
        return False
    if plan.options.redo == "changed" and plan.outdated:
        return False
    query = select(RunChapter.cut_id).where(RunChapter.run_id == run.id)
    cuts = session.exec(query.order_by(col(RunChapter.position))).all()
    return list(cuts) == [planned.cut_id for planned in plan.chapters]


def _as_resumed(plan: Plan, run: Run) -> Plan:
    """The run keeps the values that it began with, except for how its models are reached."""
    frozen = Recipe.model_validate(run.recipe)
    knobs = frozen.knobs.model_copy(update={"calls": plan.recipe.knobs.calls})
    update = {"draft": plan.recipe.draft, "editor": plan.recipe.editor, "knobs": knobs}
    return replace(plan, resumes=True, recipe=frozen.model_copy(update=update))
