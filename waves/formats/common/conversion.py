"""A translated book in terms that every writer understands, for a change of format.

Styles, fonts, page layout and running heads have no place in it, nor have merged cells, nested
lists and tables, or the chapters that were not translated. Only a rewrite of the source keeps them.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from urllib.parse import quote

import regex

from config.languages import Pair
from waves.chapters.what_to_translate import Part
from waves.document.inline import Content, Role, Span, is_original, spans, text_of, writable
from waves.document.structure import Document, Passage, Style, Translation, label_key
from waves.formats.common.images import Image, recognise
from waves.language.scripts import count_letters, has_words

_SAFE_ADDRESS = regex.compile(r"(?i)https?://[^\s/]|mailto:\S")


@dataclass(frozen=True)
class Section:
    title: str
    # Its own headings are of rank `depth` + 1, and any others one rank lower.
    passages: list[Passage]
    # 1 if it lies inside the last section before it that has 0.
    depth: int = 0

    def notes(self) -> list[str]:
        """The numbers of those that it refers to."""
        marks = (span for passage in self.passages for span in spans(passage.content))
        return [span.target for span in marks if span.role is Role.NOTE]


@dataclass
class Book:
    """Every link in it leads somewhere, and every anchor is on a passage."""

    title: str
    authors: list[str]
    pair: Pair
    notices: list[str]
    sections: list[Section] = field(default_factory=list)
    # Each is referred to once, by a span whose target is its number.
    notes: dict[str, list[Content]] = field(default_factory=dict)
    images: dict[str, Image] = field(default_factory=dict)
    cover: str = ""
    # Plain text has each note at the end of its chapter, and not of the book.
    notes_by_chapter: bool = False

    def shown(self) -> Iterator[Passage]:
        return (passage for section in self.sections for passage in section.passages)


def convert(document: Document, parts: Sequence[Part], translation: Translation, name: str) -> Book:
    parts = list(_translated(parts, translation))
    authors = [writable(translation.label(author)) for author in document.authors]
    title = writable(translation.label(document.title) or name)
    book = Book(title, authors, translation.pair, translation.notices)
    book.notes_by_chapter = bool(translation.notes)
    converter = _Converter(
        document, [p for part in parts for p in part.passages], translation, book
    )
    book.cover = converter.image(document.cover)
    for part in parts:
        passages = list(converter.passages(part.passages))
        title, paratext = writable(_title(part, passages, translation)), part.division.paratext
        opening = next((passage for passage in passages if passage.words), None)
        if title and not (opening and opening.style is Style.HEADING):
            passages.insert(0, Passage((title,), Style.HEADING))
        # All that may be left of a chapter of notes is its heading.
        if any(p.style is not Style.HEADING or p.anchors or not paratext for p in passages):
            depth = part.division.depth
            book.sections.append(Section(title, _ranked(passages, title, depth), depth))
    return book


def _title(part: Part, passages: list[Passage], translation: Translation) -> str:
    title = part.division.title
    if not title or label_key(title) in translation.labels:
        return translation.label(title)
    headings = (p for p in passages if p.style is Style.HEADING and not is_original(p.content))
    return next((heading.words for heading in headings), title)


def _translated(parts: Sequence[Part], translation: Translation) -> Iterator[Part]:
    """The run's chapters, with the pages of pictures beside them, and contents for no others."""
    done = translation.paragraphs
    opened = any(passage in done for passage in next((p.sent for p in parts if p.on_page), ()))
    for part in (each for each in parts if translation.left_out.isdisjoint(each.on_page)):
        opened = any(passage in done for passage in part.sent) if part.on_page else opened
        if opened:
            sent = set(part.sent)
            kept = [
                passage
                for passage in part.passages
                if passage.style is not Style.RUNNING
                and (passage in done or passage in sent or not count_letters(passage.encoded.text))
            ]
            yield replace(part, passages=kept)


def _ranked(passages: list[Passage], title: str, depth: int) -> list[Passage]:
    """Headings down to the chapter's own are of the highest rank."""
    headings = [run for style, run in runs(passages) if style is Style.HEADING]
    keys = (label_key(" ".join(passage.words for passage in run)) for run in headings)
    own = next((index for index, key in enumerate(keys) if label_key(title) in key), 0)
    for index, run in enumerate(headings):
        for passage in run:
            passage.level = depth + (1 if index <= own else 2)
    return passages


def runs(passages: Iterable[Passage]) -> Iterator[tuple[Style, list[Passage]]]:
    """Neighbours that are set as one thing: a stanza, a list, a table, a heading's lines."""
    for (style, _), group in groupby(passages, lambda p: (p.style, p.group[:1])):
        yield style, list(group)


def rows(cells: Iterable[Passage]) -> list[list[list[Passage]]]:
    """A table's rows, all of one length; in each its cells; in each its passages."""
    table = [
        [list(cell) for _, cell in groupby(row, lambda passage: passage.group)]
        for _, row in groupby(cells, lambda passage: passage.group[:2])
    ]
    width = max(map(len, table))
    return [row + [[]] * (width - len(row)) for row in table]


