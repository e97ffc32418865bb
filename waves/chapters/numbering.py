"""The numbers by which readers know a chapter: its own, and its volume's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from waves.chapters.heading_wording import VOLUME, read_heading, read_volume
from waves.language.marks import plain
from waves.language.title_numbers import Shape, TitleNumber, main_number, title_numbers


class Numbering(NamedTuple):
    """As far as the heading says."""

    volume: int | None = None
    number: int | None = None


def numberings(headings: Sequence[tuple[str, str | None]]) -> list[Numbering]:
    """For each title and heading of a file. What most titles share says which number is theirs."""
    titles = [_words(title) for title, _ in headings]
    shapes: defaultdict[Shape, dict[int, TitleNumber]] = defaultdict(dict)
    for index, title in enumerate(titles):
        for number in title_numbers(title):
            for shape in number.shapes:
                shapes[shape][index] = number

    def variety(numbers: dict[int, TitleNumber]) -> int:
        return len({(each.volume, each.value) for each in numbers.values()})

    shared = max(shapes.values(), key=variety, default={})
    if variety(shared) < 2 or 2 * len(shared) < len(titles):
        shared = {}
    # Among titles with no numbers, "Room 13" has none either.
    sure = bool(shared) or len(titles) < 3
    return [numbering(*each, shared.get(index), sure) for index, each in enumerate(headings)]


def numbering(
    title: str, heading: str | None = None, shared: TitleNumber | None = None, sure: bool = True
) -> Numbering:
    """`heading` is all that stands above the chapter's text, which may name a volume too. Unless it
    is `sure` to be numbered, only a number in front or with a unit counts."""
    whole = _words(heading or title)
    volume = read_volume(whole)
    for line in (_words(title), whole):
        worded, number = read_heading(line), shared or main_number(line)
        if worded and worded.number is not None and worded.rank != VOLUME:
            return Numbering(volume, worded.number)
        # The numbers of a volume and of a side story are not a chapter's.
        other = worded and not worded.junk and not (number and number.volume)
        if number and not other and (sure or number.leads or number.has_unit):
            return Numbering(number.volume or (None if worded else volume), number.value)
    return Numbering(volume)


def _words(title: str) -> str:
    """Without placeholders, unless it only looks like one: <12>."""
    return plain(title).strip() or title
