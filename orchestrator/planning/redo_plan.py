"""What translating a part of a book again would take. It reads the store and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from config.errors import InputError
from config.models import Model
from config.recipe import Recipe, Redo
from orchestrator.books import numbers
from orchestrator.books.shelf import OpenBook, open_book
from orchestrator.files.inputs import MOST_BRIEF_CHARACTERS
from orchestrator.planning.coverage import within_redo
from orchestrator.planning.estimate import Estimate, estimate
from orchestrator.planning.options import Controls, chapter_numbers
from orchestrator.planning.recipes import stand_in
from waves.book import Chapter, digest
from waves.passes.order import DRAFTING, ON_DRAFTS
from workers.store import redos, stages
from workers.store.book_contents import Listed, contents
from workers.store.chapters import by_a_person, load_cut, revisions
from workers.store.db import Session
from workers.store.run_jobs import Taken, chapter_jobs
from workers.store.tables import STOPPED, Run, RunState


class RedoOptions(Controls):
    name: str
    numbers: str
    to: str | None = None
    paragraphs: str | None = None
    model: str | None = None
    base_url: str | None = None
    price: str | None = None
    note: str = Field(default="", max_length=MOST_BRIEF_CHARACTERS)
    yes: bool = False


@dataclass(frozen=True)
class Part:
    """What is asked for of one chapter."""

    listed: Listed
    chapter: Chapter
    # The segments to translate again, of which a person had left some empty.
    keys: list[str]
    filled: int
    # How many segments stay as a person has them.
    kept: int


@dataclass(frozen=True)
class RedoPlan:
    options: RedoOptions
    book: OpenBook
    redo: Redo
    parts: Sequence[Part]
    # The book's last run is this redo, and has not ended.
    resumes: bool
    estimate: Estimate

    @property
    def recipe(self) -> Recipe:
        return self.redo.applied(self.book.recipe)

    @property
    def models(self) -> list[Model]:
        recipe = self.recipe
        return list(dict.fromkeys(filter(None, (recipe.draft, recipe.editor, recipe.fallback))))

    @property
    def paid(self) -> bool:
        return not self.recipe.rehearsal and not all(model.price.free for model in self.models)


def plan_redo(session: Session, options: RedoOptions) -> RedoPlan:
    book = open_book(session, options.name, options.to)
    chosen = _chosen(contents(session, book.translation.id), options)
    return plan_chapters(session, book, chosen, options)


def plan_chapters(
    session: Session, book: OpenBook, chosen: Sequence[Listed], options: RedoOptions
) -> RedoPlan:
    """For chapters that are at hand, whatever the options call them. They need have no number."""
    run = book.run
    redo = _as_begun(session, book, _redo(session, book.recipe, options, chosen))
    resumes = run.state in (RunState.RUNNING, *STOPPED)
    if resumes and not (run.redo and redo.repeats(Redo.model_validate(run.redo))):
        raise InputError(
            f"run {run.id} of this book is {run.state}, with work left: let it finish with "
            f"`wavebook resume {run.id}`, or give that up with `wavebook cancel {run.id}`"
        )
    if not resumes and (undone := [each for each in chosen if not each.done]):
        raise InputError(
            f"chapter {numbers.ranges(undone)} is not finished yet: `wavebook book add` with its "
            "file does that"
        )
    parts = [_part(session, run, each, options.paragraphs) for each in chosen]
    left = {place.cut_id: place for place in stages.unfinished(session, run) if place.redone}

    def as_redone(part: Part) -> tuple[int, Chapter, list[Taken]]:
        earlier = chapter_jobs(session, run.translation_id, part.chapter.key)
        own = redos.taken(session, left[part.listed.cut_id]) if resumes else []
        return 0, part.chapter, within_redo(part.chapter, earlier, part.keys, own)

    parts = [part for part in parts if not resumes or part.listed.cut_id in left]
    work = map(as_redone, parts)
    price = estimate(redo.applied(book.recipe), work, run.concurrency, only=[DRAFTING, *ON_DRAFTS])
    return RedoPlan(options, book, redo, parts, resumes, price)


def _chosen(listed: Sequence[Listed], options: RedoOptions) -> list[Listed]:
    for part in options.numbers.split(","):
        if numbers.restarts(found := numbers.select(listed, part)):
            raise InputError(
                f"several volumes have chapter {part.strip()}: put the volume first, as in "
                f"--numbers {found[-1].volume}:{part.strip()}"
            )
    chosen = numbers.select(listed, options.numbers)
    if options.paragraphs is not None and len(chosen) > 1:
        raise InputError(f"--paragraphs are of one chapter, and --numbers names {len(chosen)}")
    return chosen


def _redo(session: Session, recipe: Recipe, options: RedoOptions, chosen: Sequence[Listed]) -> Redo:
    """The model edits too, unless it cannot, or the book has an editor of its own."""
    draft = stand_in(recipe, options.model, options.base_url, options.price) or recipe.draft
    edits = recipe.editor == recipe.draft and not draft.profile.specialist
    return Redo(
        asked=digest(options.paragraphs or "", *(str(each.cut_id) for each in chosen)),
        draft=draft,
        editor=draft if edits else recipe.editor,
        # An argument need not be valid Unicode.
        note=options.note.strip().encode(errors="replace").decode(),
        sample=redos.unasked_sample(session, recipe.first_sample),
    )


def _as_begun(session: Session, book: OpenBook, redo: Redo) -> Redo:
    """If a later run cut this redo short, it keeps its sample, and so the replies it paid for."""
    for run in redos.earlier_redos(session, book.translation.id):
        if redo.repeats(earlier := Redo.model_validate(run.redo)):
            return earlier if run.state == RunState.REPLACED else redo
    return redo


def _part(session: Session, run: Run, listed: Listed, paragraphs: str | None) -> Part:
    chapter = load_cut(session, listed.cut_id)
    wanted = chapter_numbers(paragraphs, len(chapter.segments), "paragraph", "chapter")
    asked = [chapter.segments[number - 1].key for number in sorted(wanted)]
    written = by_a_person(revisions(session, run, chapter.key))
    empty = {key for key in asked if paragraphs is not None and written.get(key) == ""}
    keys = [key for key in asked if key not in written or key in empty]
    return Part(listed, chapter, keys, len(empty), len(asked) - len(keys))
