"""Opens an FB2, and writes it again with only its text and language changed."""

import base64
import binascii
from copy import deepcopy
from dataclasses import replace

from lxml import etree

from config.errors import InputError
from waves.document.inline import Content, Role, Span, code, joined, link, text_of, tidy
from waves.document.structure import Document, Entry, Passage, Style, Translation
from waves.formats.common.encodings import GIVE_ENCODING
from waves.formats.common.xml import (
    XML_LANG,
    Element,
    all_text,
    child,
    fill,
    local,
    mixed,
    move,
    parse,
    remove,
    serialise,
    set_text,
)
from waves.formats.fb2.footnotes import add_mark, add_notes

ROLES = {
    "emphasis": Role.EMPHASIS,
    "strong": Role.STRONG,
    "strikethrough": Role.STRIKE,
    "sup": Role.SUPERSCRIPT,
    "sub": Role.SUBSCRIPT,
    "code": Role.CODE,
}
_PARAGRAPHS = {"p", "v", "subtitle", "text-author", "td", "th"}
_BLOCKS = {*_PARAGRAPHS, "section", "title"}
_NAMES = ("{*}first-name", "{*}middle-name", "{*}last-name", "{*}nickname")
_AFTER_LANG = {"src-lang", "translator", "sequence"}
_BODY_OPENING = {"image", "title", "epigraph"}


def read_fb2(data: bytes, file_name: str, encoding: str | None) -> Document:
    root = parse(data, file_name, encoding, remedy=GIVE_ENCODING)
    if local(root) != "FictionBook":
        raise InputError(f"{file_name} is XML, but not a FictionBook")
    return _Fb2(root).document


class _Fb2:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._anchors: list[str] = []
        self._passages: list[Passage] = []
        self._contents: list[Entry] = []
        self._sections: list[int] = []
        self._binaries = {binary.get("id"): binary for binary in root.iterfind("{*}binary")}
        found = root.find("{*}description/{*}title-info")
        self._about = about = etree.Element("title-info") if found is None else found
        for annotation in about.iterfind("{*}annotation"):
            self._walk(annotation, Passage((), Style.QUOTE, paratext=True), 0)
        noted = {_address(link)[1:] for link in root.iterfind(".//{*}a[@type='note']")}
        for index, body in enumerate(root.iterfind("{*}body")):
            notes = body.get("name") in ("notes", "comments", "footnotes") or any(
                section.get("id") in noted for section in body.iter("{*}section")
            )
            self._walk(body, Passage((), paratext=index > 0 and notes), 0)
        covers = about.iterfind("{*}coverpage/{*}image")
        self.document = Document(
            self._passages,
            all_text(about.find("{*}book-title")),
            list(filter(None, map(_name, about.iterfind("{*}author")))),
            contents=self._contents,
            files=self._sections,
            cover=next((_address(cover).lstrip("#") for cover in covers), ""),
            image=self._image,
            rewrite=self._rewrite,
        )

    def _image(self, name: str) -> bytes | None:
        try:
            return base64.b64decode(f"{self._binaries[name].text}==".encode())
        except (KeyError, binascii.Error):
            return None

    def _walk(self, element: Element, model: Passage, depth: int) -> None:
        name = local(element)
        if not name:
            return
        model = _model(element, model, depth)
        self._anchors += [anchor] if (anchor := element.get("id")) else []
        if name not in _PARAGRAPHS and any(local(inner) in _BLOCKS for inner in element):
            _wrap_loose_text(element)
        if name == "section" and not depth and not model.paratext and len(element):
            self._sections.append(len(self._passages))
        title = element.iterfind("{*}title/{*}p") if name == "section" else ()
        if words := " ".join(filter(None, map(_title_line, title))):
            self._contents.append(Entry(len(self._passages), depth, words))
        if name == "image":
            self._add(replace(model, content=_inline(element), place=element))
        elif name in _PARAGRAPHS or (element.text or "").strip():
            self._add(replace(model, content=tidy(_content(element)), place=element))
        elif name == "empty-line":
            self._add(replace(model))
        else:
            for inner in element:
                self._walk(inner, model, depth + (name == "section"))

    def _add(self, passage: Passage) -> None:
        passage.anchors, self._anchors = tuple(self._anchors), []
        self._passages.append(passage)

    def _rewrite(self, translation: Translation) -> bytes:
        pair, about = translation.pair, self._about
        for passage, paragraphs in translation.by_place(self._passages):
            _put(passage.place, paragraphs)
        for title in about.iterfind("{*}book-title"):
            set_text(title, translation.label(all_text(title)))
        for author in about.iterfind("{*}author"):
            if (name := translation.label(_name(author))) != _name(author):
                for part in list(author.iterchildren(*_NAMES)):
                    author.remove(part)
                move(name_parts(author, name), 0)
        for element in list(about.iterchildren("{*}lang", "{*}src-lang")):
            about.remove(element)
        position = next((i for i, e in enumerate(about) if local(e) in _AFTER_LANG), len(about))
        tags = [child(about, "lang", pair.target.tag), child(about, "src-lang", pair.source.tag)]
        move(tags, position)
        for element in self._root.iterfind(f".//*[@{XML_LANG}]"):
            element.set(XML_LANG, pair.target.tag)
        body = self._root.find("{*}body")
        if body is not None and translation.notices:
            position = next((i for i, e in enumerate(body) if local(e) not in _BODY_OPENING), 0)
            body.insert(position, section := child(body, "section"))
            for notice in translation.notices:
                child(section, "p", notice)
        add_notes(self._root, translation.notes)
        return serialise(self._root)


