"""Puts other text in the place of a paragraph on an XHTML page."""

from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from config.languages import Pair
from waves.document.inline import (
    Content,
    Role,
    Span,
    joined,
    text_of,
)
from waves.formats.common.xml import (
    XML_LANG,
    Element,
    child,
    fill,
    local,
    remove,
)
from waves.formats.epub.footnotes import add_mark

ORIGINAL_STYLE = "opacity: 0.65"


@dataclass(frozen=True)
class Place:
    """Text and inline elements that stand together in `parent`, after the block `after`."""

    parent: Element
    after: Element | None
    nodes: list[Element]
    alone: bool


def shell(element: Element, with_id: bool = False) -> tuple[object, tuple[tuple[str, str], ...]]:
    """Enough to make another like it. An id may be written only once."""
    kept = (item for item in element.items() if with_id or item[0] not in ("id", "name"))
    return element.tag, tuple(kept)


def put(place: Place, paragraphs: list[Content], pair: Pair) -> None:
    def add(parent: Element, span: Span) -> None:
        inner = parent
        if isinstance(span.native, etree._Element):
            parent.append(copy := deepcopy(span.native))
            copy.tail = None
            if span.role is Role.IMAGE and copy.get("alt"):
                copy.set("alt", text_of(span.content))
            return
        if isinstance(span.native, tuple):
            inner = etree.SubElement(parent, span.native[0], dict(span.native[1]))
        elif span.role is Role.LINE_BREAK:
            fill(parent, ("\n",), add) if span.native else child(parent, "br")
        elif span.role is Role.NOTE:
            add_mark(parent, span.target)
        elif span.role is Role.ANCHOR:
            child(parent, "span", "", id=span.anchor.rpartition("#")[2])
        elif span.role is Role.ORIGINAL:
            inner = child(parent, "span", style=ORIGINAL_STYLE, **{XML_LANG: pair.source.tag})
        fill(inner, span.content, add)

    parent = place.parent
    if not (place.alone and local(parent) in ("p", "div")):
        paragraphs = [joined(paragraphs)]
    for node in place.nodes:
        parent.remove(node)
    holder = etree.Element(parent.tag)
    fill(holder, paragraphs[0] if paragraphs else (), add)
    if place.after is None:
        parent.text = holder.text
        parent[:0] = list(holder)
    else:
        place.after.tail = holder.text
        last = place.after
        for node in list(holder):
            last.addnext(node)
            last = node
    last, tail = parent, parent.tail
    for content in paragraphs[1:]:
        twin = etree.Element(parent.tag, dict(shell(parent)[1]))
        fill(twin, content, add)
        last.tail = "\n"
        last.addnext(twin)
        last, twin.tail = twin, tail
    if not paragraphs and not parent.get("id"):
        remove(parent)
