"""Plain-text books, in and out."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from config.errors import InputError
from waves.book import SourceChapter
from waves.formats.decode import decode
from waves.formats.headings import find_headings
from waves.formats.wrapping import unwrap
from waves.text.scripts import has_words

# This many headings in a row, with no text between them, are a table of contents.
_CONTENTS_RUN = 4


def read_txt(data: bytes, file_name: str, encoding: str | None = None) -> list[SourceChapter]:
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
    """Of headings that follow one another, only one starts a chapter."""
    runs: list[list[int]] = []
    for index, (title, _) in enumerate(blocks):
        if title is not None:
            if runs and runs[-1][-1] == index - 1:
                runs[-1].append(index)
            else:
                runs.append([index])
    starts = []
    for run in runs:
        if len(run) < _CONTENTS_RUN:
            # A volume's heading and its first chapter's, or one heading printed twice.
            starts.append(run[0])
        elif _listed(blocks[run[-1]][1], [blocks[index][1] for index in run[:-1]]):
            # The contents run straight into the first chapter.
            starts.append(run[-1])
    return starts


def _listed(heading: str, contents: Sequence[str]) -> bool:
    """Whether an entry names the heading. Either may add a title or a page number."""
    wanted, *entries = ("".join(text.split()).casefold() for text in [heading, *contents[:3]])
    return any(entry.startswith(wanted) or wanted.startswith(entry) for entry in entries)


def write_txt(notices: Sequence[str], chapters: Iterable[Sequence[str]]) -> bytes:
    """UTF-8, with a blank line between paragraphs and two between chapters."""
    blocks = ["\n\n".join(paragraphs) for paragraphs in [notices, *chapters] if paragraphs]
    return ("\n\n\n".join(blocks) + "\n").encode()
