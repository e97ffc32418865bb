"""The inside of a Word paragraph: runs, links and fields, read and written back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace

import regex
from lxml import etree

from config.languages import Pair
from waves.document.inline import Content, Role, Span, link, text_of, tidy
from waves.formats.common.xml import Element, local

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W, R = f"{{{WORD}}}", f"{{{RELATIONS}}}"
ORIGINAL_COLOUR = "767676"
# Word splits runs over these, and a reader sees no difference.
_UNSEEN = {"rFonts", "lang", "noProof", "kern", "spacing", "szCs", "bCs", "iCs", "w", "webHidden"}
_SEE_THROUGH = {"ins", "moveTo", "smartTag", "sdt", "sdtContent", "customXml", "dir", "bdo"}
_DROPPED = {"pPr", "proofErr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr"}
_CHARACTERS = {"noBreakHyphen": "-", "softHyphen": "", "lastRenderedPageBreak": "", "rPr": ""}
_FIELD_LINK = regex.compile(r'\s*(?|HYPERLINK\s+(\\l\s+)?"([^"]*)"|(REF)\s+(\w+))')
# The schema fixes the order of a run's properties.
_AFTER_COLOUR = {
    "spacing",
    "w",
    "kern",
    "position",
    "sz",
    "szCs",
    "highlight",
    "u",
    "effect",
    "bdr",
}
_AFTER_COLOUR |= {"shd", "fitText", "vertAlign", "rtl", "cs", "em", "lang", "eastAsianLayout"}


@dataclass(frozen=True)
class _Look:
    """A run's properties, equal to any others that look the same."""

    seen: tuple[object, ...] = ()
    properties: Element | None = field(default=None, compare=False)


@dataclass(frozen=True)
class _Field:
    opening: tuple[Element, ...]
    closing: Element


