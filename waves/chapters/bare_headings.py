"""Headings that no word announces: numbers alone, and titles told by their place on the page."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, pairwise

import regex

from config.layout import one_of
from waves.chapters.heading_wording import BARE, CJK_NUMBER, Heading, titled, undecorated
from waves.chapters.text_page import Page, indent
from waves.language.numerals import ROMAN_NUMBER, number_value
from waves.language.scripts import has_words
from waves.language.sizes import columns

# Numbered lines that stand closer together than this many characters are a list.
SHORTEST_CHAPTER = 200
# A title has less to show for itself than a number, so it needs more text under it.
_SHORTEST_STORY = 600
_MOST_SKIPPED = 5
# In columns.
_LONGEST_TITLE, _CENTRED = 60, 10

_NAME = r"(?P<name>[^\d\s。.!?！？][^。“”]{0,50}(?<![.,，；;]))"
_HAN_NUMBER = rf"(?!\d){CJK_NUMBER}"
# Roman first: beside them, digits number the notes or the pages.
_NUMBERED = [
    regex.compile(pattern)
    for pattern in (
        rf"(?P<number>{ROMAN_NUMBER})(?:\.|(?:[.:]|\s+[—–-])\s+{_NAME}|\s+(?P<name>[\p{{Lu}}\W]+))?",
        rf"(?:[#§№]|-)?\s?(?P<number>\d{{1,5}})(?:\.|\s?-|[、.．:：\s]\s*{_NAME})?",
        rf"(?:[其そ]の?)?(?P<number>{_HAN_NUMBER})(?:[、\s]\s*{_NAME})?",
        rf"[（(【]\s*(?P<number>{CJK_NUMBER})\s*[）)】]\s*{_NAME}?",
        r"(?P<number>\p{Lu}\p{L}{2,9})\.?",
        # A book's own word for a chapter: "Day 3", "ADVENTURE IV. THE VALLEY".
        rf"\p{{Lu}}\p{{L}}{{2,11}} (?P<number>{ROMAN_NUMBER}|\d{{1,4}})(?:\.|[.:]\s+{_NAME})?",
    )
]
# Any title will do behind a number that is missing just there.
_ANY_NUMBERED = regex.compile(r"(?P<number>\d{1,5})(?:[、．:：\s]|\.(?!\d))\s*(?P<name>.+)")
# A title in quotes, or one that ends in ! or ?, is too like speech to be found without a star.
_BULLETED = regex.compile(r"[☆★]、?\s*\w[^。]*")
_TITLE = regex.compile(r"[\p{L}\p{N}《〈][^。，,;；:：“”「」\"]*(?<![.．…!?！？、—─-])")
_BYLINE = regex.compile(one_of("bylines"))


def _read_number(line: str, style: regex.Pattern[str]) -> Heading | None:
    match = style.fullmatch(line) if len(line) <= _LONGEST_TITLE else None
    number = number_value(match["number"]) if match else None
    if match is None or number is None:
        return None
    named = bool(match.groupdict().get("name"))
    return Heading(line, line, f"{BARE} {number}", BARE, number=number, named=named)


def read_digits(line: str) -> Heading | None:
    return _read_number(line, _NUMBERED[1])


def read_number(line: str) -> Heading | None:
    """A line that is known to be a heading, in any style."""
    found = (_read_number(line, style) for style in (*_NUMBERED, _ANY_NUMBERED))
    return next(filter(None, found), None)


def numbered_families(page: Page) -> Iterator[dict[int, Heading]]:
    """The headings in each style of number, likeliest style first."""
    for style in _NUMBERED:
        found = {n: h for n, line in enumerate(page.lines) if (h := _read_number(line, style))}
        named = {index: heading for index, heading in found.items() if heading.named}
        # Among numbers with titles, those without are the parts of one story.
        counted = in_sequence(named, page) if 2 * len(named) > len(found) else {}
        counted = counted or in_sequence(found, page)
        yield dict(sorted([*counted.items(), *_missing(counted, page)]))


def _missing(counted: Mapping[int, Heading], page: Page) -> Iterator[tuple[int, Heading]]:
    """Between two numbered titles, those that read like a sentence or begin with a figure."""
    for start, end in pairwise(counted):
        last, following = counted[start].number or 0, counted[end].number or 0
        for index in range(start + 1, end) if counted[start].text[0].isdigit() else ():
            if last + 1 >= following:
                break
            heading = _read_number(page.lines[index], _ANY_NUMBERED)
            if heading and heading.number == last + 1:
                yield index, heading
                last += 1


def in_sequence(found: Mapping[int, Heading], page: Page) -> dict[int, Heading]:
    """Those that count upwards with a chapter's worth of text between, if most of them do."""
    numbers = {index: heading.number or 0 for index, heading in found.items()}
    listed = {
        index
        for above, below in pairwise(found)
        if numbers[below] == numbers[above] + 1 and page.size(above, below) < SHORTEST_CHAPTER
        for index in (above, below)
    }
    spaced = [index for index in found if index not in listed]
    kept: set[int] = set()
    for position, index in enumerate(spaced):
        # One stray number may stand between two chapters, or one chapter be missing or misnumbered.
        ahead = spaced[position + 1 : position + 3]
        steps = [numbers[later] - numbers[index] for later in ahead]
        if 1 in steps:
            kept |= {index, ahead[steps.index(1)]}
        elif 2 in steps:
            kept |= {index, *ahead[: steps.index(2) + 1]}
        elif index in kept and steps and 0 < steps[0] <= _MOST_SKIPPED:
            kept.add(ahead[0])
    return {index: found[index] for index in sorted(kept)} if 2 * len(kept) > len(spaced) else {}


def looks_like_title(line: str) -> bool:
    if len(line) > _LONGEST_TITLE or line[0].islower() or columns(line) > _LONGEST_TITLE:
        return False
    return is_capitals(line) or _TITLE.fullmatch(line) is not None


def is_capitals(line: str) -> bool:
    return line.isupper() and line[0].isalpha() and len(line) > 2 and line[-1] not in ",:!?"


def _above_a_blank(page: Page, index: int) -> bool:
    return index + 1 < len(page) and page.set_apart(index + 1)


def titled_families(page: Page) -> Iterator[dict[int, Heading]]:
    """The titles that are centred; in capitals; under extra blank lines; alone not indented; above
    an extra blank line; or behind a star."""
    titles = [
        index
        for index, line in enumerate(page.lines)
        if looks_like_title(line) and has_words(line) and not _BYLINE.match(line)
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
    for found in chain((list(filter(test, titles)) for test in tests), [starred]):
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
