"""Finds what a reader would call the chapters, from a file's contents, headings and text."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import regex

from waves.chapters.counted_lines import lone_heading
from waves.chapters.heading_wording import VOLUME, read_heading
from waves.chapters.headings import find_headings, is_volume, matching
from waves.chapters.paratext import names_aside, names_paratext, notices
from waves.chapters.story_titles import stories
from waves.chapters.text_page import Page
from waves.document.inline import Role
from waves.document.structure import Division, Document, Entry, Passage, Style, label_key
from waves.language.numerals import number_value

# In characters. Less than a page is not a chapter unless it is numbered like one, and the parts
# of a division are chapters in their own right if they average a page.
_PAGE = 1500
_PREAMBLE = 300
_PART = regex.compile(
    r"(?i)(?:part|book|volume|часть|книга|том)\b|第.{1,8}[部卷巻篇編编]|[上中下][部卷巻篇]"
)


def find_divisions(document: Document, pattern: str | None) -> list[Division]:
    """A `pattern` for the headings overrides whatever the file says."""
    passages = document.passages
    sizes = [0, *accumulate(0 if each.paratext else len(each.words) for each in passages)]
    if pattern is not None:
        page = Page(_lines(passages))
        chapters = [Entry(page.places[i], 0, page.lines[i]) for i in matching(page, pattern)]
    else:
        chapters = _best_outline(document, sizes)
    titles = {entry.start: entry.title for entry in chapters}
    last = max(titles, default=0)
    starts = sorted(
        {0, *titles}
        | {
            i
            for i, pair in enumerate(pairwise(passages), 1)
            if pair[0].paratext != pair[1].paratext
        }
        | {i for i in document.files if i > last and names_paratext(_opening(passages, i))}
    )
    numbered = [start for start, title in titles.items() if names_chapter(title)]
    story = [s for s, title in titles.items() if not (names_paratext(title) or names_aside(title))]
    lengths = {a: sizes[b] - sizes[a] for a, b in pairwise([*starts, len(passages)])}
    posts = notices(titles, lengths) if pattern is None else set()
    divisions: list[Division] = []
    for start, end in pairwise([*starts, len(passages)]):
        size, title = lengths[start], titles.get(start, "")
        if start in titles:
            front = 2 * len(numbered) > len(titles) and start < numbered[0] and size < _PAGE
            title_page = label_key(title) == label_key(document.title) and size < _PAGE
            paratext = pattern is None and (front or title_page or _lists(passages[start:end]))
        else:
            paratext = bool(titles) and 5 * size < sizes[-1] and (size < _PAGE or not divisions)
        paratext |= passages[start].paratext or start in posts
        # In the thick of the story, "Cover" and "Dedication" are the titles of chapters.
        amid = size >= _PAGE and bool(story) and story[0] < start < story[-1]
        named = names_paratext(title or _opening(passages, start)) and not amid
        paratext |= (named or (pattern is None and names_aside(title))) and 2 * size < sizes[-1]
        if not (paratext and divisions and divisions[-1].paratext):
            divisions.append(Division(start, title, paratext))
    if all(division.paratext for division in divisions):
        return [Division(0, next(iter(titles.values()), ""))]
    return divisions


def _best_outline(document: Document, sizes: Sequence[int]) -> list[Entry]:
    """The contents are believed unless the headings, or else the text, show twice the chapters."""
    passages = document.passages
    contents, marked, typed = (
        _chapters(
            [entry for entry in entries if not passages[entry.start].paratext], sizes, passages
        )
        for entries in (document.contents, _marked_headings(passages), _typed_headings(passages))
    )
    best = contents
    for other in (marked, typed):
        # Bare numbers and subheadings divide a chapter as often as they divide a book.
        named = sum(names_chapter(entry.title) for entry in other)
        counted = {h.number for e in other if (h := lone_heading(e.title)) and h.named}
        if (len(other) if len(best) < 2 else max(named, len(counted)) / 2) > len(best):
            best = other
    if collection := _as_collection(best, document.contents or _marked_headings(passages), sizes):
        return collection
    if not best and len(document.files) > 1:
        ends = pairwise([*document.files, len(passages)])
        return [
            Entry(start, 0, "") for start, end in ends if sizes[end] - sizes[start] >= _PREAMBLE
        ]
    return sorted([*best, *_unlisted(best, marked, sizes)], key=lambda entry: entry.start)


def _as_collection(
    found: list[Entry], listed: Sequence[Entry], sizes: Sequence[int]
) -> list[Entry]:
    """The listed stories, if the numbered chapters that were found are only some stories' own."""
    numbers = {e.start: h.number or 0 for e in found if (h := lone_heading(e.title))}
    depth = min((entry.depth for entry in listed), default=0)
    top = {entry.start: entry for entry in listed if entry.depth == depth}
    if sum(start in numbers and bool(lone_heading(e.title)) for start, e in top.items()) > 1:
        return []
    told = [s for s, e in top.items() if not (names_paratext(e.title) or names_aside(e.title))]
    starts = stories(sorted(told), numbers, sizes)
    entries = {entry.start: entry for entry in found} | top
    return [entries[start] for start in sorted(starts.union(top))] if starts else []


