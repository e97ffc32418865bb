"""What a pass declares. Planning, scheduling, the workers and the report know nothing else of it.

Its base class is its unit: `ChunkPass`, `ChapterPass` or `BookPass`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import reduce
from typing import Any, Generic, TypeVar

from config.recipe import Recipe, Role
from prompts.prompt import Prompt
from waves.book import Chapter
from waves.glossary.bank import Bank, Term
from waves.passes.common.forecast import Forecast
from waves.passes.common.reply_forms import ReplyForm
from waves.passes.common.scopes import Covered, Scope, chunk_runs, joined
from waves.passes.common.whole_book import BookWork, Step, WholeBook
from waves.passes.common.work import Work

# The settings that shape any request about a passage.
PASSAGE_SETTINGS = (
    *("model", "source", "brief", "chunker.*", "glossary.*"),
    *("context.*_sentences", "context.scene_state"),
    *("book_notes.j2", "markup.j2", "notes/*"),
)

Subject = TypeVar("Subject", Work, BookWork)


class Failure(Enum):
    """What it means when a job gets no usable answer."""

    # Its segments have no text. The one at fault is searched for, and marked in the book.
    GAP = auto()
    # The text stays as it was. The run lists the job, and `rerun` tries it again.
    UNEDITED = auto()
    # The book can do without the answer. The run keeps a note.
    NOTE = auto()


class TermChange(Enum):
    """What a person may change in a term."""

    ANY = auto()
    # Also any fact of the sheet.
    GENDER = auto()


@dataclass(frozen=True)
class Verdict:
    # New text by segment key.
    texts: Mapping[str, str] = field(default_factory=dict)
    terms: Sequence[Term] = ()
    # Things worth a person's attention that did not stop the text from being accepted.
    notes: Sequence[str] = ()
    # Why the work is not all done, or None.
    fault: str | None = None
    # A turn to append to the conversation. It is sent once.
    repair: str | None = None
    # What was decided besides text, in plain JSON values.
    result: Any = None
    # Counts for the report.
    tally: Mapping[str, int] = field(default_factory=dict)


class Pass(ABC, Generic[Subject]):
    # Also the name of its knob, if it has one, and of the template of its task.
    name: str
    wave: str
    role: Role = "editor"
    reply_form: ReplyForm
    failure: Failure
    # Patterns for the settings whose change puts its finished work out of date: `model`, `source`,
    # `brief`, dotted knobs, and the file names of templates.
    outdated_by: Sequence[str] = ()
    # Code does its work, and a model is needed only now and then, or after a change to a term.
    seldom_asks = False

    def runs(self, recipe: Recipe) -> bool:
        return self.asks(recipe)

    def asks(self, recipe: Recipe) -> bool:
        """Whether it may call its model. One that only translates can be asked nothing else."""
        return self.switched_on(recipe) and not recipe.model(self.role).profile.specialist

    def switched_on(self, recipe: Recipe) -> bool:
        return getattr(recipe.knobs.passes, self.name, True) is not False

    def depends_on(self, setting: str) -> bool:
        return any(fnmatchcase(setting, pattern) for pattern in self.outdated_by)

    @abstractmethod
    def request(self, work: Subject) -> Prompt | None:
        """None when there is nothing to ask."""

    @abstractmethod
    def judge(self, work: Subject, replies: Sequence[str]) -> Verdict:
        """Gets the complete reply to the request and, the second time, the one to the repair."""

    def salvage(self, work: Subject, cut_off: str) -> str | None:
        """A complete reply, if one that was cut off at the output limit has all that matters."""
        return None

    def split(self, work: Subject) -> Sequence[Subject]:
        """Smaller works to ask about instead, if its request is too long for the model."""
        return ()

    def join(self, work: Subject, parts: Sequence[tuple[Subject, Verdict]]) -> Verdict:
        """Their results are all lists, or all dictionaries."""
        verdicts = [verdict for _, verdict in parts]
        results = [verdict.result for verdict in verdicts if verdict.result]
        return Verdict(
            texts={key: text for each in verdicts for key, text in each.texts.items()},
            terms=list(dict.fromkeys(term for each in verdicts for term in each.terms)),
            notes=list(dict.fromkeys(note for each in verdicts for note in each.notes)),
            fault=next((each.fault for each in verdicts if each.fault), None),
            result=reduce(_merged, results) if results else None,
            tally=sum((Counter(each.tally) for each in verdicts), Counter()),
        )


def _merged(first: Any, second: Any) -> Any:
    return first | second if isinstance(first, dict) else first + second


class ChunkPass(Pass[Work]):
    """A job for each chunk."""

    # It takes only the segments that have a draft.
    needs_drafts = True
    # The change to a term that sends the chunks which have it through this pass again.
    follows: TermChange | None = None

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        """The jobs that a chapter still needs."""
        return chunk_runs(
            chapter,
            lambda key: (
                key not in covered.own and (key in covered.drafted or not self.needs_drafts)
            ),
        )

    def window(self, recipe: Recipe) -> str:
        """How much it reads around its segments: `neighbours`, `scene` or `chapter`."""
        return "neighbours"

    def in_order(self, recipe: Recipe) -> bool:
        """Whether a chunk waits for the one before it, to read that one's edited text."""
        return False

    def split(self, work: Work) -> Sequence[Work]:
        return replace(work, window="neighbours").halves() if len(work.segments) > 1 else ()

    def prepare(self, work: Work) -> Mapping[str, str]:
        """What code mends before the model is asked: new text by segment key."""
        return {}

    @abstractmethod
    def forecast(self, work: Work) -> Forecast:
        """What one job will take. The work has no translation yet."""


class ChapterPass(ChunkPass):
    """A job for each chapter, unless that is predicted to be longer than `most_tokens`."""

    most_tokens = 10_000

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        return joined(chapter, super().scopes(recipe, chapter, covered), self.most_tokens)


class BookPass(Pass[BookWork]):
    """Sees the whole book, when every chapter has been through all the passes before it."""

    # Its next step goes on with the answers that there are.
    failure = Failure.NOTE

    @abstractmethod
    def steps(self) -> Sequence[Callable[[WholeBook], Step]]:
        """Each is taken when the jobs that the one before it asked for have ended."""

    @abstractmethod
    def forecast(self, recipe: Recipe, chapters: Sequence[Chapter]) -> Sequence[Forecast]:
        """One for each job. The chapters are undrafted, or have work left before this pass."""

    def undecided(self, book: WholeBook) -> Bank | None:
        """While its jobs are out: the terms that their answers may change, if that is all that
        they can do. Chapters with none of those terms need not wait."""
        return None
