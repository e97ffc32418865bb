"""Finds the short lines that share a shape and count upwards, whatever surrounds the number."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise

from waves.chapters.heading_wording import (
    BARE,
    LONGEST_HEADING,
    VOLUME,
    Heading,
    Headings,
    read_heading,
)
from waves.chapters.text_page import SHORTEST_CHAPTER, Page
from waves.language.scripts import count_letters
from waves.language.sizes import columns
from waves.language.title_numbers import Shape, TitleNumber, main_number, title_numbers

_MOST_SKIPPED = 5
# Between the items of a list there are fewer lines than this.
_FEWEST_LINES = 4
# More letters than this in front of a number are a title, and not a word for "chapter".
_LONGEST_WORD = 12


def counted_families(page: Page, taken: Container[int]) -> list[Headings]:
    """The headings of each shape. The longest count comes first, since the sections of a chapter
    and the parts of a book both make shorter ones than the chapters do."""
    shapes: defaultdict[Shape, Headings] = defaultdict(dict)
    for index, line in enumerate(page.lines):
        if index not in taken and _is_short(line) and not page.in_paragraph(index):
            for number in title_numbers(line):
                heading = _heading(line, number)
                for shape in number.shapes:
                    shapes[shape][index] = heading
    ranked = []
    for shape, found in (each for each in shapes.items() if len(each[1]) > 1):
        found |= {index: replace(found[index], doubtful=True) for index in _listed(found, page)}
        numbers = {n: h.number or 0 for n, h in found.items() if not h.doubtful}
        counts = _counts(numbers, page)
        family = {index: found[index] for count in counts for index in count}
        # The looser the shape, the more lines it takes, unless the file opens with one.
        opens = family and page.size(0, min(family)) < SHORTEST_CHAPTER
        if 2 * len(family) > len(numbers) and (opens or len(family) > 1 + shape.looseness):
            lengths = [len({numbers[index] for index in count}) for count in counts]
            # A loose shape also takes any title that happens to begin with a number.
            rank = (-max(lengths), shape.looseness > 1, -sum(lengths), shape.looseness, min(family))
            ranked.append((rank, family, found))
    families: list[Headings] = []
    for _, family, found in sorted(ranked, key=lambda each: each[0]):
        # Another shape of the same lines.
        if all(2 * len(family.keys() & better) <= len(family) for better in families):
            families.append(with_missing(family, found, page))
    return families


def _is_short(line: str) -> bool:
    return len(line) <= LONGEST_HEADING and columns(line) <= LONGEST_HEADING


def _heading(line: str, number: TitleNumber) -> Heading:
    worded = read_heading(line)
    if worded and worded.number == number.value and not worded.junk:
        return replace(worded, doubtful=False)
    named = count_letters(number.after[1:]) > 0 or columns(number.before) > _LONGEST_WORD
    bare = Heading(line, line, f"{BARE} {number.value}", BARE, number=number.value, named=named)
    return replace(bare, doubtful=number.in_sentence)


def lone_heading(line: str) -> Heading | None:
    """For a line with no others of its shape."""
    number = main_number(line) if _is_short(line) else None
    return number and replace(_heading(line, number), doubtful=number.in_sentence)


def _listed(found: Headings, page: Page) -> Iterator[int]:
    """The items of a list or of the contents, which follow each other with next to no text."""
    for above, below in pairwise(found):
        close = below - above < _FEWEST_LINES and page.size(above + 1, below) < SHORTEST_CHAPTER
        if close and found[below].number == (found[above].number or 0) + 1:
            yield from (above, below)


def _counts(numbers: dict[int, int], page: Page) -> list[list[int]]:
    """The stretches in which each number is the last one again, or the next."""
    counts: list[list[int]] = []
    for index, number in numbers.items():
        for back, count in enumerate(counts[:-4:-1]):
            step = number - numbers[count[-1]]
            # What interrupts a count for no longer than a chapter is inside that chapter.
            usual = page.size(count[0], count[-1]) / max(len(count) - 1, 1)
            if (step == 1 and page.size(count[-1], index) < 3 * usual) if back else step in (0, 1):
                del counts[len(counts) - back :]
                count.append(index)
                break
        else:
            counts.append([index])
    return [count for count in counts if numbers[count[0]] < numbers[count[-1]]]


def with_missing(sure: Headings, others: Headings, page: Page) -> Headings:
    """Adds the lines that have a number that is missing where they stand. `others` are those in
    the same style. Any other must have the very next number, and a sure heading on either side."""
    numbers = {n: h.number for n, h in sure.items() if h.number is not None and h.rank > VOLUME}
    places, units = list(numbers), {sure[index].unit for index in numbers} - {""}
    filled = dict(sure)
    last = 0
    for index, line in enumerate(page.lines if numbers else ()):
        position = bisect(places, index)
        following = numbers[places[position]] if position < len(places) else 0
        if index in sure:
            last = numbers.get(index, last)
        elif following != last + 1:
            between = 0 < last < following
            heading = others.get(index) or (lone_heading(line) if between else None)
            if heading is None or heading.number is None or heading.rank == VOLUME:
                continue
            steps = (heading.number - last, following - heading.number)
            if index in others and not heading.doubtful:
                # A chapter may be lost altogether, or misnumbered, or alone in a new volume.
                fits = any(0 < step <= _MOST_SKIPPED for step in steps)
                begins = heading.number == 1 and not following
                fits |= heading.named and (begins or (between and following == last + 2))
            elif heading.unit in units and not heading.junk:
                fits = steps[0] == 1 or (between and min(steps) > 0)
            else:
                # Past the last sure heading, nothing confirms a line that only resembles one.
                resembles = index in others or line[0].isdigit()
                fits = resembles and steps[0] == 1 and steps[1] > 0
            if fits:
                filled[index] = replace(heading, junk="")
                last = heading.number
    return dict(sorted(filled.items()))
