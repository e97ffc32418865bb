"""The translator's notes on a page of an EPUB that is written again."""

from collections.abc import Mapping

from lxml import etree

from waves.formats.common.note_marks import STAR
from waves.formats.common.xml import Element, child, sibling_tag
from waves.formats.epub.block_elements import EPUB_TYPE


def add_mark(parent: Element, name: str) -> None:
    child(child(parent, "a", id=f"{name}-mark", href=f"#{name}"), "sup", STAR)


def add_notes(body: Element, notes: Mapping[str, str], typed: bool) -> None:
    """Those whose marks are on the page. EPUB 2 is not `typed`: it has only links for them."""
    for mark in list(body.iter("{*}a")) if notes else ():
        if (name := mark.get("id", "").removesuffix("-mark")) not in notes:
            continue
        tag = sibling_tag(body, "aside" if typed else "div")
        note = etree.SubElement(body, tag, {"id": name, "class": "footnote"})
        child(child(note, "p"), "a", STAR, href=f"#{name}-mark").tail = f" {notes[name]}"
        if typed:
            root = body.getroottree().getroot()
            prefixes = [prefix for prefix in (*root.nsmap, "epub") if prefix]
            etree.cleanup_namespaces(
                root, {"epub": str(etree.QName(EPUB_TYPE).namespace)}, prefixes
            )
            mark.set(EPUB_TYPE, "noteref")
            note.set(EPUB_TYPE, "footnote")
