"""Writes a new EPUB 3, with an NCX for older readers."""

import uuid
from collections.abc import Iterable

from lxml import etree

from waves.book import digest
from waves.document.inline import HTML_TAGS, Content, Role, Span, joined
from waves.document.structure import Passage, Style
from waves.formats.common.archive import pack
from waves.formats.common.conversion import Book, Section, rows, runs
from waves.formats.common.xml import XML_LANG, Element, child, fill, serialise
from waves.formats.epub.block_elements import EPUB_TYPE
from waves.formats.epub.language_and_direction import direction
from waves.formats.epub.package import container_for
from waves.formats.epub.replace_text import ORIGINAL_STYLE

_XHTML = "http://www.w3.org/1999/xhtml"
_DC = "http://purl.org/dc/elements/1.1/"
_CSS = f"""p {{ margin: 0; text-indent: 1.5em }}
h1, h2 {{ text-align: center; font-size: 1.2em; margin: 1.5em 0 1em }}
h1 {{ font-size: 1.5em }}
hr {{ width: 30%; margin: 1.5em auto }}
img {{ max-width: 100% }}
table {{ border-collapse: collapse; margin: 1em 0 }}
td {{ border: 1px solid; padding: 0.2em 0.5em }}
aside {{ margin-top: 1em; font-size: 0.9em }}
.gap, .notice {{ margin-top: 1.5em }}
.verse {{ margin: 1em 0 1em 2em }}
.verse p {{ text-indent: -1em; padding-left: 1em }}
.epigraph {{ margin: 1em 0 1em 30%; font-size: 0.9em }}
.caption {{ text-align: center; text-indent: 0; font-size: 0.9em }}
.original {{ {ORIGINAL_STYLE} }}
""".encode()
_TAGS = HTML_TAGS | {Role.LINE_BREAK: "br"}
_HOLDERS = {
    Style.VERSE: ("div", {"class": "verse"}),
    Style.EPIGRAPH: ("blockquote", {"class": "epigraph"}),
    Style.QUOTE: ("blockquote", {}),
    Style.CAPTION: ("div", {"class": "caption"}),
}
# The format demands a date, and the same book must give the same bytes.
_MODIFIED = "2000-01-01T00:00:00Z"


def write_epub(book: Book) -> bytes:
    sections = book.sections or [Section("", [])]
    pages = {f"text{number}.xhtml": section for number, section in enumerate(sections, 1)}
    homes = {a: name for name, s in pages.items() for p in s.passages for a in p.anchors}
    files = {}
    for index, (name, section) in enumerate(pages.items()):
        root, body = _page(book, section.title)
        for notice in book.notices if index == 0 else ():
            child(body, "p", notice).set("class", "notice")
        _Writer(book, homes).section(body, section)
        files[name] = serialise(root)
    contents = {name: section for name, section in pages.items() if section.title}
    contents = contents or {next(iter(pages)): Section(book.title, [])}
    identifier = _identifier(book)
    files |= {
        "package.opf": _package(book, pages, identifier),
        "nav.xhtml": _navigation(book, contents),
        "toc.ncx": _ncx(book, contents, identifier),
        "style.css": _CSS,
        **{name: image.data for name, image in book.images.items()},
    }
    head = [
        ("mimetype", b"application/epub+zip"),
        ("META-INF/container.xml", container_for("EPUB/package.opf")),
    ]
    return pack([*head, *((f"EPUB/{name}", data) for name, data in files.items())])


def _identifier(book: Book) -> str:
    key = digest(book.title, book.pair.target.tag, *(section.title for section in book.sections))
    return uuid.uuid5(uuid.NAMESPACE_OID, key).urn


