"""What XHTML's block elements say about the text inside them."""

from dataclasses import replace
from itertools import islice

import regex

from waves.document.inline import (
    is_prose,
)
from waves.document.structure import Passage, Style
from waves.formats.common.xml import (
    Element,
    all_text,
    local,
)

EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
# In paragraphs or lines.
_FULLEST_CELL = 12
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_STYLES = {
    **dict.fromkeys(_HEADINGS, Style.HEADING),
    **dict.fromkeys(("li", "dt", "dd"), Style.ITEM),
    **dict.fromkeys(("caption", "figcaption", "summary", "legend"), Style.CAPTION),
    **dict.fromkeys(("blockquote", "aside"), Style.QUOTE),
    **dict.fromkeys(("td", "th"), Style.CELL),
    "pre": Style.VERSE,
}
_BLOCKS = {
    *_STYLES,
    *("address", "article", "body", "center", "details", "div", "dl", "fieldset", "figure"),
    *("footer", "form", "header", "hgroup", "hr", "main", "nav", "ol", "p", "section", "ul"),
    *("table", "tbody", "tfoot", "thead", "tr", "colgroup", "col"),
}
_ANY_BLOCK = [f"{{*}}{name}" for name in sorted(_BLOCKS)]
OPAQUE = {"svg", "math", "audio", "video", "object", "iframe", "script", "style", "map", "switch"}
_VERSE = regex.compile(r"(?i)(?<![a-z])(?:poem|poetry|verse|stanza|linegroup)(?![a-z])")
_NOTE = regex.compile(r"(?:^|[\s-])(?:foot|end|rear)note(?:-item)?(?:\s|$)")
# Publishers file these under front and back matter.
_STORY = regex.compile(r"(?:^|\s)(?:doc-)?(?:prologue|epilogue)(?:\s|$)")
_PARATEXT = regex.compile(
    r"(?:^|\s)(?:doc-)?(?:(?:front|back)matter|cover|(?:half)?titlepage|toc|copyright-page|imprint|colophon"
    r"|dedication|acknowledgments|endnotes|rearnotes|index|landmarks|pg-boilerplate)(?:\s|$)"
)


def model_for(element: Element, outer: Passage) -> Passage:
    """What the passages inside an element have in common."""
    name = local(element)
    if name in ("p", "div") and not element.attrib:
        return outer
    model = replace(outer)
    meaning = f"{element.get(EPUB_TYPE, '')} {element.get('role', '')}"
    classes = element.get("class", "")
    model.paratext |= bool(_PARATEXT.search(meaning)) or "pg-boilerplate" in classes
    model.paratext &= not _STORY.search(meaning)
    if _NOTE.search(f"{meaning} {classes}") and not (outer.note and name == "p"):
        model.note = (element,)
    style = _STYLES.get(name)
    parent = element.getparent()
    if outer.style is Style.CELL:
        return model
    if style is Style.CELL and _holds_a_page(element):
        style = None
    elif style is Style.CELL:
        model.group = (next(element.iterancestors("{*}table"), None), parent, element)
    elif style is Style.HEADING or name == "hgroup":
        style, model.level = Style.HEADING, _HEADINGS.get(name) or _rank(element)
        model.group = outer.group if outer.style is Style.HEADING else (element,)
    elif style is Style.VERSE or _VERSE.search(f"{meaning} {classes}"):
        style = Style.VERSE
        # A line has the class as often as its stanza does.
        is_line = not any(is_block(inner) for inner in element)
        model.group = (parent if is_line and name != "pre" else element,)
    elif "epigraph" in f"{meaning} {classes}":
        style = Style.EPIGRAPH
    elif outer.style in (Style.VERSE, Style.EPIGRAPH):
        style = None
    model.style = style or outer.style
    return model


def _rank(group: Element) -> int:
    return min((_HEADINGS.get(local(inner), 6) for inner in group), default=6)


def _holds_a_page(cell: Element) -> bool:
    """Old sites and converters lay whole chapters out in a table."""
    return (
        len(list(islice(cell.iter("{*}p", "{*}br", "{*}div"), _FULLEST_CELL + 1))) > _FULLEST_CELL
    )


def is_block(element: Element) -> bool:
    name = local(element)
    if name in _BLOCKS or name in OPAQUE or not len(element):
        return name in _BLOCKS
    return next(element.iter(*_ANY_BLOCK), None) is not None


def is_code(element: Element) -> bool:
    return element.find("{*}code") is not None and not is_prose(all_text(element))
