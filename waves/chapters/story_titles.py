"""Titles with no number, which are told by their place on the page."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import chain, pairwise

import regex

from config.layout import one_of
from waves.chapters.heading_wording import Headings, titled, undecorated
from waves.chapters.text_page import Page, indent
from waves.language.numerals import number_value
from waves.language.scripts import has_words
from waves.language.sizes import columns

# In characters. A title has less to show for itself than a number, so it needs more text under it.
_SHORTEST_STORY, _LONGEST_STORY = 600, 40_000
_MOST_SECTIONS = 15
# In columns.
_LONGEST_TITLE, _CENTRED = 60, 10

# A title in quotes, or one that ends in ! or ?, is too like speech to be found without a star.
_BULLETED = regex.compile(r"[☆★]、?\s*\w[^。]*")
_TITLE = regex.compile(r"[\p{L}\p{N}《〈][^。，,;；:：“”「」\"]*(?<![.．…!?！？、—─-])")
_BYLINE = regex.compile(one_of("bylines"))


def looks_like_title(line: str) -> bool:
    if len(line) > _LONGEST_TITLE or line[0].islower() or columns(line) > _LONGEST_TITLE:
        return False
    return is_capitals(line) or _TITLE.fullmatch(line) is not None


def is_capitals(line: str) -> bool:
    return line.isupper() and line[0].isalpha() and len(line) > 2 and line[-1] not in ",:!?"


def _above_a_blank(page: Page, index: int) -> bool:
    return index + 1 < len(page) and page.set_apart(index + 1)


def titled_families(page: Page, taken: Container[int], anywhere: bool) -> Iterator[Headings]:
    """The titles that are centred; in capitals; under extra blank lines; alone not indented; above
    an extra blank line; behind a star; or, if asked for, `anywhere`."""
    titles = [
        index
        for index, line in enumerate(page.lines)
        if looks_like_title(line) and has_words(line) and not _BYLINE.match(line)
        if index not in taken
    ]
    tests: list[Callable[[int], bool]] = [
        lambda n: indent(page.raw[n]) >= page.usual_indent + _CENTRED,
        lambda n: is_capitals(page.lines[n]) and page.set_apart(n),
        page.set_apart,
        lambda n: indent(page.raw[n]) == 0 < page.usual_indent,
        lambda n: _above_a_blank(page, n) and number_value(page.lines[n]) is None,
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


def stories(titles: Sequence[int], numbers: Mapping[int, int], sizes: Sequence[int]) -> set[int]:
    """Where the chapters start if the book is a collection, in which only some stories have
    numbered sections. A novel among them keeps its own. `sizes` is the text before each index."""
    places = list(numbers)
    if len(places) < 2 or numbers[places[0]] > 2:
        return set()
    inside = {n for a, b in pairwise(places) if numbers[a] < numbers[b] for n in range(a + 1, b)}
    starts = [title for title in titles if title not in inside]
    chapters, plain = set(starts), {}
    for start, end in pairwise([*starts, len(sizes) - 1]):
        own = places[bisect_left(places, start) : bisect_left(places, end)]
        size = sizes[end] - sizes[start]
        if not own and size >= _SHORTEST_STORY:
            plain[start] = size
        elif 2 * size > sizes[-1] and (size > _LONGEST_STORY or len(own) > _MOST_SECTIONS):
            # The first title is then the book's, and any other opens its first chapter.
            chapters = (
                (chapters - {start}).union(own) if start == starts[0] else {*chapters, *own[1:]}
            )
    # Text under the sections may be a part of the last, and one story above them a preface.
    least = (2.5, 5, 10)[min(sum(start < places[0] for start in plain), 2)]
    enough = len(plain) > 1 and least * sum(plain.values()) > sizes[-1]
    trusted = 3 * len(starts) > 2 * len(titles) and starts[0] <= places[0]
    return chapters if enough and trusted else set()
