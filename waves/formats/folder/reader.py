"""Joins a folder's files into one document, with a chapter and a title for each."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import replace

import regex

from waves.chapters.counted_lines import lone_heading
from waves.chapters.document_outline import names_chapter
from waves.chapters.paratext import names_aside, names_paratext
from waves.document.inline import Content, Role, tidy
from waves.document.structure import Division, Document, Passage, Style
from waves.language.scripts import count_letters
from waves.language.sentences import ends_with_stop

_LONGEST_TITLE = 60


def combine(
    files: Sequence[tuple[str, Document]], beside: Callable[[str, str], bytes | None]
) -> Document:
    """A file is a chapter, unless it has chapters of its own. `beside` reads a file's picture."""
    passages: list[Passage] = []
    divisions: list[Division] = []
    titles = [division.title for _, document in files for division in document.divisions]
    counted = {title: heading.number for title in titles if (heading := lone_heading(title))}
    # The sections of a chapter would count from 1 in every file.
    counts_on = 4 * len(set(counted.values())) > 3 * sum(title in counted for title in titles)

    def is_chapter(title: str) -> bool:
        return names_chapter(title) or (counts_on and title in counted)

    for name, document in files:
        own = [renamed(passage, name) for passage in document.passages]
        found = list(document.divisions)
        named = [division.title for division in found if is_chapter(division.title)]
        if len(named) < 2:
            removed = tuple(line for division in found for line in division.removed)
            title = named[0] if named else _title(name, own)
            paratext = len(files) > 1 and (names_paratext(title) or names_aside(title))
            found = [Division(0, title, paratext, removed)]
        divisions += [replace(each, start=each.start + len(passages)) for each in found]
        passages += own
    documents = dict(files)

    def image(target: str) -> bytes | None:
        file, _, name = target.partition("\0")
        return documents[file].image(name) or beside(name, file)

    return Document(passages, divisions=divisions, image=image)


def _title(name: str, passages: list[Passage]) -> str:
    """Its first line if that reads as a title, and otherwise the file's name, made its heading."""
    stem = posixpath.splitext(posixpath.basename(name))[0]
    first = next(passage for passage in passages if passage.words)
    short = len(first.words) <= _LONGEST_TITLE and not ends_with_stop(first.words)
    # A line of speech may have no stop either.
    short &= first.words[0] not in '“「"—' or first.words in stem
    if first.style is Style.HEADING or names_chapter(first.words) or short:
        first.style = Style.HEADING
        return first.words
    title = regex.sub(r"^[0-9]+[\s_.-]+", "", stem).replace("_", " ")
    if count_letters(title) and not regex.fullmatch(r"[a-z]+[ -]?[0-9]+", title):
        passages.insert(0, Passage(tidy((title,)), Style.HEADING, 1))
        return passages[0].words
    return "".join(regex.findall("[0-9]+", stem)[-1:]).lstrip("0")


def renamed(passage: Passage, file: str) -> Passage:
    """Every file has its own note 1 and its own image1.png."""

    def within(content: Content) -> Content:
        parts = list(content)
        for index, part in enumerate(parts):
            if isinstance(part, str):
                continue
            target = part.target
            if part.role is Role.IMAGE:
                target = f"{file}\0{target}"
            elif target.startswith("#"):
                target = f"#{file}\0{target[1:]}"
            anchor = part.anchor and f"{file}\0{part.anchor}"
            parts[index] = replace(part, content=within(part.content), target=target, anchor=anchor)
        return tuple(parts)

    return replace(
        passage,
        content=within(passage.content),
        note=passage.note and (file, *passage.note),
        anchors=tuple(f"{file}\0{anchor}" for anchor in passage.anchors),
    )