class _Converter:
    def __init__(
        self, document: Document, passages: list[Passage], translation: Translation, book: Book
    ) -> None:
        self._document, self._translation, self._book = document, translation, book
        self._image_names: dict[str, str] = {}
        self._owners = {name: passage for passage in passages for name in anchors_of(passage)}
        self._notes: defaultdict[Hashable, list[Passage]] = defaultdict(list)
        for passage in passages:
            self._notes[passage.note].append(passage)
        links = [
            (passage, owner)
            for passage in passages
            for span in spans(passage.content)
            if (owner := self._owner(span))
        ]
        # A note stays where it is if the text never refers to it, or if it is really several.
        referred = Counter(to.note for to in {to for passage, to in links if not passage.note})
        self._set_apart = {note for note, places in referred.items() if note and places == 1}
        self._numbers: dict[Hashable, str] = {}
        linked = dict.fromkeys(
            to for passage, to in links if self._set_apart.isdisjoint((passage.note, to.note))
        )
        self._names = {passage: f"a{number}" for number, passage in enumerate(linked, 1)}

    def passages(self, passages: Sequence[Passage]) -> Iterator[Passage]:
        waiting: tuple[str, ...] = ()
        for passage in passages:
            if passage.note in self._set_apart:
                continue
            waiting += (self._names[passage],) if passage in self._names else ()
            group = passage.group or ((passage,) if passage.style is Style.HEADING else ())
            gap = passage.gap
            for paragraph in self._paragraphs(passage):
                content = self._content(paragraph, in_note=False)
                if _shows(content) or passage.style in (Style.RULE, Style.CELL):
                    level = 0 if is_original(content) else passage.level
                    yield Passage(content, passage.style, level, group, anchors=waiting, gap=gap)
                    waiting, gap = (), False
        if waiting:
            yield Passage((), anchors=waiting)

    def _paragraphs(self, passage: Passage) -> list[Content]:
        return self._translation.paragraphs.get(passage, [passage.content])

    def _owner(self, span: Span) -> Passage | None:
        inner = span.role is Role.LINK and span.target.startswith("#")
        return self._owners.get(span.target[1:]) if inner else None

    def _content(self, content: Content, in_note: bool) -> Content:
        kept: list[str | Span] = []
        for part in content:
            if isinstance(part, str):
                kept.append(writable(part))
            elif part.role is Role.LINK:
                kept += self._link(part, in_note)
            elif part.role is Role.IMAGE:
                name = self.image(part.target)
                kept += (
                    [Span(Role.IMAGE, self._content(part.content, in_note), name, True)]
                    if name
                    else _described(part)
                )
            elif part.role is Role.NOTE:
                number = self._numbers[part.target] = str(len(self._numbers) + 1)
                self._book.notes[number] = [(self._translation.notes[part.target],)]
                kept.append(replace(part, target=number))
            elif part.role is Role.LINE_BREAK:
                kept.append(part)
            elif part.role not in (Role.ANCHOR, Role.INDENT):
                inner = self._content(part.content, in_note)
                # A writer raises the mark of a note itself.
                bare = part.role is Role.OTHER or any(s.role is Role.NOTE for s in spans(inner))
                if (bare and (part.opaque or part.role is Role.OTHER)) or not _shows(inner):
                    kept += inner
                else:
                    kept.append(Span(part.role, inner))
        return tuple(kept)

    def _link(self, span: Span, in_note: bool) -> Content:
        owner = self._owner(span)
        if in_note and span.opaque and span.target.startswith("#"):
            # The way back from a note is the writer's business.
            return ()
        inner = tuple(_unlinked(self._content(span.content, in_note)))
        if owner and owner.note in self._set_apart and not in_note:
            return (*(() if span.opaque else inner), self._note(owner.note))
        if owner in self._names:
            return (Span(Role.LINK, inner, f"#{self._names[owner]}"),)
        if _SAFE_ADDRESS.match(span.target):
            return _outward(inner, span.target)
        return inner

    def _note(self, note: Hashable) -> Span:
        if note in self._numbers:
            return Span(Role.SUPERSCRIPT, (self._numbers[note],))
        number = self._numbers[note] = str(len(self._numbers) + 1)
        paragraphs = (
            self._content(paragraph, in_note=True)
            for passage in self._notes[note]
            if passage.style is not Style.HEADING or passage.words.strip("[]().*0123456789")
            for paragraph in self._paragraphs(passage)
        )
        self._book.notes[number] = list(filter(_shows, paragraphs)) or [()]
        return Span(Role.NOTE, target=number, opaque=True)

    def image(self, name: str) -> str:
        """Its name in the book, or none if the file does not hold it."""
        if name not in self._image_names:
            self._image_names[name] = ""
            if name and (image := recognise(self._document.image(name) or b"")):
                self._image_names[name] = f"image{len(self._book.images) + 1}.{image.extension}"
                self._book.images[self._image_names[name]] = image
        return self._image_names[name]


def anchors_of(passage: Passage) -> list[str]:
    return [*passage.anchors, *(span.anchor for span in spans(passage.content) if span.anchor)]


def _unlinked(content: Content) -> Iterator[str | Span]:
    """A link cannot hold another."""
    for part in content:
        if isinstance(part, Span) and part.role is Role.LINK:
            yield from part.content
        else:
            yield part


def _described(image: Span) -> Content:
    """What stands for a picture that the file does not hold."""
    alt = writable(text_of(image.content))
    if _SAFE_ADDRESS.match(image.target):
        return _outward((alt or image.target,), image.target)
    return (f"[{alt}]",) if has_words(alt) else ()


def _outward(content: Content, address: str) -> Content:
    return (Span(Role.LINK, content, quote(address, safe="%/:=&?~#+!$,;'@*")),)


def _shows(content: Content) -> bool:
    return bool(text_of(content).strip()) or any(
        span.role in (Role.IMAGE, Role.NOTE) for span in spans(content)
    )
