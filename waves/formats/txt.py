"""Plain-text books, in and out."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import regex

from config.errors import InputError
from waves.book import SourceChapter
from waves.formats.decode import decode
from waves.formats.headings import find_headings, is_volume
from waves.formats.wrapping import unwrap
from waves.text.scripts import has_words

# A table of contents has at least this many entries.
_CONTENTS_RUN = 4
_LABEL = regex.compile(r"第.+?[章回节節話话卷集]|\w+ [\w-]+")


def read_txt(
    data: bytes, file_name: str, encoding: str | None = None, pattern: str | None = None
) -> list[SourceChapter]:
    """Every line of the file that is not blank ends up in exactly one chapter."""
    lines = decode(data, file_name, encoding).splitlines()
    titles = find_headings([line.strip() for line in lines])
    blocks = [(titles.get(index), text) for index, text in unwrap(lines, titles).items()]
    if not any(has_words(text) for _, text in blocks):
        raise InputError(f"{file_name} has no text in it")

    starts = _chapter_starts(blocks)
    texts = [text for _, text in blocks]
    chapters = [
        SourceChapter(texts[start], blocks[start][0] or "", tuple(texts[start + 1 : end]))
        for start, end in pairwise([*starts, len(blocks)])
    ]
    if front := texts[: starts[0] if starts else None]:
        chapters.insert(0, SourceChapter(None, "", tuple(front), paratext=bool(starts)))
    return chapters


def _chapter_starts(blocks: Sequence[tuple[str | None, str]]) -> list[int]:
    titles = {index: title for index, (title, _) in enumerate(blocks) if title is not None}
    last_mention = {_label(title): index for index, title in titles.items()}
    starts: list[int] = []
    for _, group in groupby(enumerate(titles), lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        # Headings with no text between them are the contents if they come again, and otherwise
        # chapters that are empty.
        listed = [index for index in run if last_mention[_label(titles[index])] > index]
        if len(run) >= _CONTENTS_RUN and listed and (not starts or 2 * len(listed) > len(run)):
            # The contents may run straight into the first chapter.
            starts += run[-1:] if _label(titles[run[-1]]) == _label(titles[run[0]]) else []
            continue
        for index in run:
            above = titles.get(index - 1)
            if above is None or not (is_volume(above) or _label(above) == _label(titles[index])):
                starts.append(index)
    return starts


def _label(title: str) -> str:
    """The numbering alone, since an entry in the contents may add a title or a page number."""
    match = _LABEL.match(title)
    return "".join((match[0] if match else title).split()).casefold()


def write_txt(notices: Sequence[str], chapters: Iterable[Sequence[str]]) -> bytes:
    """UTF-8, with a blank line between paragraphs and two between chapters."""
    blocks = ["\n\n".join(paragraphs) for paragraphs in [notices, *chapters] if paragraphs]
    return ("\n\n\n".join(blocks) + "\n").encode()