def _unlisted(listed: list[Entry], marked: list[Entry], sizes: Sequence[int]) -> Iterator[Entry]:
    """Numbered chapters that the contents lack, as when a serial has grown since they were made."""
    units = {heading.unit for entry in listed if (heading := read_heading(entry.title))} - {""}
    edges = [sizes[entry.start] for entry in listed] + [sizes[-1]]
    for entry in marked:
        heading, offset = read_heading(entry.title), sizes[entry.start]
        if heading and heading.unit in units and heading.rank > VOLUME and not heading.doubtful:
            after = bisect(edges, offset)
            if all(
                abs(edge - offset) >= _PREAMBLE for edge in edges[max(after - 1, 0) : after + 1]
            ):
                above = read_heading(listed[after - 1].title) if after else None
                if above is None or above.label != heading.label:
                    yield entry


def _marked_headings(passages: Sequence[Passage]) -> list[Entry]:
    entries: list[Entry] = []
    for index, passage in enumerate(passages):
        if passage.style is not Style.HEADING or passage.note or not passage.words:
            continue
        if entries and passage.group and passage.group == passages[index - 1].group:
            entries[-1] = replace(entries[-1], title=f"{entries[-1].title} {passage.words}")
        elif passage.level:
            entries.append(Entry(index, passage.level, passage.words))
    return entries


def _typed_headings(passages: Sequence[Passage]) -> list[Entry]:
    """Headings that only their wording gives away."""
    found = sorted(find_headings(_lines(passages)).items())
    return [Entry(start, 0, title) for start, title in found]


def _lines(passages: Sequence[Passage]) -> list[str]:
    """The book as plain text, with a blank line for whatever cannot be a heading."""
    return [
        passage.words
        if passage.style is Style.HEADING
        or (passage.style in (Style.TEXT, Style.VERSE) and not is_reference(passage))
        else ""
        for passage in passages
    ]


def _chapters(entries: list[Entry], sizes: Sequence[int], passages: list[Passage]) -> list[Entry]:
    """Looks inside volumes and parts, but not inside chapters."""
    entries = sorted(entries, key=lambda entry: entry.start)
    starts = [entry.start for entry in entries] + [len(passages)]
    chapters: list[Entry] = []
    # Where the heading of a part stands, which opens the part's first chapter.
    opening = None
    index = 0
    while index < len(entries):
        entry = entries[index]
        after = index + 1
        while after < len(entries) and entries[after].depth > entry.depth:
            after += 1
        inner = entries[index + 1 : after]
        own, whole = (sizes[starts[i]] - sizes[entry.start] for i in (index + 1, after))
        holds = bool(inner) and _holds_chapters(entry, inner, own, whole, sizes[-1])
        index = index + 1 if holds else after
        divider = holds or (_PART.match(entry.title) and not names_chapter(entry.title))
        if divider and own < _PREAMBLE and index < len(entries):
            # The title of the whole book is left to the front matter.
            if opening is None and (chapters or _PART.match(entry.title)):
                opening = entry.start
            continue
        start = entry.start if opening is None else opening
        if not chapters or start > chapters[-1].start:
            chapters.append(replace(entry, start=start))
        opening = None
    return chapters


def _holds_chapters(entry: Entry, inner: list[Entry], own: int, whole: int, book: int) -> bool:
    if _PART.match(entry.title) or is_volume(entry.title):
        return True
    if names_chapter(entry.title):
        return False
    depth = min(each.depth for each in inner)
    children = [each for each in inner if each.depth == depth]
    return (
        5 * whole > 4 * book
        or any(names_chapter(child.title) for child in children)
        or (own < _PREAMBLE and whole >= 2 * _PAGE * len(children) and not _numerals(children))
    )


def _numerals(entries: list[Entry]) -> bool:
    return all(number_value(entry.title.removesuffix(".")) is not None for entry in entries)


def names_chapter(title: str) -> bool:
    heading = read_heading(title)
    return heading is not None and heading.rank > VOLUME and not heading.paratext


def _opening(passages: Sequence[Passage], start: int) -> str:
    return next((each.words for each in passages[start : start + 10] if each.words), "")


def _lists(passages: Sequence[Passage]) -> bool:
    worded = [passage for passage in passages if passage.words]
    return len(worded) > 4 and 4 * sum(map(is_reference, worded)) > 3 * len(worded)


def is_reference(passage: Passage) -> bool:
    """Whether all of it is a link to another place in the book."""
    wrappers = (wrapper for _, wrapper, _ in passage.encoded.shells)
    return any(span and span.role is Role.LINK and span.target[:1] == "#" for span in wrappers)
