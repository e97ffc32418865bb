"""Chapters that share a number as parts of one: 决战（上） and 决战（下）, or 300 and 300.5."""

import unicodedata
from typing import NamedTuple

import regex

from config.layout import one_of
from waves.language.numerals import han_signs, number_value

_WORDED = {
    name: place for place, name in enumerate(("first_parts", "middle_parts", "last_parts"), 1)
}
_MARK = regex.compile(
    rf"""(?<!\w)(?:{one_of("part_words")}\s*)?
    (?: {"|".join(f"(?P<{name}>{one_of(name)})" for name in _WORDED)}
      | (?P<number>\d{{1,2}}|[{han_signs()}])(?:/\d+)? )\W*$""",
    regex.VERBOSE,
)
# The chapter's own number comes before any mark.
_NUMBER = regex.compile(rf"\d+(?:\.(?P<tenths>\d)(?!\d))?|[{han_signs()}]+|$")
# An interlude comes after every part.
_INTERLUDE = 100


class Part(NamedTuple):
    # The title without the mark. An interlude has a title of its own, so it has None.
    whole: str | None
    # 0 for a title with no mark.
    place: int


def part(title: str) -> Part:
    title = unicodedata.normalize("NFKC", title).casefold()
    number = _NUMBER.search(title)
    assert number, "it matches at the end"
    if number["tenths"]:
        return Part(None, _INTERLUDE + int(number["tenths"]))
    mark = _MARK.search(title, number.end())
    whole = regex.sub(r"\W", "", title[number.end() : mark.start() if mark else None])
    if not mark:
        return Part(whole, 0)
    worded = next((place for name, place in _WORDED.items() if mark[name]), None)
    return Part(whole, worded or number_value(mark["number"]) or 0)


def are_parts(one: str, other: str) -> bool:
    """Of two titles that have the same number."""
    a, b = part(one), part(other)
    # Beside a title with no mark, which stands for the first part, a first part is a namesake.
    differ = max(a.place, 1) != max(b.place, 1)
    return differ and (a.whole == b.whole or None in (a.whole, b.whole))
