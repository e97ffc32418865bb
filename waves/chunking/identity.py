"""Recognises the chapters of a file as ones already stored: by content, then by heading.

Never by position, so that inserting or renaming a chapter changes no other's key.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from waves.book import SourceChapter, digest

# A line found in more chapters than this, like a site's footer, identifies none of them.
_MOST_HOLDERS = 8


@dataclass(frozen=True)
class Identity:
    key: str
    title: str
    # A short hash of each paragraph under the heading.
    prints: tuple[str, ...]


def identify(
    chapters: Sequence[SourceChapter], known: Sequence[Identity]
) -> tuple[list[Identity], bool]:
    """An identity for each chapter, and whether the file shares any story text with `known`.

    Headings alone do not make two files one book: most books have a "Chapter 1".
    """
    prints = [tuple(digest(text)[:10] for text in chapter.paragraphs) for chapter in chapters]
    keys: dict[int, str] = {}
    free = dict.fromkeys(identity.key for identity in known)

    def take(index: int, candidates: Sequence[str]) -> None:
        key = next((key for key in candidates if key in free), None)
        if key is not None and index not in keys:
            keys[index] = key
            del free[key]

    same_text = defaultdict(list)
    same_title = defaultdict(list)
    holders = defaultdict(list)
    for identity in known:
        same_text[identity.prints].append(identity.key)
        same_title[identity.title].append(identity.key)
        for mark in set(identity.prints):
            holders[mark].append(identity.key)

    for index, chapter in enumerate(chapters):
        twins = same_text[prints[index]]
        take(index, [key for key in twins if key in same_title[chapter.title]])
    for index in range(len(chapters)):
        take(index, same_text[prints[index]] if prints[index] else [])
    for index, chapter in enumerate(chapters):
        if index not in keys:
            shared: Counter[str] = Counter()
            for mark, text in zip(prints[index], chapter.paragraphs, strict=True):
                if len(holders[mark]) <= _MOST_HOLDERS:
                    shared.update(dict.fromkeys(holders[mark], len(text)))
            length = sum(map(len, chapter.paragraphs))
            take(index, [key for key, size in shared.most_common() if 2 * size >= length])
    related = any(not chapters[index].paratext and prints[index] for index in keys)
    for index, chapter in enumerate(chapters):
        take(index, same_title[chapter.title])

    used = {identity.key for identity in known}
    for index, chapter in enumerate(chapters):
        if index not in keys:
            key = digest(chapter.title, *prints[index])
            while key in used:
                key = digest(key)
            used.add(key)
            keys[index] = key
    return [
        Identity(keys[index], chapter.title, prints[index])
        for index, chapter in enumerate(chapters)
    ], related
