"""Opens a Word document, and writes it again with only its text and language changed.

Tracked insertions are read as accepted. Comments are not translated, nor are fields other than
links and cross-references.
"""

import posixpath
from copy import deepcopy

import regex
from lxml import etree

from config.errors import InputError
from waves.document.structure import Document, Passage, Style, Translation, split_lines
from waves.formats.common.archive import Archive
from waves.formats.common.xml import Element, all_text, local, remove, serialise, set_text
from waves.formats.docx.direction import set_direction
from waves.formats.docx.footnotes import add_notes
from waves.formats.docx.paragraph import (
    W,
    adapt_language,
    add_text,
    read_paragraph,
    value,
    write_runs,
)

_STYLES = {
    "title": Style.HEADING,
    "subtitle": Style.HEADING,
    "quote": Style.QUOTE,
    "intense quote": Style.QUOTE,
    "block text": Style.QUOTE,
    "epigraph": Style.EPIGRAPH,
    "verse": Style.VERSE,
    "poem": Style.VERSE,
    "caption": Style.CAPTION,
    "list bullet": Style.ITEM,
    "list number": Style.ITEM,
}
_ASIDES = ("footnotes", "endnotes", "header", "footer")
_OTHER_PARTS = ("styles", "settings", "core-properties")
# How far a style is followed to those that it is based on.
_ANCESTORS = 8


def read_docx(archive: Archive) -> Document:
    book = _Docx(archive)
    archive.verify()
    return book.document


class _Docx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._passages: list[Passage] = []
        package = self._parts("")
        if not (mains := [name for kind, name in package if kind == "officeDocument"]):
            raise InputError(f"{archive.file_name} is damaged: it names no document")
        parts = self._parts(main := mains[0])
        names = [name for kind, name in parts + package if kind in (*_ASIDES, *_OTHER_PARTS)]
        self._roots = {name: archive.xml(name) for name in dict.fromkeys([main, *names])}
        self._main = self._roots[main]
        if self._main.tag != f"{W}document":
            raise InputError(
                f"{archive.file_name} is not an ordinary Word document: save it as one"
            )
        self._styles = {
            style.get(f"{W}styleId"): style
            for root in self._roots.values()
            for style in root.iterfind(f"{W}style")
        }
        for name in dict.fromkeys([main, *(name for kind, name in parts if kind in _ASIDES)]):
            self._read(name, paratext=name != main)
        self._titles = [e for root in self._roots.values() for e in root.iterfind("{*}title")]
        self.document = Document(
            self._passages,
            next(map(all_text, self._titles), ""),
            image=archive.get,
            rewrite=self._rewrite,
        )

    def _relations(self, name: str) -> list[tuple[Element, str]]:
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing not in self._archive:
            return []
        return [
            (each, target if each.get("TargetMode") else self._archive.find(target, name))
            for each in self._archive.xml(listing).iter("{*}Relationship")
            if (target := each.get("Target"))
        ]

    def _parts(self, name: str) -> list[tuple[str, str]]:
        found = ((each.get("Type", ""), part) for each, part in self._relations(name))
        return [(kind.rpartition("/")[2], part) for kind, part in found if part in self._archive]

    def _read(self, name: str, paratext: bool) -> None:
        relations = {each.get("Id", ""): target for each, target in self._relations(name)}
        # Word saves each text box twice, the second time for versions before 2010.
        for fallback in self._roots[name].findall(".//{*}Fallback"):
            if fallback.find(f".//{W}txbxContent") is not None:
                remove(fallback)
        stanza = object()
        for paragraph in self._roots[name].iter(f"{W}p"):
            content, look = read_paragraph(paragraph, relations)
            passage = Passage(content, paratext=paratext, place=(paragraph, look))
            self._set_style(passage, paragraph.find(f"{W}pPr"))
            stanza = stanza if passage.style is Style.VERSE and content else object()
            passage.group = (stanza,) if passage.style is Style.VERSE else ()
            for holder in paragraph.iterancestors(f"{W}tc", f"{W}footnote", f"{W}endnote"):
                if local(holder) == "tc":
                    table, row = (next(holder.iterancestors(W + t), None) for t in ("tbl", "tr"))
                    passage.style, passage.group = Style.CELL, (table, row, holder)
                else:
                    passage.note = (holder,)
                    passage.anchors = (f"{local(holder)}:{holder.get(f'{W}id')}",)
            if paratext and not passage.note:
                passage.style, passage.group = Style.RUNNING, ()
            elif next(paragraph.iterancestors(f"{W}txbxContent"), None) is not None:
                passage.style, passage.group = Style.CAPTION, ()
            self._passages += split_lines(passage)

    def _set_style(self, passage: Passage, properties: Element | None) -> None:
        """By the style's name, which is English in every language's Word, as its id is not."""
        outline = value(properties, "outlineLvl")
        style = self._styles.get(value(properties, "pStyle"))
        name = (value(style, "name") or "").lower()
        for _ in range(_ANCESTORS):
            outline = outline or value(style, "pPr/outlineLvl")
            style = None if style is None else self._styles.get(value(style, "basedOn") or "")
        if heading := regex.fullmatch(r"heading ([1-9])", name):
            passage.style, passage.level = Style.HEADING, int(heading[1])
        elif outline and regex.fullmatch("[0-8]", outline):
            passage.style, passage.level = Style.HEADING, int(outline) + 1
        elif name.startswith("toc ") or value(properties, "numPr/numId") not in (None, "0"):
            passage.style = Style.ITEM
        else:
            passage.style = _STYLES.get(name, Style.TEXT)

    def _rewrite(self, translation: Translation) -> bytes:
        pair = translation.pair
        for root in self._roots.values():
            adapt_language(root, pair)
        # Last first: a text box is copied with the paragraph that holds it.
        for passage, paragraphs in reversed(list(translation.by_place(self._passages))):
            paragraph, look = passage.place
            properties = paragraph.find(f"{W}pPr")
            paragraph[:] = [] if properties is None else [properties]
            for content in paragraphs[:-1]:
                paragraph.addprevious(twin := etree.Element(f"{W}p"))
                twin.extend(map(deepcopy, paragraph))
                etree.strip_elements(twin, f"{W}sectPr")
                write_runs(twin, content, look, pair)
            if paragraphs:
                write_runs(paragraph, paragraphs[-1], look, pair)
            elif paragraph.find(f".//{W}sectPr") is None and paragraph.getnext() is not None:
                paragraph.getparent().remove(paragraph)
        for title in self._titles:
            set_text(title, translation.label(all_text(title)))
        for root in self._roots.values():
            for language in root.iterfind("{http://purl.org/dc/elements/1.1/}language"):
                language.text = pair.target.tag
        for section in self._main.iter(f"{W}sectPr") if pair.target.space else ():
            etree.strip_elements(section, f"{W}textDirection")
        for body in self._main.iterfind(f"{W}body"):
            for notice in reversed(translation.notices):
                body.insert(0, paragraph := etree.Element(f"{W}p"))
                add_text(etree.SubElement(paragraph, f"{W}r"), notice)
        add_notes(self._archive, self._roots, translation.notes)
        for root in self._roots.values():
            set_direction(root, pair)
        return self._archive.repacked({name: serialise(root) for name, root in self._roots.items()})