class _Writer:
    def __init__(self, book: Book, homes: dict[str, str]) -> None:
        self._book, self._homes = book, homes

    def section(self, body: Element, section: Section) -> None:
        for style, run in runs(section.passages):
            self._run(body, style, run)
            body[-1].tail = "\n"
        for number in section.notes():
            note = child(body, "aside", id=f"note{number}", **{EPUB_TYPE: "footnote"})
            for index, content in enumerate(self._book.notes[number]):
                paragraph = child(note, "p")
                if index == 0:
                    child(paragraph, "a", number, href=f"#mark{number}").tail = " "
                fill(paragraph, content, self._add)

    def _run(self, body: Element, style: Style, run: list[Passage]) -> None:
        if style is Style.HEADING:
            self._fill(child(body, f"h{run[0].level}"), run)
        elif style is Style.CELL:
            table = child(body, "table")
            for cells in rows(run):
                row = child(table, "tr")
                for cell in cells:
                    self._fill(child(row, "td"), cell)
        elif style is Style.CODE:
            self._fill(child(body, "pre"), run)
        elif style is Style.RULE:
            self._fill(child(body, "div"), run).append(child(body, "hr"))
        elif style is Style.ITEM:
            holder = child(body, "ol" if any(item.level for item in run) else "ul")
            for item in run:
                element = self._fill(child(holder, "li"), [item])
                element.attrib.update({"value": str(item.level)} if item.level else {})
        else:
            tag, attributes = _HOLDERS.get(style, ("", {}))
            holder = child(body, tag, **attributes) if tag else body
            for passage in run:
                element = self._fill(child(holder, "p"), [passage])
                element.attrib.update({"class": "gap"} if passage.gap else {})
                element.tail = "\n"

    def _fill(self, element: Element, passages: list[Passage]) -> Element:
        for anchor in (anchor for passage in passages for anchor in passage.anchors):
            child(element, "span", "", id=anchor)
        content: Content = joined(passage.content for passage in passages)
        fill(element, content, self._add)
        return element

    def _add(self, parent: Element, span: Span) -> None:
        if span.role is Role.IMAGE:
            child(parent, "img", src=span.target, alt="".join(map(str, span.content)))
            return
        if span.role is Role.NOTE:
            kind = {EPUB_TYPE: "noteref"}
            element = child(
                parent, "a", id=f"mark{span.target}", href=f"#note{span.target}", **kind
            )
            child(element, "sup", span.target)
        elif span.role is Role.LINK:
            home = self._homes[span.target[1:]] if span.target.startswith("#") else ""
            element = child(parent, "a", href=home + span.target)
        elif span.role is Role.ORIGINAL:
            source = self._book.pair.source.tag
            element = child(parent, "span", lang=source, **{"class": "original", XML_LANG: source})
        else:
            element = child(parent, _TAGS[span.role])
        fill(element, span.content, self._add)


def _page(book: Book, title: str) -> tuple[Element, Element]:
    target = book.pair.target
    root = etree.Element(
        f"{{{_XHTML}}}html",
        {XML_LANG: target.tag, "lang": target.tag, "dir": direction(target)},
        nsmap={None: _XHTML, "epub": "http://www.idpf.org/2007/ops"},
    )
    head = child(root, "head")
    child(head, "title", title or book.title)
    child(head, "link", rel="stylesheet", type="text/css", href="style.css")
    return root, child(root, "body", "\n")


def _navigation(book: Book, contents: dict[str, Section]) -> bytes:
    root, body = _page(book, book.title)
    entries = child(child(body, "nav", **{EPUB_TYPE: "toc"}), "ol")
    for name, section in contents.items():
        holder = entries
        if section.depth and len(entries):
            holder = entries[-1][1] if len(entries[-1]) > 1 else child(entries[-1], "ol")
        child(child(holder, "li"), "a", section.title, href=name)
    return serialise(root)


def _ncx(book: Book, contents: dict[str, Section], identifier: str) -> bytes:
    root = etree.fromstring('<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1"/>')
    child(child(root, "head"), "meta", name="dtb:uid", content=identifier)
    child(child(root, "docTitle"), "text", book.title)
    entries = child(root, "navMap")
    for number, (name, section) in enumerate(contents.items(), 1):
        holder = entries[-1] if section.depth and len(entries) else entries
        point = child(holder, "navPoint", id=f"entry{number}", playOrder=str(number))
        child(child(point, "navLabel"), "text", section.title)
        child(point, "content", src=name)
    return serialise(root)


def _package(book: Book, pages: Iterable[str], identifier: str) -> bytes:
    root = etree.fromstring(
        f'<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="{_DC}" version="3.0"'
        ' unique-identifier="id"/>'
    )
    metadata, manifest = child(root, "metadata"), child(root, "manifest")
    spine = child(root, "spine", toc="toc.ncx")
    spine.set("page-progression-direction", direction(book.pair.target))
    facts = [("identifier", identifier), ("title", book.title), ("language", book.pair.target.tag)]
    for name, text in facts + [("creator", author) for author in book.authors]:
        etree.SubElement(metadata, f"{{{_DC}}}{name}").text = text
    metadata[0].set("id", "id")
    child(metadata, "meta", _MODIFIED, property="dcterms:modified")
    if book.cover:
        child(metadata, "meta", name="cover", content=book.cover)
    types = {
        **dict.fromkeys([*pages, "nav.xhtml"], "application/xhtml+xml"),
        "toc.ncx": "application/x-dtbncx+xml",
        "style.css": "text/css",
        **{name: image.media_type for name, image in book.images.items()},
    }
    for name, media_type in types.items():
        item = child(manifest, "item", id=name, href=name, **{"media-type": media_type})
        if properties := {"nav.xhtml": "nav", book.cover: "cover-image"}.get(name):
            item.set("properties", properties)
    for name in pages:
        child(spine, "itemref", idref=name)
    return serialise(root)
