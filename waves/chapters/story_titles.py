"""Titles with no number, which are told by their place on the page."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from statistics import median_low

import regex

from config.layout import one_of
from waves.chapters.heading_wording import VOLUME, Headings, titled, undecorated
from waves.chapters.text_page import Page, indent, usual
from waves.language.numerals import number_value
from waves.language.scripts import has_words
from waves.language.sizes import columns

# In characters. A title has less to show for itself than a number, so it needs more text under it.
_SHORTEST_STORY, _LONGEST_STORY = 600, 40_000
_MOST_SECTIONS = 15
# Fewer titles than this, each with its own count, are the parts of a novel.
_FEWEST_STORIES = 5
# In columns.
_LONGEST_TITLE, _CENTRED = 60, 10

# A title in quotes, or one that ends in ! or ?, is too like speech to be found without a star.
_BULLETED = regex.compile(r"[☆★]、?\s*\w[^。]*")
_TITLE = regex.compile(r"[\p{L}\p{N}《〈][^。，,;；:：“”「」\"]*(?<![.．…!?！？、—─-])")
_APPENDIX = regex.compile(one_of("appendices"))
_BYLINE = regex.compile(one_of("bylines"))


def looks_like_title(line: str) -> bool:
    if len(line) > _LONGEST_TITLE or line[0].islower() or columns(line) > _LONGEST_TITLE:
        return False
    return is_capitals(line) or _TITLE.fullmatch(line) is not None


def is_capitals(line: str) -> bool:
    return line.isupper() and line[0].isalpha() and len(line) > 2 and line[-1] not in ",:!?"


def _above_a_blank(page: Page, index: int) -> bool:
    return index + 1 < len(page) and page.set_apart(index + 1)


def _is_title(line: str) -> bool:
    return looks_like_title(line) and has_words(line) and not _BYLINE.match(line)


def _named_in_contents(page: Page, titles: Sequence[int]) -> set[int]:
    """Those that stand in one other place: in a list of such titles, further up."""
    words = {index: "".join(page.lines[index].casefold().split()) for index in titles}
    counts = Counter(words.values())
    last = {word: index for index, word in words.items() if counts[word] == 2}
    later = {index: last[word] for index, word in words.items() if last.get(word, 0) > index}
    return {place for index, place in later.items() if {index - 1, index + 1} & later.keys()}


def titled_families(page: Page, taken: Container[int], anywhere: bool) -> Iterator[Headings]:
    """The titles that are centred; in capitals; under extra blank lines; alone not indented; above
    an extra blank line; in the contents; behind a star; or, if asked for, `anywhere`."""
    titles = [n for n, line in enumerate(page.lines) if _is_title(line) and n not in taken]
    tests: list[Callable[[int], bool]] = [
        lambda n: indent(page.raw[n]) >= page.usual_indent + _CENTRED,
        lambda n: is_capitals(page.lines[n]) and page.set_apart(n),
        page.set_apart,
        lambda n: indent(page.raw[n]) == 0 < page.usual_indent,
        lambda n: _above_a_blank(page, n) and number_value(page.lines[n]) is None,
        _named_in_contents(page, titles).__contains__,
    ]
    starred = [
        index
        for index, line in enumerate(page.lines)
        if len(line) <= _LONGEST_TITLE and _BULLETED.fullmatch(line)
    ]
    plain = [[index for index in titles if not page.in_paragraph(index)]] if anywhere else []
    for found in chain((list(filter(test, titles)) for test in tests), [starred], plain):
        runs: list[list[int]] = []
        for index in found:
            if not runs or page.size(runs[-1][-1], index) >= _SHORTEST_STORY:
                runs.append([])
            runs[-1].append(index)
        if runs and page.size(runs[-1][-1], len(page)) < _SHORTEST_STORY:
            runs.pop()
        # The first run begins with the book's own title, and the others may end with a subtitle.
        starts = [run[0] if position else run[-1] for position, run in enumerate(runs)]
        if len(starts) > 1 and 3 * len(starts) > len(found) - len(runs[0]):
            yield {index: titled(undecorated(page.lines[index])) for index in starts}


def extras(page: Page, chapters: Headings) -> Headings:
    """The stories that follow a count of chapters. Their titles stand out as much as its headings
    do, and nothing inside the chapters does."""
    numbers = {n: h.number or 0 for n, h in chapters.items() if h.number and h.rank > VOLUME}
    if len(numbers) < 3:
        return {}
    blanks = usual(page.blanks[index] for index in numbers)
    margin = usual(indent(page.raw[index]) for index in numbers)
    if margin == page.usual_indent:
        blanks = max(blanks, page.usual_blanks + 1)
    alike = (n for n in range(min(numbers), len(page)) if page.blanks[n] >= blanks)
    found = {n for n in alike if indent(page.raw[n]) == margin and _is_title(page.lines[n])}
    found = {n for n in found if not chapters.keys() & {n - 1, n, n + 1}}
    if found & _inside_counts(numbers):
        return {}
    end = min((n for n in found if _APPENDIX.match(page.lines[n])), default=len(page))
    least = max(median_low(page.size(*each) for each in pairwise(numbers)) / 2, _SHORTEST_STORY)
    starts = [*sorted(found.union(chapters)), len(page)]
    return {
        index: titled(page.lines[index])
        for above, index, below in zip(starts, starts[1:], starts[2:], strict=False)
        if index in found and index < end
        if min(page.size(above, index), page.size(index, below)) >= least
    }


def _inside_counts(numbers: Mapping[int, int]) -> set[int]:
    return {n for a, b in pairwise(numbers) if numbers[a] < numbers[b] for n in range(a + 1, b)}


def _is_novel(size: int, sections: int, book: int) -> bool:
    signs = (2 * size > book, size > _LONGEST_STORY, sections > _MOST_SECTIONS)
    return sum(signs) > 1 or size > 3 * _LONGEST_STORY


def stories(
    titles: Sequence[int], numbers: Mapping[int, int], sizes: Sequence[int], bare: bool = False
) -> set[int]:
    """Where the chapters start if the book is a collection, whose stories may have numbered
    sections. A novel among them keeps its own. `sizes` is the text before each index, and `bare`
    says that the sections are headed by their numbers alone, in no volumes."""
    places = list(numbers)
    if len(places) < 2 or numbers[places[0]] > 2:
        return set()
    inside = _inside_counts(numbers)
    starts = [title for title in titles if title not in inside]
    chapters, plain = set(starts), {}
    for start, end in pairwise([*starts, len(sizes) - 1]):
        own = places[bisect_left(places, start) : bisect_left(places, end)]
        size = sizes[end] - sizes[start]
        if not own and size >= _SHORTEST_STORY:
            plain[start] = size
        elif _is_novel(size, len(own), sizes[-1]):
            # The first title is then the book's, and any other opens its first chapter.
            chapters = (
                (chapters - {start}).union(own) if start == starts[0] else {*chapters, *own[1:]}
            )
    # Text under the sections may be a part of the last, and one story above them a preface.
    least = (2.5, 5, 10)[min(sum(start < places[0] for start in plain), 2)]
    enough = len(plain) > 1 and least * sum(plain.values()) > sizes[-1]
    amid = sum(places[0] < start < places[-1] for start in plain)
    enough |= bare and (amid > 1 or len(starts) - len(plain) >= _FEWEST_STORIES)
    trusted = 3 * len(starts) > 2 * len(titles) and starts[0] <= places[0]
    return chapters if enough and trusted else set()
