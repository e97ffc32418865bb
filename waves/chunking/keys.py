"""Gives segments their keys. A segment's translation is stored under its key."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from waves.book import Chapter, digest

# A segment's text, and whether it continues a paragraph.
Line = tuple[str, bool]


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
    if any(line in was and line not in unique for line in lines):
        for start, index, size in SequenceMatcher(None, old, lines).get_matching_blocks():
            keys.update(enumerate(old_keys[start : start + size], index))

    version = digest(*old_keys, *(text for text, _ in lines))
    seen: Counter[Line] = Counter()
    for index, line in enumerate(lines):
        seen[line] += 1
        if index not in keys:
            # An unmatched repeat must not land on the key of any other occurrence.
            salt = [version] if earlier and was[line] + now[line] > 1 else []
            keys[index] = digest(chapter_key, f"{line[1]:d}{line[0]}", str(seen[line]), *salt)
    return [keys[index] for index in range(len(lines))]
