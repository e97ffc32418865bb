"""One XHTML page: its passages, and other text put in their places."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count, islice
from urllib.parse import unquote

import regex
from lxml import etree

from config.languages import Pair
from waves.formats.document import Passage, Style, Translation, split_lines
from waves.formats.inline import (
    LINE_BREAK,
    Content,
    Role,
    Span,
    anchored,
    code,
    is_prose,
    joined,
    link,
    text_of,
    tidy,
)
from waves.formats.xml import (
    XLINK,
    XML_LANG,
    Element,
    all_text,
    child,
    fill,
    local,
    mixed,
    move,
    remove,
)

EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
ORIGINAL_STYLE = "opacity: 0.65"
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
_OPAQUE = {"svg", "math", "audio", "video", "object", "iframe", "script", "style", "map", "switch"}
_ROLES = {
    **dict.fromkeys(("i", "em", "cite", "dfn"), Role.EMPHASIS),
    **dict.fromkeys(("b", "strong"), Role.STRONG),
    **dict.fromkeys(("s", "del", "strike"), Role.STRIKE),
    "sup": Role.SUPERSCRIPT,
    "sub": Role.SUBSCRIPT,
}
# These say something about the source's own words, and nothing about a translation's.
_UNSEEN = {"span", "a", "abbr", "acronym", "time", "ruby", "rb", "rbc", "nobr", "font"}
_UNSEEN_CLASS = regex.compile(r"(?:\s*(?:koboSpan|tcy|upright|sideways))*\s*")
_VERSE = regex.compile(r"(?i)(?<![a-z])(?:poem|poetry|verse|stanza|linegroup)(?![a-z])")
_NOTE = regex.compile(r"(?:^|[\s-])(?:foot|end|rear)note(?:-item)?(?:\s|$)")
_PARATEXT = regex.compile(
    r"(?:^|\s)(?:doc-)?(?:(?:front|back)matter|cover|(?:half)?titlepage|toc|copyright-page|imprint|colophon"
    r"|dedication|acknowledgments|endnotes|rearnotes|index|landmarks|pg-boilerplate)(?:\s|$)"
)


@dataclass(frozen=True)
class _Place:
    """Text and inline elements that stand together in `parent`, after the block `after`."""

    parent: Element
    after: Element | None
    nodes: list[Element]
    alone: bool


class Page:
    def __init__(
        self, root: Element, name: str, find: Callable[[str], str], classes: Mapping[str, Role]
    ) -> None:
        """`find` names the file that a URL means. `classes` are those that set emphasis."""
        self.root, self.name, self._find, self._classes = root, name, find, classes
        self.passages: list[Passage] = []
        self._anchors = [name]
        self.body = next(root.iter("{*}body"), root)
        self._walk(self.body, Passage(()))
        if self._anchors:
            self._add(Passage((), paratext=bool(self.passages and self.passages[-1].paratext)))

    def _walk(self, element: Element, outer: Passage) -> None:
        model = _model(element, outer)
        self._anchors += [anchor] if (anchor := self._anchor(element)) else []
        if local(element) == "hr":
            self._add(replace(model, style=Style.RULE, group=()))
        elif local(element) == "pre" and _is_code(element):
            for line in "".join(element.itertext()).strip("\n").split("\n"):
                listing = (Span(Role.CODE, (line,), opaque=True),)
                self._add(replace(model, content=listing, style=Style.CODE))
        else:
            after: Element | None = None
            parts: list[str | Element] = []
            numbers = count(1)
            for part in mixed(element):
                if isinstance(part, str) or not _is_block(part):
                    parts.append(part)
                    continue
                self._add_run(element, after, parts, model, alone=False)
                if local(part) == "li" and model.style is not Style.HEADING:
                    model = replace(model, level=next(numbers) if local(element) == "ol" else 0)
                self._walk(part, model)
                after, parts = part, []
            self._add_run(element, after, parts, model, alone=after is None)

    def _add_run(
        self,
        parent: Element,
        after: Element | None,
        parts: list[str | Element],
        model: Passage,
        alone: bool,
    ) -> None:
        content = self._content(parts, preformatted=local(parent) == "pre")
        if all(isinstance(part, str) and not part.strip() for part in content):
            if alone and local(parent) in ("p", "td", "th"):
                self._add(replace(model))
            return
        place = _Place(parent, after, [p for p in parts if not isinstance(p, str)], alone)
        self._add(replace(model, content=tidy(content), place=place))

    def _add(self, passage: Passage) -> None:
        passage.anchors, self._anchors = tuple(self._anchors), []
        self.passages += split_lines(passage)

    def _anchor(self, element: Element) -> str:
        name = element.get("id") or (element.get("name") if local(element) == "a" else None)
        return f"{self.name}#{name}" if name else ""

    def _content(self, parts: Sequence[str | Element], preformatted: bool) -> Content:
        content: list[str | Span] = []
        for part in parts:
            if not isinstance(part, str):
                content += self._inline(part, preformatted)
            elif preformatted:
                lines = ((line.replace("  ", "\xa0\xa0"),) for line in part.split("\n"))
                content += joined(lines, replace(LINE_BREAK, native="\n"))
            else:
                content.append(part)
        return tuple(content)

    def _inline(self, element: Element, preformatted: bool) -> Content:
        name = local(element)
        if not name:
            return (Span(Role.ANCHOR, opaque=True, native=element),)
        anchor = self._anchor(element)
        if name in ("rt", "rp", "rtc", "wbr"):
            return anchored(anchor)
        if name == "br":
            return (*anchored(anchor), Span(Role.LINE_BREAK, opaque=True, native=_shell(element)))
        if name in ("img", "svg") and (source := _picture(element)):
            alt = (element.get("alt", ""),)
            return (
                Span(Role.IMAGE, alt, self._address(source).lstrip("#"), True, anchor, element),
            )
        if name in _OPAQUE:
            shown = (all_text(element),) if name == "math" else ()
            return (Span(Role.OTHER, shown, "", True, anchor, element),)
        parts = list(mixed(element))
        if name == "ruby":
            parts = [part.strip() if isinstance(part, str) else part for part in parts]
        content = self._content(parts, preformatted)
        if name == "a" and "href" in element.attrib:
            [*_, span] = made = link(content, self._address(element.get("href", "")), None, anchor)
            assert isinstance(span, Span)
            return (*made[:-1], replace(span, native=_shell(element, with_id=span.opaque)))
        if not any(content):
            role = Role.ANCHOR if anchor or name in _UNSEEN else Role.OTHER
            return (Span(role, opaque=True, anchor=anchor, native=element),)
        if name in ("code", "kbd", "samp", "tt"):
            return (*anchored(anchor), code(content, _shell(element)))
        classes = element.get("class", "")
        styled = element.get("style") or element.get("color") or element.get("size")
        if name in _UNSEEN and not styled and _UNSEEN_CLASS.fullmatch(classes):
            return (*anchored(anchor), *content)
        roles = (_ROLES.get(name), *map(self._classes.get, classes.split()), css_role(styled or ""))
        role = next(filter(None, roles), Role.OTHER)
        return (*anchored(anchor), Span(role, content, native=_shell(element)))

    def _address(self, url: str) -> str:
        """Places in the book are named by their file and their id."""
        if regex.match(r"[a-zA-Z][\w+.-]*:", url := url.strip()):
            return url
        return "#" + address(url, self.name, self._find)

    def rewrite(self, translation: Translation) -> bool:
        """Returns whether anything changed."""
        changes = list(translation.by_place(self.passages))
        # Last first, because the text after a block is kept on the block.
        for passage, paragraphs in reversed(changes):
            _put(passage.place, paragraphs, translation.pair)
        return bool(changes)

    def announce(self, notices: Sequence[str]) -> None:
        added = [child(self.body, "p", notice) for notice in notices]
        move(added, 0)
        added[-1].tail, self.body.text = self.body.text, None


def address(url: str, page: str, find: Callable[[str], str]) -> str:
    path, _, fragment = url.partition("#")
    return (find(path) if path else page) + (f"#{unquote(fragment)}" if fragment else "")


def css_role(declarations: str) -> Role | None:
    if regex.search(r"font-style\s*:\s*italic|text-emphasis", declarations):
        return Role.EMPHASIS
    return (
        Role.STRONG if regex.search(r"font-weight\s*:\s*(?:bold|[6-9]00)", declarations) else None
    )


def _model(element: Element, outer: Passage) -> Passage:
    """What the passages inside an element have in common."""
    name = local(element)
    if name in ("p", "div") and not element.attrib:
        return outer
    model = replace(outer)
    meaning = f"{element.get(EPUB_TYPE, '')} {element.get('role', '')}"
    classes = element.get("class", "")
    model.paratext |= bool(_PARATEXT.search(meaning)) or "pg-boilerplate" in classes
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
        is_line = not any(_is_block(inner) for inner in element)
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


def _is_block(element: Element) -> bool:
    name = local(element)
    if name in _BLOCKS or name in _OPAQUE or not len(element):
        return name in _BLOCKS
    return next(element.iter(*_ANY_BLOCK), None) is not None


def _is_code(element: Element) -> bool:
    return element.find("{*}code") is not None and not is_prose(all_text(element))


def _picture(element: Element) -> str | None:
    image = next(element.iter("{*}img", "{*}image"), element)
    return image.get("src") or image.get(f"{{{XLINK}}}href") or image.get("href")


def _shell(element: Element, with_id: bool = False) -> tuple[object, tuple[tuple[str, str], ...]]:
    """Enough to make another like it. An id may be written only once."""
    kept = (item for item in element.items() if with_id or item[0] not in ("id", "name"))
    return element.tag, tuple(kept)


def _put(place: _Place, paragraphs: list[Content], pair: Pair) -> None:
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
        twin = etree.Element(parent.tag, dict(_shell(parent)[1]))
        fill(twin, content, add)
        last.tail = "\n"
        last.addnext(twin)
        last, twin.tail = twin, tail
    if not paragraphs and not parent.get("id"):
        remove(parent)
