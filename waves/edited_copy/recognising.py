"""Tells which chapters of a book a copy holds, by sentences that no other chapter has had."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from statistics import median

import regex

from waves.book import Chapter, Kind
from waves.edited_copy.lines import Line, letters
from waves.language.marks import plain

_STOPS = regex.compile(r"[.!?…。！？\n]+")
_SHORTEST_SENTENCE = 8
# A chapter is there if this share of its segments is.
_FOUND = 0.2


class Recogniser:
    def __init__(self, chapters: Sequence[Chapter], texts: Mapping[str, Iterable[str]]) -> None:
        """`texts` are all that each segment has had, by its key."""
        owners: dict[str, tuple[str, str] | None] = {}
        self._titles = {_title_key(chapter) for chapter in chapters}
        for chapter in chapters:
            for segment in chapter.segments:
                for cue in {c for text in texts.get(segment.key, ()) for c in _cues(plain(text))}:
                    owner = owners.setdefault(cue, (chapter.key, segment.key))
                    owners[cue] = owner if owner and owner[0] == chapter.key else None
        self._owners = {cue: owner for cue, owner in owners.items() if owner}
        self._sizes = Counter(chapter for chapter, _ in set(self._owners.values()))
        self._chapters = {chapter.key: chapter for chapter in chapters}
        self._texts = texts

    def chapters_in(self, lines: Sequence[Line]) -> list[str]:
        """Their keys, in the copy's order."""
        found: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for index, line in enumerate(lines):
            for chapter, segment in filter(None, map(self._owners.get, _cues(line.text))):
                found[chapter][segment] = index
        there = [
            chapter
            for chapter, segments in found.items()
            if len(segments) >= _FOUND * self._sizes[chapter] or self._titles & segments.keys()
        ]
        there.sort(key=lambda chapter: median(found[chapter].values()))
        return self._with_twins(there, lines) if there else []

    def _with_twins(self, there: list[str], lines: Sequence[Line]) -> list[str]:
        """A chapter that the book has twice has nothing of its own, and goes by its place."""
        present, above = {letters(line.text) for line in lines}, None
        for key, chapter in self._chapters.items():
            if not self._sizes[key]:
                texts = (self._texts.get(segment.key, ()) for segment in chapter.segments)
                found = sum(any(letters(plain(t)) in present for t in own) for own in texts)
                if 2 * found > len(chapter.segments):
                    there.insert(there.index(above) + 1 if above else 0, key)
            above = key if key in there else above
        return there


def _title_key(chapter: Chapter) -> str | None:
    """Of its own heading, which a volume's may stand above."""
    headings = list(takewhile(lambda segment: segment.kind is Kind.HEADING, chapter.segments))
    return headings[-1].key if headings else None


def _cues(text: str) -> Iterator[str]:
    yield from map(letters, filter(None, text.split("\n")))
    yield from (cue for cue in map(letters, _STOPS.split(text)) if len(cue) >= _SHORTEST_SENTENCE)
