"""What a model pass is: a request built from the work, and a judgement of the replies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from config.recipe import Role
from prompts.prompt import Prompt
from waves.book import Chapter
from waves.glossary.bank import Term
from waves.passes.common.work import Work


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


@dataclass(frozen=True)
class Scope:
    """The segments of one job: a range of the chapter's, and the chunk that it starts in."""

    chunk: int
    start: int
    end: int


@dataclass(frozen=True)
class Covered:
    """By segment key: the jobs of this pass that took it, and the job that drafted it."""

    own: Mapping[str, set[int]]
    drafted: Mapping[str, int]


@dataclass(frozen=True)
class Pass:
    name: str
    wave: str
    role: Role
    # The jobs that a chapter still needs.
    scopes: Callable[[Chapter, Covered], list[Scope]]
    # None when there is nothing to ask.
    request: Callable[[Work], Prompt | None]
    # Gets the complete reply to the request and, the second time, also the one to the repair.
    judge: Callable[[Work, Sequence[str]], Verdict]
    # Takes one segment a request.
    single: bool = False
    # What code mends before the model is asked: new text by segment key.
    prepare: Callable[[Work], Mapping[str, str]] = lambda work: {}


def chunk_runs(chapter: Chapter, wanted: Callable[[str], bool]) -> list[Scope]:
    """Each chunk's unbroken runs of wanted segments. For new text, those are the chunks."""
    scopes: list[Scope] = []
    position = 0
    for index, chunk in enumerate(chapter.chunks):
        for segment in chunk.segments:
            if wanted(segment.key):
                joins = bool(scopes) and (scopes[-1].chunk, scopes[-1].end) == (index, position)
                scopes.append(Scope(index, scopes.pop().start if joins else position, position + 1))
            position += 1
    return scopes


def joined(chapter: Chapter, scopes: Sequence[Scope], most_tokens: int) -> list[Scope]:
    """Adjoining scopes as one, as far as their chunks' predicted output allows."""
    result: list[Scope] = []
    tokens = 0
    for scope in scopes:
        size = chapter.chunks[scope.chunk].est_out
        if result and result[-1].end == scope.start and tokens + size <= most_tokens:
            result[-1], tokens = replace(result[-1], end=scope.end), tokens + size
        else:
            result.append(scope)
            tokens = size
    return result
