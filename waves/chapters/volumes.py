"""Puts translated chapters under the headings of their volumes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

import regex

from waves.chapters.heading_wording import CHAPTER, VOLUME, Heading, read_heading
from waves.chapters.what_to_translate import Part
from waves.document.structure import Division, Passage, Style, Translation

_WORD_START = regex.compile(r"(?<=\W)\w|(?<=.)\p{Han}")


def nested(
    parts: Sequence[Part], volumes: Sequence[int], translation: Translation
) -> Iterator[Part]:
    """A volume's heading becomes a part of its own, and all up to the next lies one level deeper.

    `volumes` has the number of each part's volume, which stands for a heading that the source
    lacks. The back matter lies outside them.
    """
    story = [index for index, part in enumerate(parts) if not part.division.paratext]
    starts = [next(run) for _, run in groupby(story, volumes.__getitem__)]
    end, open_volume, just_opened = max(story, default=-1) + 1, None, False
    for index, part in enumerate(parts[:end]):
        volume, heading = _volume_of(part)
        if volume and heading and (volume.unit, volume.label) != open_volume:
            open_volume = volume.unit, volume.label
            yield from (opened := _opened(part, volume, heading, translation))
            just_opened = len(opened) == 1
            continue
        if len(starts) > 1 and index in starts and not just_opened:
            open_volume = "", str(volumes[index])
            own = _numeral(volumes[index], translation)
            yield Part(Division(0, own.words), [own], [own])
        just_opened &= part.division.paratext
        yield _inside(part, part.passages) if open_volume else part
    yield from parts[end:]


def _volume_of(part: Part) -> tuple[Heading, Passage] | tuple[None, None]:
    """The volume that the headings at its top name, and the one of them that does."""
    title = part.division.title
    own = read_heading(title)
    # Where a serial counts episodes, its "chapters" are its volumes.
    rank = max(own.rank, CHAPTER) if own and own.unit else CHAPTER
    for passage in takewhile(lambda p: p.style is Style.HEADING or not p.words, part.passages):
        words = passage.words
        front = _before_chapter(words) or words.removesuffix(title).strip() or words
        volume = read_heading(front)
        if volume and volume.unit and volume.rank < rank and not volume.junk:
            return volume, passage
    return None, None


def _before_chapter(heading: str) -> str:
    """What stands before the chapter's own heading on the same line."""
    for start in (match.start() for match in _WORD_START.finditer(heading)):
        own = read_heading(heading[start:])
        if own and own.rank > VOLUME and not (own.junk or own.doubtful):
            return heading[:start].strip()
    return ""


def _opened(part: Part, volume: Heading, heading: Passage, translation: Translation) -> list[Part]:
    passages, title = list(part.passages), part.division.title
    position = passages.index(heading)
    if heading.words.endswith(volume.text) and title == heading.words:
        # The volume has a page to itself.
        return [replace(part, division=Division(0, title))]
    if heading.words.endswith(volume.text):
        own, rest = passages[: position + 1], passages[position + 1 :]
    else:
        own, rest = [_split_off(heading, volume, translation)], passages
    return [Part(Division(0, volume.text), own, own), _inside(part, rest)]


def _split_off(heading: Passage, volume: Heading, translation: Translation) -> Passage:
    """The volume's words, out of the translation of a heading that has its first chapter's too.

    If they cannot be told apart, the heading stays whole, and the volume goes by its number.
    """
    own = _numeral(volume.number, translation)
    match translation.paragraphs.get(heading):
        case [(str(text), *rest), *more] if front := _before_chapter(text):
            translation.paragraphs[own] = [(front,)]
            translation.paragraphs[heading] = [(text.partition(front)[2].lstrip(), *rest), *more]
        case [first, *more] if more:
            translation.paragraphs[own], translation.paragraphs[heading] = [first], more
    return own


def _numeral(number: int | None, translation: Translation) -> Passage:
    heading = Passage((str(number or "*"),), Style.HEADING)
    translation.paragraphs[heading] = [heading.content]
    return heading


def _inside(part: Part, passages: Sequence[Passage]) -> Part:
    return replace(part, division=replace(part.division, depth=1), passages=passages)
