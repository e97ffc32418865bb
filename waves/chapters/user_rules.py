"""Finds what the user's own rules leave out: notes, notices, and lines that match."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from config.errors import InputError
from config.knobs import LeaveOut
from config.languages import Language
from waves.book import SourceChapter
from waves.chapters.paratext import names_notice
from waves.chapters.site_lines import shown, without
from waves.chunking.paragraph_kinds import author_notes

_SECONDS_A_LINE = 1


def is_unwanted(chapter: SourceChapter, rules: LeaveOut) -> bool:
    """A file of one notice has no heading, only a first line."""
    return rules.notices and names_notice(chapter.title or shown("".join(chapter.paragraphs[:1])))


def emptied(chapter: SourceChapter) -> SourceChapter:
    """It keeps its place and its key, so that it can be put back."""
    heading = [shown(chapter.heading)] if chapter.heading else []
    headless = replace(chapter, heading=None, removed=(*chapter.removed, *heading))
    return without(headless, range(len(chapter.paragraphs)))


def unwanted_lines(chapter: SourceChapter, rules: LeaveOut, language: Language) -> set[int]:
    """The indexes of those paragraphs."""
    found = set(author_notes(chapter, language) if rules.notes else ())
    return found.union(*(_matching(chapter, each) for each in rules.lines)) - chapter.labels


def by_rules(chapter: SourceChapter, rules: LeaveOut, language: Language) -> SourceChapter:
    """For a file with no stored book behind it."""
    if is_unwanted(chapter, rules):
        return emptied(chapter)
    return without(chapter, unwanted_lines(chapter, rules, language))


def _matching(chapter: SourceChapter, pattern: str) -> Iterator[int]:
    compiled = regex.compile(pattern)
    try:
        for index, text in enumerate(chapter.paragraphs):
            if compiled.search(shown(text), timeout=_SECONDS_A_LINE):
                yield index
    except TimeoutError:
        raise InputError(
            f"leave_out.lines: {pattern!r} takes over a second on one line: simplify it"
        ) from None
