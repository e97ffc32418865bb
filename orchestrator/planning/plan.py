"""What translating a file would take, as the user sees it before agreeing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from config.models import Model
from config.recipe import Recipe
from orchestrator.books.glossary import Change
from orchestrator.books.left_out import LeftOutLine, listed
from orchestrator.files.inputs import BookFile
from orchestrator.planning.discounts import discounted
from orchestrator.planning.estimate import Estimate, estimate
from orchestrator.planning.options import Addition, Options
from orchestrator.planning.pinned_cuts import PlannedChapter
from waves.chapters.numbering import Numbering
from waves.chunking.chapter_identity import Identity
from waves.chunking.profile import Profile
from waves.passes.order import DRAFTING, passes
from workers.store.run_jobs import Taken
from workers.store.tables import (
    Run,
)


@dataclass
class Plan:
    options: Options
    book_name: str
    known_book: bool
    file: BookFile
    identities: Sequence[Identity]
    numbers: Sequence[Numbering]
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
    # What the user should know of where the chapters go in the book.
    remarks: Sequence[str] = ()
    # The keys of the file's chapters that `book add` passes over, since they are finished.
    unchanged: Sequence[str] = ()
    # The keys of the finished chapters that have to follow changed terms, and those of them that
    # are not among `chapters`.
    amended: Sequence[str] = ()
    following: Sequence[PlannedChapter] = ()
    # Why the file may not be new source for the book.
    doubt: str | None = None
    # The id of the translation whose bank and sheet this one starts from.
    inherits: int | None = None

    @property
    def for_book(self) -> bool:
        return isinstance(self.options, Addition)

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
    def models(self) -> list[Model]:
        """Those that it may call."""
        recipe = self.recipe
        asked = (recipe.model(each.role) for each in passes(recipe) if each.asks(recipe))
        return list(dict.fromkeys(filter(None, (*asked, recipe.fallback))))

    @property
    def gaps(self) -> int:
        """How many segments it leaves with no translation, since their drafts have failed."""
        jobs = (job for each in self.chapters for job in each.jobs if self.resumes and job.gave_up)
        return sum(len(job.missing) for job in jobs if job.pass_name == DRAFTING)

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

        chapters = [(each.number, each.chapter, standing(each.jobs)) for each in self.chapters]
        chapters += ((each.number, each.chapter, list(each.jobs)) for each in self.following)
        prices = {
            role: discounted(getattr(self.recipe, role), **self.schedule | schedule)
            for role in ("draft", "editor")
        }
        recipe = self.recipe.model_copy(update=prices)
        repairs = bool(self.amended or (self.resumes and self.seed))
        only = self.resumed.planned if self.resumed else None
        return estimate(recipe, chapters, self.concurrency, repairs, only)