def value(element: Element | None, path: str) -> str | None:
    """The `w:val` of a descendant: empty if it has none, and None if there is no such."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", "")


def read_paragraph(paragraph: Element, relations: Mapping[str, str]) -> tuple[Content, _Look]:
    """Its content, and the look of its ordinary text, which needs no placeholder."""
    content = tuple(_children(paragraph, relations))
    amounts: Counter[_Look] = Counter()
    for part in content:
        if isinstance(part, Span) and isinstance(part.native, _Look) and part.role is Role.OTHER:
            amounts[part.native] += len(text_of(part.content))
    usual = max(amounts, key=amounts.__getitem__, default=_Look())
    return tidy(_unwrapped(content, usual)), usual


def _unwrapped(content: Content, usual: _Look) -> Iterator[str | Span]:
    for part in content:
        if isinstance(part, str) or part.opaque:
            yield part
        elif part.native == usual:
            yield from part.content
        elif part.role is Role.LINK and len(inner := tidy(part.content)) == 1:
            # A link's own colour and underline travel with it.
            [only] = inner
            look = only.native if isinstance(only, Span) and only.role is Role.OTHER else None
            if isinstance(only, Span) and isinstance(look, _Look):
                part = replace(part, content=only.content, native=(part.native, look))
            yield part
        else:
            yield part


def _flattened(parent: Element) -> Iterator[Element]:
    for element in parent:
        if local(element) in _SEE_THROUGH:
            yield from _flattened(element)
        elif local(element) not in _DROPPED:
            yield element


def _children(parent: Element, relations: Mapping[str, str]) -> Iterator[str | Span]:
    elements = list(_flattened(parent))
    ends = _field_ends(elements)
    index = 0
    while index < len(elements):
        end = ends.get(index, index)
        if end > index:
            yield from _field(elements[index : end + 1], relations)
        else:
            yield from _element(elements[index], relations)
        index = end + 1


def _field_mark(element: Element) -> str | None:
    mark = element.find(f"{W}fldChar")
    return None if mark is None else mark.get(f"{W}fldCharType")


def _field_ends(elements: list[Element]) -> dict[int, int]:
    ends, begun = {}, []
    for index, element in enumerate(elements):
        if (mark := _field_mark(element)) == "begin":
            begun.append(index)
        elif mark == "end" and begun:
            ends[begun.pop()] = index
    return ends


def _field(runs: list[Element], relations: Mapping[str, str]) -> Content:
    """A field is kept whole, so that no order of placeholders can break it."""
    marks = [_field_mark(run) for run in runs]
    result = marks.index("separate") + 1 if "separate" in marks else len(runs) - 1
    content = tuple(part for run in runs[result:-1] for part in _element(run, relations))
    code = "".join(text.text or "" for run in runs[:result] for text in run.iter(f"{W}instrText"))
    if (match := _FIELD_LINK.match(code)) and marks.count("begin") == 1:
        native = _Field(tuple(runs[:result]), runs[-1])
        return link(content, "#" * bool(match[1]) + match[2], native)
    if base := regex.search(r"\\o(?:\\a\w)?\(\\s\\up ?\d+\([^()]*\),([^()]*)\)", code):
        # Older versions of Word write ruby as an equation.
        return (base[1],)
    return (Span(Role.OTHER, (text_of(content),), opaque=True, native=runs),)


def _element(element: Element, relations: Mapping[str, str]) -> Content:
    name = local(element)
    if name == "r":
        return tuple(_run(element, relations))
    if name == "hyperlink":
        address = relations.get(element.get(f"{R}id", "")) or f"#{element.get(f'{W}anchor')}"
        return link(tuple(_children(element, relations)), address, _Link(tuple(element.items())))
    if name in ("fldSimple", "oMath", "oMathPara"):
        shown = "".join(text.text or "" for text in element.iter("{*}t"))
        return (Span(Role.OTHER, (shown,), opaque=True, native=[element]),)
    anchor = element.get(f"{W}name", "") if name == "bookmarkStart" else ""
    return (Span(Role.ANCHOR, opaque=True, anchor=anchor, native=[element]),)


@dataclass(frozen=True)
class _Link:
    attributes: tuple[tuple[str, str], ...]


def _run(run: Element, relations: Mapping[str, str]) -> Iterator[str | Span]:
    properties = run.find(f"{W}rPr")
    listed = [] if properties is None else [each for each in properties if local(each)]
    seen = tuple((each.tag, *each.items()) for each in listed if local(each) not in _UNSEEN)
    role, look = _role(properties), _Look(seen, properties)
    for element in run:
        name = local(element)
        if name == "ruby":
            for base in element.iterfind(f"{W}rubyBase"):
                yield from _children(base, relations)
        elif name == "t" or name in _CHARACTERS:
            if text := _CHARACTERS.get(name, element.text):
                yield Span(role, (text,), native=look)
        else:
            yield replace(_object(element, relations), native=_Object(element, properties))


@dataclass(frozen=True, eq=False)
class _Object:
    """What a run holds that is not text."""

    element: Element
    properties: Element | None


def _object(element: Element, relations: Mapping[str, str]) -> Span:
    name = local(element)
    if name in ("br", "cr") and element.get(f"{W}type", "textWrapping") == "textWrapping":
        return Span(Role.LINE_BREAK, opaque=True)
    if name in ("footnoteReference", "endnoteReference"):
        target = f"#{name.removesuffix('Reference')}:{element.get(f'{W}id')}"
        return Span(Role.LINK, target=target, opaque=True)
    if (picture := next(element.iter("{*}blip", "{*}imagedata"), None)) is not None:
        alt = next((about.get("descr", "") for about in element.iter("{*}docPr")), "")
        file = relations.get(picture.get(f"{R}embed") or picture.get(f"{R}id", ""), "")
        return Span(Role.IMAGE, (alt,), file, True)
    return Span(Role.OTHER, (" ",) if name == "tab" else (), opaque=True)


def _role(properties: Element | None) -> Role:
    def on(name: str) -> bool:
        return value(properties, name) not in (None, "0", "false", "none")

    style, raised = value(properties, "rStyle"), value(properties, "vertAlign")
    if raised in ("superscript", "subscript"):
        return Role.SUPERSCRIPT if raised == "superscript" else Role.SUBSCRIPT
    if on("i") or on("em") or style == "Emphasis":
        return Role.EMPHASIS
    if on("b") or style == "Strong":
        return Role.STRONG
    return Role.STRIKE if on("strike") else Role.OTHER


def write_runs(parent: Element, content: Content, look: _Look, pair: Pair) -> None:
    def write(parent: Element, content: Iterable[str | Span], look: _Look, original: bool) -> None:
        for part in content:
            if isinstance(part, str):
                add_text(_new_run(parent, look.properties, pair, original), part)
                continue
            native, inner = part.native if isinstance(part.native, tuple) else (part.native, look)
            if isinstance(native, _Look):
                write(parent, part.content, native, original)
            elif isinstance(native, _Link):
                holder = etree.SubElement(parent, f"{W}hyperlink", dict(native.attributes))
                write(holder, part.content, inner, original)
            elif isinstance(native, _Field):
                parent.extend(map(deepcopy, native.opening))
                write(parent, part.content, inner, original)
                parent.append(deepcopy(native.closing))
            elif isinstance(native, list):
                parent.extend(map(deepcopy, native))
            elif isinstance(native, _Object):
                run = _new_run(parent, native.properties, pair, original)
                run.append(deepcopy(native.element))
                for about in run.iterfind(".//{*}docPr[@descr]") if part.role is Role.IMAGE else ():
                    about.set("descr", text_of(part.content))
            elif part.role is Role.NOTE:
                etree.SubElement(raised(parent), f"{W}footnoteReference", {f"{W}id": part.target})
            elif part.role is Role.LINE_BREAK:
                etree.SubElement(etree.SubElement(parent, f"{W}r"), f"{W}br")
            else:
                write(parent, part.content, look, original or part.role is Role.ORIGINAL)

    write(parent, content, look, original=False)


def raised(parent: Element) -> Element:
    """A new run, for the mark of a note."""
    run = etree.SubElement(parent, f"{W}r")
    etree.SubElement(etree.SubElement(run, f"{W}rPr"), f"{W}vertAlign", {f"{W}val": "superscript"})
    return run


def add_text(run: Element, text: str) -> None:
    space = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
    etree.SubElement(run, f"{W}t", space).text = text


def _new_run(parent: Element, properties: Element | None, pair: Pair, original: bool) -> Element:
    run = etree.SubElement(parent, f"{W}r")
    run.append(own := etree.Element(f"{W}rPr") if properties is None else deepcopy(properties))
    if original:
        etree.strip_elements(own, f"{W}color")
        position = next((i for i, e in enumerate(own) if local(e) in _AFTER_COLOUR), len(own))
        own.insert(position, etree.Element(f"{W}color", {f"{W}val": ORIGINAL_COLOUR}))
    else:
        adapt_language(own, pair)
    if not len(own):
        run.remove(own)
    return run


def adapt_language(root: Element, pair: Pair) -> None:
    for language in root.iter(f"{W}lang", f"{W}themeFontLang"):
        language.set(f"{W}val" if pair.target.space else f"{W}eastAsia", pair.target.tag)
    for fonts in root.iter(f"{W}rFonts") if pair.target.space else ():
        # With this hint, Word sets Cyrillic letters and quotes as wide as Chinese ones.
        fonts.attrib.pop(f"{W}hint", "")
