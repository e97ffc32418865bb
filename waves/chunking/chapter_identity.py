"""Recognises the chapters of a file as ones already stored: by content, then by heading.

Never by position, so that inserting or renaming a chapter changes no other's key.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from waves.book import SourceChapter, digest

# A line found in more chapters than this, like a site's footer, identifies none of them.
_MOST_HOLDERS = 8
# Two books may share fewer characters than this by chance, in a notice or a stock line.
_KIN = 100


@dataclass(frozen=True)
class Identity:
    key: str
    title: str
    # A short hash of each paragraph under the heading.
    prints: tuple[str, ...]
    paratext: bool = False


def paragraph_print(text: str) -> str:
    return digest(text)[:10]


def identify(
    chapters: Sequence[SourceChapter], known: Sequence[Identity]
) -> tuple[list[Identity], bool]:
    """An identity for each chapter, and whether the file shares any story text with `known`.

    Headings alone do not make two files one book: most books have a "Chapter 1".
    """
    prints = [tuple(map(paragraph_print, chapter.paragraphs)) for chapter in chapters]
    keys: dict[int, str] = {}
    free = dict.fromkeys(identity.key for identity in known)

    def take(index: int, candidates: Sequence[str]) -> None:
        key = next((key for key in candidates if key in free), None)
        if key is not None and index not in keys:
            keys[index] = key
            del free[key]

    same_text = defaultdict(list)
    titles = {identity.key: identity.title for identity in known}
    holders = defaultdict(list)
    for identity in known:
        same_text[identity.prints].append(identity.key)
        for mark in set(identity.prints):
            holders[mark].append(identity.key)

    for index, chapter in enumerate(chapters):
        twins = same_text[prints[index]]
        take(index, [key for key in twins if titles[key] == chapter.title])
    for index in range(len(chapters)):
        take(index, same_text[prints[index]] if prints[index] else [])
    kin = sum(_length(chapters[index]) for index in keys if not chapters[index].paratext)

    sizes = {identity.key: len(set(identity.prints)) for identity in known}
    overlaps: dict[int, Counter[str]] = {}
    for index, chapter in enumerate(chapters):
        if index not in keys:
            shared = overlaps[index] = Counter()
            count: Counter[str] = Counter()
            for mark, text in dict(zip(prints[index], chapter.paragraphs, strict=True)).items():
                if len(holders[mark]) <= _MOST_HOLDERS:
                    shared.update(dict.fromkeys(holders[mark], len(text)))
                    count.update(holders[mark])
            # Half of the new text is old, or it has grown around half of the old.
            alike = [
                key
                for key, size in shared.most_common()
                if 2 * size >= _length(chapter) or (2 * count[key] >= sizes[key] and size >= _KIN)
            ]
            take(index, alike)
            kin += shared[keys[index]] if index in keys and not chapter.paratext else 0
    for index, shared in overlaps.items():
        # With nothing else in common, it is the "Chapter 1" of another volume.
        namesakes = [key for key in shared if titles[key] == chapters[index].title]
        take(index, [key for key in namesakes if 10 * shared[key] >= _length(chapters[index])])
    related = kin >= min(_KIN, max(sum(map(_length, chapters)) // 2, 1))

    used = {identity.key for identity in known}
    for index, chapter in enumerate(chapters):
        if index not in keys:
            key = digest(chapter.title, *prints[index])
            while key in used:
                key = digest(key)
            used.add(key)
            keys[index] = key
    return [
        Identity(keys[index], chapter.title, prints[index], chapter.paratext)
        for index, chapter in enumerate(chapters)
    ], related


def _length(chapter: SourceChapter) -> int:
    return sum(map(len, chapter.paragraphs))
