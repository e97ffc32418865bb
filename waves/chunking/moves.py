"""Recognises stored segments in chapters that were cut anew, so that they keep their keys.

A line that occurs once says where its text went. Lines that recur, like «嗯。», mean something else
each time, so they follow only together with their neighbours.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from waves.book import Chapter, Kind, Segment, digest


def with_stored_keys(
    fresh: Sequence[Chapter],
    stored: Sequence[Sequence[Segment]],
    kept: Container[str],
    is_telling: Callable[[str], bool],
) -> list[Chapter]:
    """`stored` are stretches of the book as it has been, the newest last.

    `kept` are the keys that other chapters still use. `is_telling` says whether a text is rare or
    long enough to be known by itself.
    """
    new = [segment for chapter in fresh for segment in chapter.segments]
    counts = Counter(segment.text for segment in new)
    by_text: dict[str, list[Segment]] = {}
    for stretch in stored:
        found = defaultdict(list)
        for segment in stretch:
            if segment.key not in kept:
                found[segment.text].append(segment)
        by_text |= found
    # By the key that the cut gave it.
    same = {
        segment.key: old[0].key
        for segment in new
        if len(old := by_text.get(segment.text, [])) == 1 == counts[segment.text]
        if is_telling(segment.text) and _is_same(segment, old[0])
    }
    # A heading may have come between two neighbours, or gone from there.
    headings = {s.text for each in (new, *stored) for s in each if s.kind == Kind.HEADING}
    for skipped in (set(), headings):
        for step in (1, -1):
            ours, *theirs = (
                [segment for segment in each[::step] if segment.text not in skipped]
                for each in (new, *stored)
            )
            _extend(same, ours, {a.key: b for each in theirs for a, b in pairwise(each)})
    # The cut may have given a repeated line the key of its twin, which has gone elsewhere.
    version = digest(*(segment.key for segment in new))
    keys = {key: digest(key, version) for key in same.values()} | same
    return [rekeyed(chapter, keys) for chapter in fresh]


def _extend(same: dict[str, str], new: Sequence[Segment], after: Mapping[str, Segment]) -> None:
    """Match what comes after a matched segment, for as long as it reads as it did."""
    taken = set(same.values())
    for last, segment in pairwise(new):
        old = after.get(same.get(last.key, ""))
        if old and segment.key not in same and old.key not in taken and _is_same(segment, old):
            same[segment.key] = old.key
            taken.add(old.key)


def _is_same(one: Segment, other: Segment) -> bool:
    return (one.text, one.continues) == (other.text, other.continues)


def rekeyed(chapter: Chapter, keys: Mapping[str, str]) -> Chapter:
    chunks = []
    for chunk in chapter.chunks:
        segments = tuple(replace(s, key=keys.get(s.key, s.key)) for s in chunk.segments)
        chunks.append(replace(chunk, key=digest(*(s.key for s in segments)), segments=segments))
    return replace(chapter, chunks=tuple(chunks))


def new_place(
    chapter: Chapter, index: int, places: Mapping[str, tuple[str, int]], stays: bool
) -> tuple[str, int]:
    """Where a place in a chapter's old cut is now. `places` are those of segments, by their keys.

    If its own segment is gone, it is just after the last one before it that is not.
    """
    found = [places.get(segment.key) for segment in chapter.segments]
    if own := next(iter(found[index:]), None):
        return own
    if before := next(filter(None, reversed(found[:index])), None):
        return before[0], before[1] + 1
    return (chapter.key, 0) if stays else next(filter(None, found), (chapter.key, index))
