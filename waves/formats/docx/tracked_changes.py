"""What an editor leaves in a Word document: tracked changes and comments."""

from collections.abc import Iterator

from lxml import etree

from waves.formats.common.archive import Archive
from waves.formats.common.xml import Element, remove, serialise
from waves.formats.docx.paragraph import W

_GONE = (f"{W}del", f"{W}moveFrom")


def accept_changes(archive: Archive) -> bytes:
    """The document with all that is marked as deleted or moved away taken out."""
    roots = dict(_parts(archive))
    for root in roots.values():
        for row in [row for row in root.iter(f"{W}tr") if _is_gone(row.find(f"{W}trPr"))]:
            remove(row)
        unended = [p for p in root.iter(f"{W}p") if _is_gone(p.find(f"{W}pPr/{W}rPr"))]
        etree.strip_elements(root, *_GONE, with_tail=False)
        for paragraph in unended:
            _run_on(paragraph)
    return archive.repacked({name: serialise(root) for name, root in roots.items()})


def comments(archive: Archive) -> Iterator[tuple[str, str]]:
    """Each with its author, and the text of the paragraph that it is on."""
    roots = [root for _, root in _parts(archive)]
    places = {
        mark.get(f"{W}id"): _text(next(mark.iterancestors(f"{W}p"), mark))
        for root in roots
        for mark in root.iter(f"{W}commentReference")
    }
    for comment in (each for root in roots for each in root.iter(f"{W}comment")):
        text = "\n".join(map(_text, comment.iter(f"{W}p")))
        author = comment.get(f"{W}author")
        yield f"{author}: {text}" if author else text, places.get(comment.get(f"{W}id"), "")


def _parts(archive: Archive) -> Iterator[tuple[str, Element]]:
    return ((name, archive.xml(name)) for name in archive if name.endswith(".xml"))


def _is_gone(properties: Element | None) -> bool:
    return properties is not None and any(each.tag in _GONE for each in properties)


def _run_on(paragraph: Element) -> None:
    """Its end is deleted, so what is left of it begins the next paragraph."""
    following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl"), None)
    if following is not None and following.tag == f"{W}p":
        start = int(following.find(f"{W}pPr") is not None)
        following[start:start] = [each for each in paragraph if each.tag != f"{W}pPr"]
        remove(paragraph)


def _text(paragraph: Element) -> str:
    pieces = paragraph.iter(f"{W}t", f"{W}br", f"{W}tab")
    return "".join(each.text or "" if each.tag == f"{W}t" else " " for each in pieces)
