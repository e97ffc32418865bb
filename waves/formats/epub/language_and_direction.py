"""Makes a book's language tags and direction those of the translation."""

from config.languages import Language, Pair
from waves.formats.common.xml import XML_LANG, Element, child, local, remove
from waves.formats.epub.css import directed, horizontal
from waves.formats.epub.replace_text import ORIGINAL_STYLE

_LANG = (XML_LANG, "lang")


def direction(language: Language) -> str:
    return "rtl" if language.right_to_left else "ltr"


def _may_be_vertical(language: Language) -> bool:
    return not language.space


def _turns(pair: Pair) -> bool:
    return direction(pair.source) != direction(pair.target)


def adapt_css(css: str, pair: Pair) -> str:
    css = css if _may_be_vertical(pair.target) else horizontal(css)
    return directed(css, direction(pair.target)) if _turns(pair) else css


def adapt_tags(root: Element, pair: Pair) -> None:
    """Tags of a third language stay, since a quotation in one may stay too."""
    outermost = (root, *root.iterfind("{*}body"))
    stale = {pair.source.code, *(_code(e.get(key, "")) for e in outermost for key in _LANG)}
    for element in root.iter("{*}*"):
        translated = local(element) != "meta" and element.get("style") != ORIGINAL_STYLE
        for key in _LANG if translated else ():
            if key in element.attrib and _code(element.get(key, "")) in stale:
                element.set(key, pair.target.tag)


def _code(tag: str) -> str:
    return tag.lower().partition("-")[0]


def adapt_page(root: Element, pair: Pair) -> None:
    root.set(XML_LANG, pair.target.tag)
    if "vrtl" in root.get("class", "") and not _may_be_vertical(pair.target):
        # Japanese publishers' common style sheet has a class for each direction.
        root.set("class", root.get("class", "").replace("vrtl", "hltr"))
    if direction(pair.target) == "rtl":
        root.set("dir", "rtl")
    for element in root.iter("{*}*"):
        if style := element.get("style"):
            element.set("style", adapt_css(style, pair))
        if element.get("charset") and local(element) == "meta":
            element.set("charset", "utf-8")
        if element.get("http-equiv", "").lower() == "content-type":
            element.set("content", "text/html; charset=utf-8")
        if local(element) == "style" and element.text:
            element.text = adapt_css(element.text, pair)
        if _turns(pair) and element.get("dir") in ("ltr", "rtl"):
            element.set("dir", direction(pair.target))


def adapt_package(package: Element, pair: Pair) -> None:
    languages = list(package.iter("{*}language"))
    for element in languages:
        if element is languages[0]:
            element.text = pair.target.tag
        elif _code(element.text or "") in (pair.source.code, pair.target.code):
            remove(element)
    if not languages and (title := next(package.iter("{*}title"), None)) is not None:
        title.addnext(child(title, "language", pair.target.tag))
    if _may_be_vertical(pair.target) and not _turns(pair):
        return
    for spine in package.iter("{*}spine"):
        spine.attrib.pop("page-progression-direction", "")
        if direction(pair.target) == "rtl" and package.get("version", "").startswith("3"):
            spine.set("page-progression-direction", "rtl")
    for meta in package.iter("{*}meta"):
        if meta.get("name") == "primary-writing-mode":
            meta.set("content", f"horizontal-{direction(pair.target)[::2]}")
