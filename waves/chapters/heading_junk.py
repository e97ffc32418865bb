"""Tells the words that a site puts in front of its headings from the story's own."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import regex

from config.layout import one_of
from waves.chapters.heading_wording import Heading, Headings, read_heading
from waves.chapters.text_page import Page

# Junk in front of a heading is believed when this many headings have the same.
_JUNK_REPEATS = 3
_LONGEST_JUNK = 40
_MOST_PREFIXES = 5
_KNOWN_JUNK = regex.compile(rf"{one_of('heading_junk')}\s+")


def judging_junk(read: Headings) -> Headings:
    """Words in front of a heading may be the story's, so they stay unless they keep coming."""
    kept: Headings = {}
    last = None
    for index, heading in read.items():
        # "End of Chapter 3" repeats too, but only ever names the chapter that it is in.
        echo = last is not None and last.label == heading.label and last.junk != heading.junk
        if not heading.junk or not (echo or len(heading.junk) > _LONGEST_JUNK):
            kept[index] = last = heading
    labels = defaultdict(set)
    for heading in kept.values():
        if not heading.doubtful:
            labels[_form(heading.junk)].add(heading.label)
    enough = max(min(_JUNK_REPEATS, len(kept)), 2)
    for index, heading in kept.items():
        rare = len(labels[_form(heading.junk)]) < enough
        if heading.junk and rare and not _KNOWN_JUNK.fullmatch(heading.junk):
            kept[index] = replace(heading, text=heading.junk + heading.text, doubtful=True)
    return kept


def _form(junk: str) -> str:
    return regex.sub(r"\d+", "0", junk).strip()


def junk_prefixes(headings: Iterable[Heading]) -> tuple[str, ...]:
    """The junk that keeps coming, with the space that sets it off."""
    counts = Counter(h.junk for h in headings if h.junk[-1:].isspace() and not h.doubtful)
    return tuple(junk for junk, count in counts.most_common(_MOST_PREFIXES) if count > 1)


def unnumbered_behind_junk(read: Headings, page: Page) -> Headings:
    """As in "正文 番外", where "正文 第1章" is usual."""
    prefixes = junk_prefixes(read.values())
    return {
        index: replace(heading, junk=junk)
        for junk in prefixes
        for index, line in enumerate(page.lines)
        if line.startswith(junk) and (heading := read_heading(line[len(junk) :].lstrip()))
        if not heading.unit
    }
