"""Reads a plain-text book."""

import html
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_high

from config.errors import InputError
from waves.book import Kind, SourceChapter
from waves.chapters import headings
from waves.chapters.boilerplate import body_of
from waves.chapters.heading_junk import junk_prefixes
from waves.chapters.site_lines import suspects
from waves.chapters.story_titles import looks_like_title
from waves.chapters.text_outline import Head, outline
from waves.chapters.text_page import Page
from waves.formats.common.encodings import GIVE_ENCODING, decode
from waves.formats.txt.aozora import without_markup
from waves.formats.txt.wrapping import Wrapping, unwrap, wrapping_of
from waves.language.scripts import has_words

# What scrapers leave of a page's HTML.
_LINE_TAG = re.compile(r"(?:<br ?/?>|</?p>)+\r?\n?", re.IGNORECASE)
_TYPOGRAPHIC_ENTITY = re.compile(r"&(?:nbsp|emsp|[lr][ds]quo|hellip|[mn]dash|middot);")
# In characters, for one that is longer than the rest of its book.
_LONGEST_PREFACE = 20_000


def read_txt(
    data: bytes,
    file_name: str,
    encoding: str | None = None,
    pattern: str | None = None,
    skip: int = 0,
) -> list[SourceChapter]:
    """But for markup, every line ends up in exactly one chapter, a site's lines too."""
    text = _LINE_TAG.sub("\n", decode(data, file_name, encoding, GIVE_ENCODING)[skip:])
    text = _TYPOGRAPHIC_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    lines, levels, title_lines = without_markup(text.replace("\xa0", " ").splitlines())
    start, end = body_of(lines)
    start = max(start, title_lines)
    levels = {index - start: level for index, level in levels.items()}
    chapters = _body(lines[start:end], levels, pattern)
    front, back = _matter(lines[:start]), _matter(lines[end:])
    if front and chapters and chapters[0].paratext and not chapters[0].heading:
        rest = chapters.pop(0)
        front = [replace(rest, paragraphs=front[0].paragraphs + rest.paragraphs, gaps=frozenset())]
    if not any(has_words(t) for each in chapters for t in (each.title, *each.paragraphs)):
        raise InputError(f"{file_name} has no text in it")
    return [*front, *chapters, *back]


def _matter(lines: Sequence[str]) -> list[SourceChapter]:
    page = Page(lines)
    texts = unwrap(page, 0, len(page), wrapping_of(page, 0, len(page)), ())
    return [SourceChapter(None, "", tuple(texts.values()), paratext=True)] if texts else []


def _body(lines: Sequence[str], levels: dict[int, int], pattern: str | None) -> list[SourceChapter]:
    aside = sorted(suspects(lines))
    page = Page(lines, aside)
    if pattern is not None:
        found = headings.matching(page, pattern)
    else:
        marks = {n: levels[place] for n, place in enumerate(page.places) if place in levels}
        found = headings.marked(page, marks) if len(marks) > 1 else headings.detected(page)
    heads = outline(page, found)
    wrapping = wrapping_of(page, 0, len(page))
    prefixes = junk_prefixes(found.values())

    sections: list[Head | None] = [None] if page and (not heads or heads[0].start) else []
    sections += heads
    edges = [*(head.start if head else 0 for head in sections), len(page)]
    # A line that was set aside belongs to the chapter above it.
    cuts = [0, *(bisect_left(aside, page.places[edge]) for edge in edges[1:-1]), len(aside)]
    chapters = []
    for position, (start, end) in enumerate(pairwise(edges)):
        own = {place: lines[place].strip() for place in aside[cuts[position] : cuts[position + 1]]}
        chapter = _chapter(page, sections[position], start, end, wrapping, own)
        chapters.append(_with_inner_headings(chapter, prefixes))
    if sections and sections[0] is None and _is_front_matter(page, heads):
        chapters[0] = replace(chapters[0], paratext=True)
    return chapters


def _with_inner_headings(chapter: SourceChapter, prefixes: Sequence[str]) -> SourceChapter:
    """A title behind the headings' junk is a heading too, though it takes no chapter number."""
    paragraphs, kinds, removed = list(chapter.paragraphs), dict(chapter.kinds), chapter.removed
    for junk in prefixes if chapter.heading else ():
        for index, text in enumerate(paragraphs):
            if text.startswith(junk) and looks_like_title(title := text[len(junk) :].lstrip()):
                paragraphs[index], kinds[index] = title, Kind.HEADING
                removed += (junk.strip(),)
    return replace(chapter, paragraphs=tuple(paragraphs), kinds=kinds, removed=removed)


def _is_front_matter(page: Page, heads: Sequence[Head]) -> bool:
    """Text above the first heading is, unless it is the story, or its first chapter."""
    story = [head for head in heads if not head.paratext]
    if not story:
        return False
    number, start = story[0].heading.number, story[0].start
    above, below = page.size(0, start), page.size(start, len(page))
    if number is None:
        return above < below
    if number == 2:
        return 3 * above * len(story) < below
    return above < max(below / 3, _LONGEST_PREFACE)


def _chapter(
    page: Page,
    head: Head | None,
    start: int,
    end: int,
    in_book: Wrapping | None,
    aside: Mapping[int, str],
) -> SourceChapter:
    """Margins and blank lines are judged by the chapter's own, since a book that was pasted
    together has several of each."""
    start = head.end if head else start
    repeats = set(head.repeats if head else ())
    texts = unwrap(page, start, end, wrapping_of(page, start, end) or in_book, repeats)
    blanks = [page.blanks[index] for index in texts]
    ordinary = median_high(blanks[1:] or [0])
    by_place = {page.places[index]: text for index, text in texts.items()} | dict(aside)
    order = {place: n for n, place in enumerate(sorted(by_place))}
    at = {index: order[page.places[index]] for index in texts}
    return SourceChapter(
        heading=" ".join(head.parts) if head else None,
        title=head.title if head else "",
        paragraphs=tuple(by_place[place] for place in order),
        paratext=bool(head and head.paratext),
        kinds={at[index]: Kind.HEADING for index in texts if index in repeats},
        gaps=frozenset(at[index] for index in list(texts)[1:] if page.blanks[index] > ordinary),
        removed=tuple(head.junk if head else ()),
    )
