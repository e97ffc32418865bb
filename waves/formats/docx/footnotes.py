"""The translator's notes in a Word document that is written again."""

import posixpath
from collections.abc import Mapping
from itertools import count

from lxml import etree

from waves.formats.common.archive import Archive
from waves.formats.common.xml import Element, child
from waves.formats.docx.paragraph import RELATIONS, WORD, W, add_text, raised

_TYPES = "[Content_Types].xml"
_FOOTNOTES = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
_NO_RELATIONS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
)


def add_notes(archive: Archive, roots: dict[str, Element], notes: Mapping[str, str]) -> None:
    """`roots` are the parts that will be written, the document first. It may gain some."""
    main = next(iter(roots))
    marks = [m for m in roots[main].iter(f"{W}footnoteReference") if m.get(f"{W}id") in notes]
    if not marks:
        return
    part = next((root for root in roots.values() if root.tag == f"{W}footnotes"), None)
    part = _new_part(archive, roots, main) if part is None else part
    taken = {note.get(f"{W}id") for note in part}
    free = (number for number in map(str, count(2)) if number not in taken)
    for mark, number in zip(marks, free, strict=False):
        paragraph = child(child(part, "footnote", **{f"{W}id": number}), "p")
        child(raised(paragraph), "footnoteRef")
        add_text(child(paragraph, "r"), f" {notes[mark.get(f'{W}id', '')]}")
        mark.set(f"{W}id", number)


def _new_part(archive: Archive, roots: dict[str, Element], main: str) -> Element:
    folder, file = posixpath.split(main)
    name = posixpath.join(folder, "footnotes.xml")
    listing = posixpath.join(folder, "_rels", f"{file}.rels")
    roots[listing] = archive.xml(listing) if listing in archive else etree.fromstring(_NO_RELATIONS)
    kind = f"{RELATIONS}/footnotes"
    child(roots[listing], "Relationship", Id="rIdNotes", Type=kind, Target="footnotes.xml")
    roots[_TYPES] = archive.xml(_TYPES)
    child(roots[_TYPES], "Override", PartName=f"/{name}", ContentType=_FOOTNOTES)
    roots[name] = etree.Element(f"{W}footnotes", nsmap={"w": WORD})
    return roots[name]
