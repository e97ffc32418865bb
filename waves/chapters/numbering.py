"""The numbers by which readers know a chapter: its own, and its volume's."""

from typing import NamedTuple

from waves.chapters.bare_headings import read_number
from waves.chapters.heading_wording import VOLUME, read_heading, read_volume
from waves.language.marks import plain


class Numbering(NamedTuple):
    """As far as the heading says."""

    volume: int | None = None
    number: int | None = None


def numbering(title: str, heading: str | None = None) -> Numbering:
    """`heading` is all that stands above the chapter's text, which may name a volume too."""
    whole = plain(heading or title).strip()
    volume = read_volume(whole)
    for line in (plain(title).strip(), whole):
        found = read_heading(line) or read_number(line)
        if found and found.number is not None and found.rank != VOLUME:
            return Numbering(volume, found.number)
    return Numbering(volume)
