"""Decides which lines of a plain-text book are its headings.

The first style that divides the book evenly is used: the file's own markup, a chapter word with a
number, numbers that count upwards, then short titles. Prologues and the like are chapters beside
any of them. A line that could be a sentence, such as "第2章 他死了。", counts only where its number
is missing. The words are in config/languages.
"""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from statistics import median_low

import regex

from config.errors import InputError
from waves.chapters.counted_lines import counted_families, lone_heading, with_missing
from waves.chapters.heading_junk import judging_junk, unnumbered_behind_junk
from waves.chapters.heading_wording import VOLUME, Headings, as_heading, read_heading
from waves.chapters.story_titles import extras, stories, titled_families
from waves.chapters.text_outline import outline, without_contents
from waves.chapters.text_page import SHORTEST_CHAPTER, Page, indent

# A line of text that an editor wrapped is longer than this.
_SHORTEST_WRAPPED = 40
_LONGEST_MATCHED, _LONGEST_EPIGRAPH = 200, 1000
_SECONDS_A_LINE = 1


def find_headings(lines: Sequence[str]) -> dict[int, str]:
    """The title for each index of a line at which a chapter starts."""
    page = Page(lines)
    return {page.places[head.start]: head.title for head in outline(page, detected(page))}


def is_volume(title: str) -> bool:
    heading = read_heading(title.strip())
    return heading is not None and heading.rank == VOLUME and not heading.junk


def matching(page: Page, pattern: str) -> Headings:
    """The lines in which the user's pattern is found. Of the other rules, only those for the
    contents and for repeats still apply."""
    try:
        wanted = regex.compile(pattern)
        found = {
            index: as_heading(line)
            for index, line in enumerate(page.lines)
            if len(line) <= _LONGEST_MATCHED and wanted.search(line, timeout=_SECONDS_A_LINE)
        }
    except regex.error as error:
        raise InputError(f"--chapter-pattern is not a regular expression: {error}") from None
    except TimeoutError:
        raise InputError("--chapter-pattern takes over a second on one line: simplify it") from None
    if not found:
        raise InputError(
            f"--chapter-pattern {pattern!r} matches no line of up to {_LONGEST_MATCHED} characters"
        )
    chapters = {index: replace(heading, paratext=False) for index, heading in found.items()}
    return without_contents(chapters, page)


def marked(page: Page, levels: Mapping[int, int]) -> Headings:
    """The headings that markup names. The smallest of three levels are sections of a chapter."""
    deepest = 1 if sum(level < 2 for level in levels.values()) > 1 else 2
    return {
        index: replace(as_heading(page.lines[index]), rank=level)
        for index, level in levels.items()
        if level <= deepest
    }


def detected(page: Page) -> Headings:
    """Headings with a word such as "chapter". If they leave much of the book undivided, the first
    other style that does better."""
    read = {index: h for index, line in enumerate(page.lines) if (h := read_heading(line))}
    read |= {n: replace(h, doubtful=True) for n, h in read.items() if _in_mid_sentence(page, n)}
    read = judging_junk(read)
    read = dict(sorted((unnumbered_behind_junk(read, page) | read).items()))
    read = _without_strays(_doubting_rare_units(read), page)
    sure = without_contents({n: h for n, h in read.items() if not h.doubtful}, page)
    families = counted_families(page, sure)
    sure = with_missing(sure, {n: h for n, h in read.items() if h.doubtful}, page)
    counted = {index: h for index, h in sure.items() if h.unit and h.rank > VOLUME}
    frame = {index: heading for index, heading in sure.items() if index not in counted}

    def framed(family: Headings) -> Headings:
        return dict(sorted((family | _without_listed_volumes(frame, min(family))).items()))

    story = {index: heading for index, heading in sure.items() if not heading.paratext}
    if counted and _divides(story, page) and _is_even(counted, page):
        episodes = next((each for each in families if _are_episodes(each, counted, page)), {})
        found = dict(sorted((_continued(counted, families) | episodes | sure).items()))
    else:
        # A serial may change its style halfway.
        joined = (_continued(each | counted, families) for each in _but_pages(families, page))
        styles = chain(joined, titled_families(page, (), anywhere=False))
        dividing = (framed(each) for each in styles if _divides(each, page))
        found = _first_even(dividing, page, or_any=not counted) or sure
        found = found if story or found is not sure else _opening(page) | sure
    sections = counted or next(iter(families), {})
    numbers = {index: heading.number or 0 for index, heading in sections.items()}
    taken = set(sure).union(*families)
    bare = not any(heading.unit or heading.named for heading in sections.values())
    bare &= all(heading.rank > VOLUME for heading in sure.values())
    for titles in titled_families(page, taken, anywhere=True) if numbers else ():
        starts = stories(list(titles), numbers, page.offsets, bare)
        if starts and _divides(titles, page):
            return framed({index: titles.get(index) or sections[index] for index in starts})
    return dict(sorted((extras(page, found) | found).items()))


def _first_even(styles: Iterable[Headings], page: Page, or_any: bool) -> Headings:
    uneven: Headings = {}
    for headings in styles:
        if _is_even(headings, page) and not _stops_early(headings, page):
            return headings
        if or_any and 4 * page.size(min(headings), max(headings)) > page.size(0, len(page)):
            uneven = uneven or headings
    return uneven


