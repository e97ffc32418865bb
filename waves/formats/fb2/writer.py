"""Writes a new FB2.

Its files have not been checked against the schema.
"""

import base64
from dataclasses import replace
from itertools import takewhile

from lxml import etree

from waves.book import digest
from waves.chapters.what_to_translate import RULE_TEXT
from waves.document.inline import Content, Role, Span, joined, lines, text_of
from waves.document.structure import Passage, Style
from waves.formats.common.conversion import Book, Section, rows, runs
from waves.formats.common.xml import XLINK, Element, child, fill, local, serialise
from waves.formats.fb2.reader import ROLES, name_parts

_NAMESPACE = "http://www.gribuser.ru/xml/fictionbook/2.0"
_HREF = f"{{{XLINK}}}href"
_TAGS = {role: name for name, role in ROLES.items()}


def write_fb2(book: Book) -> bytes:
    root = etree.Element(f"{{{_NAMESPACE}}}FictionBook", nsmap={None: _NAMESPACE, "l": XLINK})
    _describe(child(root, "description"), book)
    body = child(root, "body")
    notices = Section("", [Passage((notice,)) for notice in book.notices])
    for section in [notices] * bool(book.notices or not book.sections) + book.sections:
        parent = _as_volume(body[-1]) if section.depth else body
        _section(child(parent, "section"), section.passages, section.depth + 1)
    if book.notes:
        notes = child(root, "body", name="notes")
        for number, paragraphs in book.notes.items():
            title = Passage((number,), Style.HEADING, 1)
            _section(
                child(notes, "section", id=f"note{number}"), [title, *map(Passage, paragraphs)]
            )
    _one_id_each(root)
    for name, image in book.images.items():
        text = base64.encodebytes(image.data).decode()
        child(root, "binary", text, id=name, **{"content-type": image.media_type})
    return serialise(root)


def _as_volume(section: Element) -> Element:
    """The schema lets a section hold text or sections, so a volume's own text gets a section."""
    if local(section[-1]) == "section":
        return section
    if local(section[-1]) == "empty-line":
        section.remove(section[-1])
    if text := [each for each in section if local(each) not in ("title", "epigraph")]:
        child(section, "section").extend(text)
    return section


def _one_id_each(root: Element) -> None:
    """A paragraph may have several anchors, and links to any of them get the first."""
    first: dict[str, str] = {}
    for element in root.iterfind(".//*[@id]"):
        anchors = element.get("id", "").split()
        element.set("id", anchors[0])
        first |= {f"#{anchor}": f"#{anchors[0]}" for anchor in anchors}
    for link in root.iter("{*}a"):
        link.set(_HREF, first.get(address := link.get(_HREF, ""), address))


def _describe(description: Element, book: Book) -> None:
    about = child(description, "title-info")
    child(about, "genre", "prose_contemporary")
    for name in book.authors or [""]:
        name_parts(child(about, "author"), name)
    child(about, "book-title", book.title)
    if book.cover:
        child(child(about, "coverpage"), "image", **{_HREF: f"#{book.cover}"})
    child(about, "lang", book.pair.target.tag)
    child(about, "src-lang", book.pair.source.tag)
    file = child(description, "document-info")
    name_parts(child(file, "author"), "Wavebook")
    child(file, "date")
    titles = (section.title for section in book.sections)
    child(file, "id", digest(book.title, book.pair.target.tag, *titles))
    child(file, "version", "1.0")


def _section(section: Element, passages: list[Passage], rank: int = 1) -> None:
    # The schema allows a title only at the very start.
    opening = takewhile(lambda p: p.style is Style.HEADING or not p.words, passages)
    heading = [p for p in opening if p.style is Style.HEADING and p.level == rank]
    if heading:
        _paragraphs(child(section, "title"), "p", heading)
    rest = [passage for passage in passages if passage not in heading]
    epigraph = list(takewhile(lambda passage: passage.style is Style.EPIGRAPH, rest))
    if epigraph:
        _paragraphs(child(section, "epigraph"), "p", epigraph)
    poem = None
    for style, run in runs(rest[len(epigraph) :]):
        if style is Style.VERSE:
            poem = child(section, "poem") if poem is None else poem
            _paragraphs(child(poem, "stanza"), "v", run)
            continue
        poem = None
        if style is Style.CELL:
            table = child(section, "table")
            for cells in rows(run):
                row = child(table, "tr")
                for cell in cells:
                    anchors = [anchor for passage in cell for anchor in passage.anchors]
                    _fill(child(row, "td"), joined((p.content for p in cell), " "), anchors)
        elif style is Style.RULE:
            _paragraphs(section, "subtitle", [replace(p, content=(RULE_TEXT,)) for p in run])
        elif style in (Style.QUOTE, Style.EPIGRAPH):
            _paragraphs(child(section, "cite"), "p", run)
        else:
            _paragraphs(section, "subtitle" if style is Style.HEADING else "p", run)
    if len(epigraph) == len(rest):
        child(section, "empty-line")


def _paragraphs(parent: Element, tag: str, passages: list[Passage]) -> None:
    for passage in passages:
        if passage.gap and tag == "p":
            child(parent, "empty-line")
        bullet = f"{passage.level}. " if passage.level else "• "
        content = (bullet, *passage.content) if passage.style is Style.ITEM else passage.content
        for index, (line, _) in enumerate(lines(content)):
            _fill(child(parent, tag), line, [] if index else list(passage.anchors)).tail = "\n"


def _fill(element: Element, content: Content, anchors: list[str]) -> Element:
    if anchors:
        element.set("id", " ".join(anchors))
    fill(element, content, _add)
    return element


def _add(parent: Element, span: Span) -> None:
    if span.role is Role.IMAGE:
        child(parent, "image", alt=text_of(span.content), **{_HREF: f"#{span.target}"})
    elif span.role is Role.NOTE:
        child(parent, "a", f"[{span.target}]", type="note", **{_HREF: f"#note{span.target}"})
    elif span.role is Role.LINK:
        fill(child(parent, "a", **{_HREF: span.target}), span.content, _add)
    elif span.role in _TAGS:
        fill(child(parent, _TAGS[span.role]), span.content, _add)
    else:
        fill(parent, span.content or (" ",), _add)
