"""Gives segments their keys. A segment's translation is stored under its key."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from waves.book import Chapter, digest

# A segment's text, and whether it continues a paragraph.
Line = tuple[str, bool]
# Past this, a stretch has been rewritten, and its repeated lines are simply translated again.
_MOST_COMPARISONS = 100_000


def segment_keys(chapter_key: str, lines: Sequence[Line], earlier: Chapter | None) -> list[str]:
    """A hash of the text and its occurrence number, or the key that it had in the earlier cut.

    In a corrected chapter, occurrence numbers would hand one speaker's «Я понял» to the next, who
    said «Я поняла». So repeated lines are matched by their surroundings.
    """
    old = [(segment.text, segment.continues) for segment in earlier.segments] if earlier else []
    old_keys = [segment.key for segment in earlier.segments] if earlier else []
    was, now = Counter(old), Counter(lines)
    unique = {
        line: key for line, key in zip(old, old_keys, strict=True) if was[line] == 1 == now[line]
    }
    keys = {index: unique[line] for index, line in enumerate(lines) if line in unique}
    old_stretches = _stretches(old, unique)
    for anchor, (start, end) in _stretches(lines, unique).items():
        old_start, old_end = old_stretches.get(anchor, (0, 0))
        for before, after in _matches(old[old_start:old_end], lines[start:end]):
            keys[start + after] = old_keys[old_start + before]

    version = digest(*old_keys, *(text for text, _ in lines))
    seen: Counter[Line] = Counter()
    for index, line in enumerate(lines):
        seen[line] += 1
        if index not in keys:
            # An unmatched repeat must not land on the key of any other occurrence.
            salt = [version] if earlier and was[line] + now[line] > 1 else []
            keys[index] = digest(chapter_key, f"{line[1]:d}{line[0]}", str(seen[line]), *salt)
    return [keys[index] for index in range(len(lines))]


def _stretches(
    lines: Sequence[Line], anchors: Container[Line]
) -> dict[Line | None, tuple[int, int]]:
    """The range of lines between each anchor and the next, by the anchor before it."""
    edges = [-1, *(index for index, line in enumerate(lines) if line in anchors), len(lines)]
    return {lines[a] if a >= 0 else None: (a + 1, b) for a, b in pairwise(edges) if b > a + 1}


def _matches(old: Sequence[Line], new: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """Pairs of indexes of lines that are the same line."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    yield from ((n, n) for n in range(head))
    yield from ((len(old) - 1 - n, len(new) - 1 - n) for n in range(tail))
    middles = old[head : len(old) - tail], new[head : len(new) - tail]
    if 0 < len(middles[0]) * len(middles[1]) <= _MOST_COMPARISONS:
        for a, b, size in SequenceMatcher(None, *middles, autojunk=False).get_matching_blocks():
            yield from ((head + a + n, head + b + n) for n in range(size))
