"""W2.5: reads across the join of two chunks that were translated apart."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise

from config.recipe import Recipe
from prompts import wire
from waves.book import Chapter, Segment
from waves.checks.doubling import doubled
from waves.passes.common.editor import EditingPass
from waves.passes.common.scopes import Covered, Scope
from waves.passes.common.work import Work

# A zone reaches this far from the join, though it always has the segment that touches it.
_MOST_SEGMENTS = 4
_MOST_CHARACTERS = 300


class Seam(EditingPass):
    name, wave = "seam", "W2.5"
    outdated_by = (*EditingPass.outdated_by, "seam.j2")

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        return zones(chapter, covered)

    def split(self, work: Work) -> Sequence[Work]:
        """Half a seam is none."""
        return ()

    def values(self, work: Work) -> Mapping[str, object]:
        ends = accumulate(len(chunk.segments) for chunk in work.chapter.chunks)
        join = next(end for end in ends if end > work.start)
        left, sources, texts = join - work.start, work.sources, work.translations
        sides = sources[:left], texts[:left], sources[left:], texts[left:]
        twice = doubled(*sides, work.recipe.pair) if texts else None
        return {"left": left, "hints": [wire.one_line(twice)] if twice else []}


def zones(chapter: Chapter, covered: Covered) -> list[Scope]:
    """Zones for the joins not yet read. No two share a segment, so they can run at once."""
    scopes: list[Scope] = []
    join = 0
    for index, (left, right) in enumerate(pairwise(chapter.chunks)):
        join += len(left.segments)
        last, first = left.segments[-1].key, right.segments[0].key
        read = covered.own.get(last, set()) & covered.own.get(first, set())
        if read or covered.drafted.get(last) == covered.drafted.get(first):
            continue
        # Each chunk gives its first half to the seam before it and the rest to the one after.
        before = _reach(reversed(left.segments[len(left.segments) // 2 :]), covered)
        after = _reach(right.segments[: max(len(right.segments) // 2, 1)], covered)
        # A chunk of one segment touches two joins. The second waits until the first is done.
        if before and after and not (scopes and scopes[-1].end > join - before):
            scopes.append(Scope(index, join - before, join + after))
    return scopes


def _reach(outwards: Iterable[Segment], covered: Covered) -> int:
    count = length = 0
    for segment in outwards:
        length += len(segment.text)
        too_far = count == _MOST_SEGMENTS or (count and length > _MOST_CHARACTERS)
        if too_far or segment.key not in covered.drafted:
            break
        count += 1
    return count


PASS = Seam()
