"""Which segments of a chapter one job takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from waves.book import Chapter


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


def chunk_runs(chapter: Chapter, wanted: Callable[[str], bool]) -> list[Scope]:
    """Each chunk's unbroken runs of wanted segments. For new text, those are the chunks."""
    scopes: list[Scope] = []
    position = 0
    for index, chunk in enumerate(chapter.chunks):
        for is_wanted, run in groupby(wanted(segment.key) for segment in chunk.segments):
            start, position = position, position + len([*run])
            if is_wanted:
                scopes.append(Scope(index, start, position))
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