def _continued(family: Headings, others: Sequence[Headings]) -> Headings:
    """With the families that take up its count, or lead up to it. What only resembles the later
    headings, among the earlier ones, is their sections."""
    for other in others:
        first, second = sorted((family, other), key=max)
        start, end = min(first), max(first)
        last = first[end].number or 0
        above = [heading.number or 0 for index, heading in second.items() if index <= end]
        below = [heading.number for index, heading in sorted(second.items()) if index > end]
        if below[:1] == [last + 1] and all(number < last for number in above):
            family = first | {n: h for n, h in second.items() if not start < n < end}
    return dict(sorted(family.items()))


def _but_pages(families: Sequence[Headings], page: Page) -> Iterator[Headings]:
    """Bare numbers count pages or notes if other headings begin above them, and keep no step with
    them. The chapters of a part would begin under each."""
    for family in families:
        places = [*family, len(page)]
        above = (other for other in families if min(other) < places[0] < max(other))
        if any(heading.named for heading in family.values()) or not any(
            page.size(index, places[bisect_left(places, index)]) > _LONGEST_EPIGRAPH
            for other in above
            for index in other
        ):
            yield family


def _are_episodes(family: Headings, counted: Headings, page: Page) -> bool:
    """Under a few 第…章, many lines such as "3話 再会" are the chapters. Sections differ: they have
    no word or title, or start again in each."""
    numbers = {heading.number for heading in family.values() if heading.named}
    worded = all(heading.unit for heading in family.values())
    arcs = counted.keys() - family.keys()
    under = all(index + 1 in family for index in arcs)
    return len(family) > len(arcs) and (worded or (under and 4 * len(numbers) > 3 * len(family)))


def _opening(page: Page) -> Headings:
    """A file of one chapter has nothing to count, so its first line must speak for itself."""
    heading = lone_heading(page.lines[0]) if len(page) > 1 and not page.in_paragraph(0) else None
    return {0: replace(heading, named=True)} if heading and not heading.doubtful else {}


def _in_mid_sentence(page: Page, index: int) -> bool:
    """Wrapping can bring the words "Chapter 7." to the start of a line, and a paragraph that opens
    with them runs on for longer than a title would."""
    if all(page.runs_on(index + below) for below in range(3)):
        return True
    above = page.lines[index - 1] if index else ""
    runs_on = len(above) > _SHORTEST_WRAPPED and (above[-1].islower() or above[-1] == ",")
    return runs_on and page.blanks[index] < max(page.usual_blanks, 1) and not read_heading(above)


def _without_listed_volumes(frame: Headings, first_chapter: int) -> Headings:
    """Contents whose chapters have only numbers leave their volumes standing."""
    last = {(heading.unit, heading.label): index for index, heading in frame.items()}
    above = [n for n, heading in frame.items() if n < first_chapter and heading.rank == VOLUME]
    listed = {n for n in above[:-1] if last[frame[n].unit, frame[n].label] > n}
    return {index: heading for index, heading in frame.items() if index not in listed}


def _without_strays(read: Headings, page: Page) -> Headings:
    """The story has its own "简介：" and "Book 1: Fire", on an item's panel or a list of spells."""
    counted = [n for n, h in read.items() if h.unit and h.rank > VOLUME and not h.doubtful]
    if not counted:
        return read
    flush = not any(indent(page.raw[index]) for index in counted)
    kept: Headings = {}
    volume = 1
    for index, heading in read.items():
        position = bisect(counted, index)
        following = counted[position] if position < len(counted) else len(page)
        # Story stands between it and the chapters on both sides.
        inside = position and page.size(index + 1, following) >= SHORTEST_CHAPTER
        as_text = position and flush and 0 < indent(page.raw[index]) == page.usual_indent
        if heading.rank == VOLUME:
            restarts = following in read and read[following].number == 1
            if inside and not restarts and (as_text or heading.number not in (None, volume + 1)):
                continue
            volume = heading.number or volume + 1
        label = inside and following in read and heading.text[-1] in ":："
        if heading.paratext and (as_text or label):
            continue
        kept[index] = heading
    return kept


def _doubting_rare_units(read: Headings) -> Headings:
    """Among many 第…章, a few 第…节 or 第…幕 are lessons or acts inside the story."""
    counted = {n: h for n, h in read.items() if h.unit and h.rank > VOLUME and not h.doubtful}
    units = Counter(heading.unit for heading in counted.values())
    if len(units) < 2:
        return read
    [(unit, count)] = units.most_common(1)
    usual = [index for index, heading in counted.items() if heading.unit == unit]
    return read | {
        index: replace(heading, doubtful=True)
        for index, heading in counted.items()
        if usual[0] < index < usual[-1]
        and heading.rank >= counted[usual[0]].rank
        and 3 * units[heading.unit] < count
    }


def _divides(headings: Headings, page: Page) -> bool:
    """Headings that begin far into a book divide only one of its stories."""
    return bool(headings) and 4 * page.size(0, min(headings)) <= page.size(0, len(page))


def _stops_early(headings: Headings, page: Page) -> bool:
    """So do the numbered parts of the first story in a collection."""
    *sizes, last = (page.size(start, end) for start, end in pairwise([*headings, len(page)]))
    return last > max(sum(sizes), 3 * max(sizes, default=0))


def _is_even(headings: Headings, page: Page) -> bool:
    sizes = [page.size(start, end) for start, end in pairwise([*headings, len(page)])]
    return max(sizes) <= max(10 * median_low(sizes), sum(sizes) / 5)
