"""Opens an EPUB, and writes it again with only its text, language and direction changed.

The identifier stays, because obfuscated fonts are keyed to it. Narration and CFI page lists are not
rewritten, and still belong to the original. Text inside a picture, SVG included, is not read.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import regex

from waves.document.inline import spans, text_of, tidy
from waves.document.structure import Document, Entry, Passage, Style, Translation
from waves.formats.common.archive import Archive
from waves.formats.common.xml import (
    Element,
    all_text,
    local,
    mixed,
    parse,
    remove,
    serialise,
    set_text,
)
from waves.formats.epub.block_elements import EPUB_TYPE
from waves.formats.epub.css import emphatic_classes
from waves.formats.epub.footnotes import add_notes
from waves.formats.epub.hidden import hidden_elements, linked_ids
from waves.formats.epub.language_and_direction import (
    adapt_css,
    adapt_package,
    adapt_page,
    adapt_tags,
)
from waves.formats.epub.package import Package
from waves.formats.epub.repair import repair
from waves.formats.epub.xhtml import XhtmlPage, address
from waves.language.scripts import count_letters

_GUIDE_PARATEXT = {"cover", "title-page", "toc", "copyright-page", "colophon", "notes", "index"}
_READINGS = ("file-as", "alternate-script")
_TAG = regex.compile(r"</?[a-zA-Z][^<>]*>")


def read_epub(archive: Archive, as_written: bool) -> Document:
    """`as_written` mends nothing, and reads hidden text like any other."""
    warnings = [] if as_written else repair(archive)
    book = _Epub(archive, as_written)
    archive.verify()
    return replace(book.document(), warnings=warnings)


class _Epub:
    def __init__(self, archive: Archive, as_written: bool) -> None:
        self._archive = archive
        self._package = package = Package(archive)
        # Latin-1 takes any bytes and gives them back, and what is sought in CSS is ASCII.
        sheets = (name for name in package.having("text/css") if name in archive)
        self._sheets = {name: archive.text(name).decode("latin-1") for name in sheets}
        self._maps = {
            name: self._parse(name, html=kind == "nav")
            for kind in ("nav", "application/x-dtbncx+xml")
            for name in package.having(kind)
            if name in archive
        }
        classes = emphatic_classes(self._sheets.values())
        unlisted = [i.name for i in package.items.values() if i.is_page and i.name in archive]
        names = dict.fromkeys(package.spine + unlisted)
        roots = {name: self._parse(name) for name in names if name not in self._maps}
        linked = linked_ids([*roots.values(), *self._maps.values()])
        self._pages = []
        for name, root in roots.items():
            find = partial(archive.find, base=name)
            hidden = () if as_written else hidden_elements(root, partial(self._sheet, name), linked)
            self._pages.append(XhtmlPage(root, name, find, classes, hidden))

    def _sheet(self, page: str, url: str) -> str:
        return self._sheets.get(self._archive.find(url, page), "")

    def _parse(self, name: str, html: bool = True) -> Element:
        return parse(self._archive.text(name), f"{self._archive.file_name}: {name}", html=html)

    def document(self) -> Document:
        package = self._package
        guide = {
            self._archive.find(reference.get("href", ""), package.name)
            for reference in package.root.iter("{*}reference")
            if reference.get("type") in _GUIDE_PARATEXT
        }
        whole = sum(len(passage.words) for page in self._pages for passage in page.passages)
        document = Document([], cover=package.cover, image=self._archive.get, rewrite=self._rewrite)
        passages, files, spine = document.passages, [], set(package.spine)
        for page in self._pages:
            # A guide may call a file the contents when only its first lines are.
            listed = page.name in guide and 10 * sum(len(p.words) for p in page.passages) < whole
            for passage in page.passages:
                passage.paratext |= listed or page.name not in spine
            files.append(len(passages))
            passages += page.passages
        starts = {
            name: index
            for index, passage in enumerate(passages)
            for name in (*passage.anchors, *(span.anchor for span in spans(passage.content)))
        }
        tables = [dict(self._entries(name, starts)) for name in self._maps]
        self._listed = [(link, passages[e.start]) for each in tables for link, e in each.items()]
        document.contents = list(max(tables, key=len, default={}).values())
        listed_titles = {entry.title for entry in document.contents}
        labels = [_label(element) for element in self._labels()]
        document.labels = [label for label in labels if label not in listed_titles]
        document.title = next(map(all_text, package.described("title")), "")
        document.authors = list(filter(None, map(all_text, package.described("creator"))))
        document.files = files
        return document

    def _entries(self, name: str, starts: dict[str, int]) -> Iterator[tuple[Element, Entry]]:
        root = self._maps[name]
        links: list[tuple[Element, str, Element | None]] = [
            (point, content.get("src", ""), point.find("{*}navLabel/{*}text"))
            for point in root.iter("{*}navPoint")
            if (content := point.find("{*}content")) is not None
        ]
        for nav in root.iter("{*}nav"):
            if "toc" in nav.get(EPUB_TYPE, "toc").split():
                links += [(link, link.get("href", ""), link) for link in nav.iter("{*}a")]
        for element, url, label in links:
            target = address(url, name, partial(self._archive.find, base=name))
            start = starts.get(target, starts.get(target.partition("#")[0]))
            if start is not None and label is not None:
                depth = sum(1 for _ in element.iterancestors("{*}navPoint", "{*}li"))
                yield element, Entry(start, depth, _label(label))

    def _labels(self) -> Iterator[Element]:
        """The elements outside the pages whose whole text is translated."""
        yield from self._package.described("title", "creator", "description")
        for root in self._maps.values():
            yield from root.iter("{*}text")
            for body in root.iter("{*}body"):
                yield from _worded(body)

    def _unlist(self, left_out: set[Passage]) -> None:
        """Takes those chapters out of the contents. Their pages stay, for the links to them."""
        for element, passage in self._listed:
            item = next(element.iterancestors("{*}li"), element)
            if passage in left_out and not list(item.iterdescendants("{*}li", "{*}navPoint")):
                remove(item)
        unread = {p.name for p in self._pages if p.passages and left_out.issuperset(p.passages)}
        for reference in self._package.root.iter("{*}itemref"):
            if (
                page := self._package.items.get(reference.get("idref", ""))
            ) and page.name in unread:
                reference.set("linear", "no")

    def _rewrite(self, translation: Translation) -> bytes:
        pair, package = translation.pair, self._package
        changed = {"mimetype": b"application/epub+zip"}
        self._unlist(translation.left_out)
        for element in list(self._labels()):
            if (text := translation.label(_label(element))) != _label(element):
                set_text(element, text)
                _drop_readings(element, package.root)
        title = next(map(all_text, package.described("title")), "")
        notices = translation.notices
        for page in self._pages:
            worded = any(count_letters(passage.encoded.text) for passage in page.passages)
            if not page.rewrite(translation) and worded:
                continue
            add_notes(page.body, translation.notes, package.root.get("version", "") >= "3")
            adapt_tags(page.root, pair)
            adapt_page(page.root, pair)
            heading = next((p.key for p in page.passages if p.style is Style.HEADING), "")
            _retitle(page.root, translation, translation.labels.get(heading, title))
            if worded and notices:
                page.announce(notices)
                notices = []
            changed[page.name] = serialise(page.root)
        for name, root in (*self._maps.items(), (package.name, package.root)):
            adapt_tags(root, pair)
            if local(root) == "html":
                adapt_page(root, pair)
                _retitle(root, translation, title)
            elif root is package.root:
                adapt_package(root, pair)
            changed[name] = serialise(root)
        for name, css in self._sheets.items():
            changed[name] = adapt_css(css, pair).encode("latin-1")
        return self._archive.repacked(changed)


def _worded(element: Element) -> Iterator[Element]:
    """The links, headings and remarks of a navigation page, but not its page numbers."""
    if "page-list" in element.get(EPUB_TYPE, "") or local(element) in ("", "script", "style"):
        return
    own = any(isinstance(part, str) and part.strip() for part in mixed(element))
    if (own or local(element) == "a") and element.find(".//{*}a") is None:
        yield element
    else:
        for inner in element:
            yield from _worded(inner)


def _label(element: Element) -> str:
    texts = element.xpath(".//text()[not(ancestor::*[local-name()='rt' or local-name()='rp'])]")
    # A description often holds HTML as text.
    text = _TAG.sub(" ", "".join(texts)) if local(element) == "description" else "".join(texts)
    return " ".join(text_of(tidy((text,))).split())


def _drop_readings(element: Element, package: Element) -> None:
    """A library would go on sorting the book under the reading of its old title."""
    element.attrib.pop("{http://www.idpf.org/2007/opf}file-as", "")
    if element.getroottree().getroot() is not package:
        return
    element.attrib.pop("dir", "")
    for meta in list(package.iter("{*}meta")):
        refines = meta.get("refines") == f"#{element.get('id')}"
        if (refines and meta.get("property") in _READINGS and not meta.get("id")) or (
            local(element) == "title" and meta.get("name") == "calibre:title_sort"
        ):
            remove(meta)


def _retitle(root: Element, translation: Translation, otherwise: str) -> None:
    """Readers seldom show a page's title, so none is paid for."""
    for title in root.iterfind("{*}head/{*}title"):
        text = translation.label(all_text(title))
        set_text(title, text if text != all_text(title) else otherwise or text)
