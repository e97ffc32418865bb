"""XML as books have it, parsed with no entity ever expanded or fetched."""

from collections.abc import Callable, Iterator, Sequence
from html.entities import html5
from typing import TypeAlias

import regex
from lxml import etree

from config.errors import InputError
from waves.document.inline import Content, Span
from waves.formats.common.encodings import SAVE_AS_UTF8, decode, evident_encoding

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XLINK = "http://www.w3.org/1999/xlink"
DEEPEST = 100
_TOO_DEEP = etree.XPath(f"boolean({'/*' * (DEEPEST + 1)})")
_DECLARED = regex.compile(rb"""\s*<\?xml[^>]{0,100}encoding=["']([\w.-]{1,30})["']""")
# Files that name these use the larger sets that replaced them.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "big5": "cp950"}
_DECLARATION = regex.compile(r"^\s*(?:<\?xml\s[^>]*>)?")
_ENTITY = regex.compile(r"<!ENTITY\s+(\S+)\s+(\S)")
_AMPERSAND = regex.compile(
    r"(?s)<!\[CDATA\[(?:.*?\]\]>|.*)|&(?!#[0-9]+;|#x[0-9a-fA-F]+;|amp;|lt;|gt;)(?P<name>\w{1,32};)?"
)
# Control characters that converters let through, and XML does not allow.
_FORBIDDEN = regex.compile(
    r"(?i)[\v\f\ufffe\uffff]|&#(?:0*+(?:[1-8]|1[124-9]|2\d|3[01])?|x0*+(?:[1-8bcef]|1[\da-f])?);"
)
_VOID = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_SELF_CLOSED = regex.compile(rf"<(?!(?:{_VOID})\b)([\w:]++)([^<>]*+)(?<=/)>")


def parse(
    data: bytes,
    name: str,
    encoding: str | None = None,
    html: bool = False,
    remedy: str = SAVE_AS_UTF8,
) -> Element:
    """With `html`, a page that is not well-formed is read as a browser would read it."""
    # An editor that saves a file as UTF-8 leaves its declaration as it was.
    encoding = encoding or evident_encoding(data) or _declared_encoding(data)
    text = _DECLARATION.sub("", decode(data, name, encoding, remedy), count=1)
    for entity in _ENTITY.finditer(text):
        if f"{entity[1]};" not in html5 or entity[2] not in "\"'":
            raise InputError(f"{name} declares the XML entity {entity[1]!r}: none is expanded")
    text = _AMPERSAND.sub(_numeric, text, concurrent=False)
    text = _FORBIDDEN.sub(" ", text)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        try:
            root = etree.fromstring(text, parser)
        except etree.XMLSyntaxError as error:
            if not html or "depth" in error.msg:
                raise
            root = etree.fromstring(_mended(text), parser)
    except (etree.XMLSyntaxError, ValueError) as error:
        if "depth" not in str(error):
            reason = str(error).splitlines()[0].partition(" (<string>")[0]
            raise InputError(f"{name} is not well-formed XML: {reason}") from None
    else:
        if not _TOO_DEEP(root):
            return root
    raise InputError(f"{name} is over the limit of {DEEPEST} levels of nesting")


def _declared_encoding(data: bytes) -> str:
    declared = match[1].decode().lower() if (match := _DECLARED.match(data)) else "utf-8"
    # A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    return "utf-8" if declared.startswith("utf") else _SUPERSETS.get(declared, declared)


def _numeric(match: regex.Match[str]) -> str:
    if match[0].startswith("<"):
        return match[0]
    if characters := html5.get(match["name"] or ""):
        return "".join(f"&#{ord(character)};" for character in characters)
    return "&amp;" + match[0][1:]


def _mended(text: str) -> bytes:
    text = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", text)
    root = etree.fromstring(
        text or "<html/>", etree.HTMLParser(huge_tree=True, remove_comments=True)
    )
    root = etree.Element("html") if root is None else root
    root.set("xmlns", "http://www.w3.org/1999/xhtml")
    declared = {"xml", "xmlns", *regex.findall(r"xmlns:(\w+)=", text)}
    for element in root.iter(etree.Element):
        if not _is_name(str(element.tag), declared):
            element.tag = "span"
        for attribute in [key for key in element.attrib if not _is_name(key, declared)]:
            del element.attrib[attribute]
    return etree.tostring(root)


def _is_name(name: str, prefixes: set[str]) -> bool:
    match = regex.fullmatch(r"(?:(\w+):)?[a-zA-Z][\w-]*", name)
    return match is not None and (match[1] is None or match[1] in prefixes)


def serialise(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="utf-8", xml_declaration=True)


def local(node: Element) -> str:
    """The name without its namespace; empty for a comment."""
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def sibling_tag(element: Element, name: str) -> str:
    return str(element.tag).removesuffix(local(element)) + name


def all_text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def set_text(element: Element, text: str) -> None:
    if text != all_text(element):
        element[:], element.text = [], text


def mixed(element: Element) -> Iterator[str | Element]:
    """Its text and its children, in order."""
    yield element.text or ""
    for child in element:
        yield child
        yield child.tail or ""


def fill(parent: Element, content: Content, add: Callable[[Element, Span], None]) -> None:
    """Appends content to an element. Text is only ever set as text, so it cannot become markup."""
    for part in content:
        if isinstance(part, Span):
            add(parent, part)
        elif (last := next(reversed(parent), None)) is None:
            parent.text = (parent.text or "") + part
        else:
            last.tail = (last.tail or "") + part


def child(parent: Element, name: str, text: str | None = None, /, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    element = etree.SubElement(parent, sibling_tag(parent, name), attributes)
    element.text = text
    return element


def move(children: Sequence[Element], position: int) -> None:
    """Puts new last children in their place."""
    for offset, element in enumerate(children):
        parent = element.getparent()
        assert parent is not None
        parent.insert(position + offset, element)


def remove(element: Element) -> None:
    """Takes it out, and leaves the text that follows it."""
    parent, previous = element.getparent(), element.getprevious()
    assert parent is not None
    if previous is None:
        parent.text = (parent.text or "") + (element.tail or "")
    else:
        previous.tail = (previous.tail or "") + (element.tail or "")
    parent.remove(element)