def _wrap_loose_text(element: Element) -> None:
    """Converters leave text between paragraphs, where the schema has no place for it."""
    for inner in list(element):
        if (inner.tail or "").strip():
            text, inner.tail = inner.tail, None
            inner.addnext(child(element, "p", text))
    if (element.text or "").strip():
        element.insert(0, child(element, "p", element.text))
        element.text = None


def name_parts(author: Element, name: str) -> list[Element]:
    first, _, last = name.rpartition(" ")
    if not first:
        return [child(author, "nickname", name)]
    return [child(author, "first-name", first), child(author, "last-name", last)]


def _name(author: Element) -> str:
    parts = [part for part in author.iterchildren(*_NAMES) if all_text(part)]
    return " ".join(
        all_text(part) for part in parts if local(part) != "nickname" or len(parts) == 1
    )


def _title_line(line: Element) -> str:
    return " ".join(text_of(tidy(_content(line))).split())


def _model(element: Element, outer: Passage, depth: int) -> Passage:
    name, parent = local(element), element.getparent()
    assert parent is not None
    if name == "section" and outer.paratext and element.get("id"):
        return replace(outer, note=(element,))
    if name == "title":
        level = depth if local(parent) == "section" else 0
        return replace(outer, style=Style.HEADING, level=level, group=(element,))
    if name == "subtitle" and any(map(str.isalnum, all_text(element))):
        return replace(outer, style=Style.HEADING)
    if name == "v":
        return replace(outer, style=Style.VERSE, group=(parent,))
    if name in ("td", "th"):
        return replace(outer, style=Style.CELL, group=(parent.getparent(), parent, element))
    if name == "epigraph":
        return replace(outer, style=Style.EPIGRAPH)
    if name in ("cite", "annotation", "poem") and outer.style is Style.TEXT:
        return replace(outer, style=Style.QUOTE)
    return outer


def _address(element: Element) -> str:
    return next((value for key, value in element.items() if key.endswith("href")), "")


def _content(element: Element) -> Content:
    parts = ((part,) if isinstance(part, str) else _inline(part) for part in mixed(element))
    return tuple(inner for part in parts for inner in part)


def _inline(element: Element) -> Content:
    name = local(element)
    if name == "image":
        target = _address(element).lstrip("#")
        return (Span(Role.IMAGE, (element.get("alt", ""),), target, True, native=element),)
    if not name:
        return (Span(Role.ANCHOR, opaque=True, native=element),)
    content, shell = _content(element), (element.tag, tuple(element.items()))
    if name == "a":
        return link(content, _address(element), shell)
    if name == "code":
        return (code(content, shell),)
    return (Span(ROLES.get(name, Role.OTHER), content, native=shell),)


def _add(parent: Element, span: Span) -> None:
    if isinstance(span.native, etree._Element):
        parent.append(copy := deepcopy(span.native))
        copy.tail = None
        if span.role is Role.IMAGE and copy.get("alt"):
            copy.set("alt", text_of(span.content))
    elif span.role is Role.NOTE:
        add_mark(parent, span.target)
    elif span.native:
        fill(etree.SubElement(parent, span.native[0], dict(span.native[1])), span.content, _add)
    else:
        fill(parent, span.content, _add)


def _put(element: Element, paragraphs: list[Content]) -> None:
    if local(element) == "image":
        element.set(
            "alt", "".join(text_of(p.content) for p in paragraphs[0] if isinstance(p, Span))
        )
        return
    if local(element) not in ("p", "v", "subtitle", "text-author"):
        paragraphs = [joined(paragraphs, " / ")]
    element[:], element.text = [], None
    fill(element, paragraphs[0] if paragraphs else (), _add)
    for content in reversed(paragraphs[1:]):
        twin = etree.Element(element.tag, {k: v for k, v in element.items() if k != "id"})
        element.addnext(twin)
        fill(twin, content, _add)
    if not paragraphs:
        _prune(element)


def _prune(element: Element) -> None:
    """With the title or section that it leaves empty, which the schema would not allow."""
    if not (len(element) or element.get("id")):
        parent = element.getparent()
        remove(element)
        if parent is not None and local(parent) != "body":
            _prune(parent)
