"""Finds the text that a page does not show. Sites hide their watermarks among the paragraphs."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import cssselect2
import regex
import tinycss2

from waves.document.structure import Passage, Style
from waves.formats.common.xml import Element, all_text, local
from waves.formats.epub.block_elements import OPAQUE, model_for
from waves.language.scripts import has_words

_HIDING: dict[str, tuple[object, ...]] = {
    "display": ("none",),
    "opacity": (0,),
    "visibility": ("hidden", "collapse"),
    "font-size": (0,),
}
# An element inside can undo these.
_INHERITED = ("visibility", "font-size")
_NEVER_READ = (*OPAQUE, "rt", "rp", "rtc")
# In characters. More than this is story that a script was meant to reveal.
_LONGEST = 1000
# Such a selector looks through all the paragraphs for each of them, so its rule is not followed.
_COUNTING = regex.compile(r"~(?!=)|:nth-|-of-type|:has\(")
_BYTE_ORDER_MARK = "\xef\xbb\xbf"

# A property, whether its value hides, and whether it is !important.
_Setting = tuple[str, bool, bool]


def linked_ids(roots: Iterable[Element]) -> set[str]:
    urls = (url for root in roots for url in root.xpath("//@href | //@src"))
    return {unquote(url.partition("#")[2]) for url in urls if "#" in url} - {""}


def hidden_elements(
    root: Element, sheet: Callable[[str], str], linked: Collection[str]
) -> Collection[Element]:
    """`sheet` gives the style sheet at a URL, and `linked` the ids that links lead to.

    Hidden headings and notes are not among them: readers get there by the contents and by links.
    """
    sheets = tuple(
        "".join(each.itertext()) if local(each) == "style" else sheet(each.get("href", ""))
        for each in root.iter("{*}style", "{*}link")
        if _is_for_screens(each.get("media", "")) and "alternate" not in each.get("rel", "")
    )
    matcher, may_hide = _matcher(sheets)
    inline = (each for style in root.xpath("//@style") for each in _settings(str(style)))
    if not (may_hide or root.xpath("//@hidden") or any(hides for _, hides, _ in inline)):
        return []
    wrappers = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    styles = {each.etree_element: _cascade(each, matcher) for each in wrappers}
    found: dict[Element, None] = {}
    for element, style in styles.items():
        hiding = [name for name, hides in style.items() if hides]
        if not hiding or any(outer in found for outer in element.iterancestors()):
            continue
        inside = list(element.iter("{*}*"))
        undone = {name for e in inside for name in _INHERITED if styles[e].get(name) is False}
        needed = any(_is_needed(each, linked) for each in inside)
        text = all_text(element)
        read = local(element) not in _NEVER_READ and has_words(text)
        if set(hiding) - undone and read and not needed and len(text) <= _LONGEST:
            found[element] = None
    return found


def _is_needed(element: Element, linked: Collection[str]) -> bool:
    model = model_for(element, Passage(()))
    return (
        local(element) in ("head", "title", "body")
        or bool(model.note)
        or model.style is Style.HEADING
        or any(element.get(name) in linked for name in ("id", "name"))
    )


def _cascade(wrapper: Any, matcher: Any) -> dict[str, bool]:
    """For each property that is set on the element, whether it hides."""
    element = wrapper.etree_element
    settings = [("display", True, False)] * ("hidden" in element.attrib)
    settings += [s for _, _, pseudo, rule in matcher.match(wrapper) if not pseudo for s in rule]
    settings += _settings(element.get("style", ""))
    return {name: hides for name, hides, _ in sorted(settings, key=lambda setting: setting[2])}


@lru_cache(maxsize=32)
def _matcher(sheets: tuple[str, ...]) -> tuple[Any, bool]:
    matcher, may_hide = cssselect2.Matcher(), False
    for selectors, settings in (rule for css in sheets for rule in _rules(css)):
        may_hide |= any(hides for _, hides, _ in settings)
        for selector in selectors:
            matcher.add_selector(selector, settings)
    return matcher, may_hide


@lru_cache(maxsize=32)
def _rules(css: str) -> list[tuple[list[Any], list[_Setting]]]:
    try:
        outermost = tinycss2.parse_stylesheet(css.removeprefix(_BYTE_ORDER_MARK))
    except ValueError:
        return []
    nodes: list[Any] = []
    for node in outermost:
        is_media = node.type == "at-rule" and node.lower_at_keyword == "media" and node.content
        applies = is_media and _is_for_screens(tinycss2.serialize(node.prelude))
        nodes += tinycss2.parse_rule_list(node.content) if applies else [node]
    rules = []
    for node in nodes:
        if node.type != "qualified-rule" or _COUNTING.search(tinycss2.serialize(node.prelude)):
            continue
        if settings := _declared(node.content):
            try:
                rules.append((cssselect2.compile_selector_list(node.prelude), settings))
            except (cssselect2.SelectorError, RecursionError, SyntaxError):
                continue
    return rules


def _is_for_screens(media: str) -> bool:
    """For all of them, and not only for one device or width."""
    return media.strip().lower() in ("", "all", "screen")


@lru_cache(maxsize=256)
def _settings(style: str) -> list[_Setting]:
    try:
        return _declared(style)
    except ValueError:
        return []


def _declared(block: Any) -> list[_Setting]:
    return [
        (node.lower_name, _value(node) in _HIDING[node.lower_name], node.important)
        for node in tinycss2.parse_blocks_contents(block)
        if node.type == "declaration" and node.lower_name in _HIDING
    ]


def _value(declaration: Any) -> object:
    token = tinycss2.parse_one_component_value(declaration.value, skip_comments=True)
    return getattr(token, "lower_value", getattr(token, "value", None))
