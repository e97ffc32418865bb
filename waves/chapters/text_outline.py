"""Turns headings into the starts of chapters: past the contents, and with repeats, volumes and
subtitles joined to the heading that they belong to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

import regex

from config.layout import one_of
from waves.chapters.heading_wording import BARE, LONGEST_HEADING, VOLUME, Heading
from waves.chapters.story_titles import is_capitals, looks_like_title
from waves.chapters.text_page import SHORTEST_CHAPTER, Page
from waves.language.sentences import ends_with_stop

_SHORTEST_CONTENTS = 2
# The characters of epigraph or summary that a volume's own page can have.
_LONGEST_TITLE_PAGE = 1000
_PAGE_NUMBER = regex.compile(r"\S\s+\S.*(?:\s{3}|\t|[.…·]\s?[.…·]\s?)\d+$")
_NOTICE = regex.compile(one_of("notices"))
_NEXT_PAGE = regex.compile(one_of("page_marks"))


@dataclass
class Head:
    """The lines that open a chapter."""

    start: int
    end: int
    # The innermost heading among them.
    heading: Heading
    title: str
    parts: list[str]
    junk: list[str] = field(default_factory=list)
    # Lines further down that say the heading again.
    repeats: list[int] = field(default_factory=list)
    paratext: bool = False


def without_contents(headings: Mapping[int, Heading], page: Page) -> dict[int, Heading]:
    """The contents are a run of headings with next to no text, which have their text elsewhere."""
    headings = _without_page_numbers(headings)
    under = {start: page.size(start + 1, end) for start, end in pairwise([*headings, len(page)])}
    fullest: Counter[str] = Counter()
    for index, heading in headings.items():
        fullest[heading.label] = max(fullest[heading.label], under[index])
    last_seen = {heading.label: index for index, heading in headings.items()}
    # Said twice in a row, it is a chapter's heading, however short the chapter.
    doubled = {n for n in headings if headings.get(n + 1) == headings[n]}
    kept = dict(headings)
    in_contents: set[str] = set()
    for run in _runs(headings, under):
        *entries, last = run
        listed = [n for n in entries if fullest[headings[n].label] > 3 * under[n]]
        listed = [n for n in listed if n not in doubled]
        labels = {headings[index].label for index in listed}
        # A file may hold only the first few of the chapters that it lists.
        opens = run[0] == next(iter(headings)) and any(last_seen[one] > last for one in labels)
        enough = len(labels) >= _SHORTEST_CONTENTS or headings[run[0]].label in in_contents
        if not (enough and (opens or 2 * len(listed) > len(entries))):
            continue
        in_contents |= labels
        titled = headings[run[0]].paratext and run[0] not in listed
        for index in entries[titled:]:
            del kept[index]
        # The last entry has a preface under it as often as not.
        final, before = headings[last], headings[entries[-1]]
        counts_on = final.number is not None and final.number - 1 == before.number
        comes_later = last_seen[final.label] > last and final.label not in in_contents
        if counts_on or comes_later or not under[last]:
            del kept[last]
    return kept


def _without_page_numbers(headings: Mapping[int, Heading]) -> dict[int, Heading]:
    """Above the first chapter, a page number gives an entry away, whatever stands under it."""
    numbered = [n for n, heading in headings.items() if heading.unit and heading.rank > VOLUME]
    entries = list(takewhile(lambda n: _PAGE_NUMBER.search(headings[n].text), numbered))
    labels = {headings[index].label for index in numbered[len(entries) :]}
    listed = entries if entries and headings[entries[0]].label in labels else []
    return {index: heading for index, heading in headings.items() if index not in listed}


def _runs(headings: Mapping[int, Heading], under: Mapping[int, int]) -> Iterator[list[int]]:
    """Headings that follow each other closely, up to one that starts the count again."""
    run: list[int] = []
    for index, heading in headings.items():
        first = next((headings[n] for n in run[:3] if not headings[n].paratext), None)
        again = first is not None and first.label == heading.label and len(run) > 1
        if run and (under[run[-1]] >= SHORTEST_CHAPTER or again):
            yield run
            run = []
        run.append(index)
    if run:
        yield run


def outline(page: Page, headings: Mapping[int, Heading]) -> list[Head]:
    heads: list[Head] = []
    for index, following in pairwise([*headings, len(page)]):
        heading, above = headings[index], heads[-1] if heads else None
        between = page.size(above.end, index) if above else 0
        under = page.size(index + 1, following)
        larger = following in headings and heading.rank < headings[following].rank
        if above and _repeats(heading, above.heading, between):
            above.repeats.append(index)
            continue
        if heading.paratext and _is_part_of_text(page, index, following, heading, above):
            continue
        if above and above.end == index and _belongs_under(heading, above.heading):
            head = above
            head.end, head.heading, head.title = index + 1, heading, heading.title
        else:
            head = Head(index, index + 1, heading, heading.title, [])
            if above and above.end < index - 1 and _is_supertitle(page, index - 1):
                head.start, head.parts = index - 1, [page.lines[index - 1]]
            heads.append(head)
        head.parts.append(heading.text)
        head.junk += [heading.junk.strip()] if heading.junk else []
        title_page = larger and heading.rank == VOLUME and under <= _LONGEST_TITLE_PAGE
        head.paratext = heading.paratext or title_page
        if not heading.named and not heading.paratext and _has_subtitle(page, index, following):
            head.end += 1
            head.parts.append(page.lines[index + 1])
            head.title += f" {page.lines[index + 1]}"
        if head.end < following and _title_goes_on(page, head.end - 1):
            head.parts.append(page.lines[head.end])
            head.title += f" {page.lines[head.end]}"
            head.end += 1
    return heads


def _is_part_of_text(
    page: Page, index: int, following: int, heading: Heading, above: Head | None
) -> bool:
    """Front matter stays in one piece, and "Notes" above most of a chapter is part of it."""
    under, inner = page.size(index + 1, following), following < len(page)
    if above is None:
        return inner or page.size(0, index) < under
    if between := page.size(above.end, index):
        return inner and between < under and not _NOTICE.match(heading.title)
    return above.heading.rank > VOLUME and not above.paratext and under >= SHORTEST_CHAPTER


def _title_goes_on(page: Page, index: int) -> bool:
    """It was wrapped, or is "ГЛАВА ПЕРВАЯ," above "в которой…"."""
    line, below = page.lines[index : index + 2]
    if line[-1] == "," and below[0].islower() and len(below) <= LONGEST_HEADING:
        return not page.runs_on(index + 1)
    return page.runs_on(index) and not page.runs_on(index + 1) and not ends_with_stop(line)


def _repeats(heading: Heading, above: Heading, between: int) -> bool:
    """With a chapter's text between, the same number again is a slip, and a new chapter."""
    if heading.label != above.label or _is_inner_volume(heading, above):
        return False
    same = "".join(heading.title.split()) == "".join(above.title.split())
    close = between < SHORTEST_CHAPTER * 2 if same else between < SHORTEST_CHAPTER
    return close or _NEXT_PAGE.search(heading.title) is not None


def _is_inner_volume(heading: Heading, above: Heading) -> bool:
    """As "Book One" is under "Part One"."""
    return heading.rank == above.rank == VOLUME and len({heading.unit, above.unit} - {""}) == 2


def _belongs_under(heading: Heading, above: Heading) -> bool:
    if _is_inner_volume(heading, above):
        return True
    if above.rank == heading.rank:
        # "Chapter 1", and then "Prologue".
        return bool(above.unit) and not heading.unit and not heading.paratext
    if above.number is None and above.rank > VOLUME:
        # "Epilogue", and then "I".
        return heading.rank == BARE and heading.number == 1 and not above.paratext
    return above.rank < heading.rank


def _has_subtitle(page: Page, index: int, following: int) -> bool:
    if index + 1 >= following or not looks_like_title(page.lines[index + 1]):
        return False
    # One short line among others is verse.
    after = page.lines[index + 2] if index + 2 < following else ""
    return is_capitals(page.lines[index + 1]) or not (after and looks_like_title(after))


def _is_supertitle(page: Page, index: int) -> bool:
    line = page.lines[index]
    apart = page.set_apart(index) and page.blanks[index] >= page.blanks[index + 1]
    return apart and is_capitals(line) and looks_like_title(line)
