"""One XHTML page: its passages, and other text put in their places."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from urllib.parse import unquote

import regex

from waves.document.inline import (
    LINE_BREAK,
    Content,
    Role,
    Span,
    anchored,
    code,
    joined,
    link,
    tidy,
)
from waves.document.structure import Passage, Style, Translation, split_lines
from waves.formats.common.xml import (
    XLINK,
    Element,
    all_text,
    child,
    local,
    mixed,
    move,
    remove,
)
from waves.formats.epub.block_elements import OPAQUE, is_block, is_code, model_for
from waves.formats.epub.css import role_of
from waves.formats.epub.replace_text import Place, put, shell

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


class XhtmlPage:
    def __init__(
        self,
        root: Element,
        name: str,
        find: Callable[[str], str],
        classes: Mapping[str, Role],
        hidden: Collection[Element] = (),
    ) -> None:
        """`find` names the file that a URL means. `classes` are those that set emphasis."""
        self.root, self.name, self._find, self._classes = root, name, find, classes
        self.passages: list[Passage] = []
        self._anchors = [name]
        self._hidden = hidden
        self._unseen: list[str] = []
        self.body = next(root.iter("{*}body"), root)
        self._walk(self.body, Passage(()))
        if self._anchors or self._unseen:
            self._add(Passage((), paratext=bool(self.passages and self.passages[-1].paratext)))

    def _walk(self, element: Element, outer: Passage) -> None:
        model = model_for(element, outer)
        self._anchors += [anchor] if (anchor := self._anchor(element)) else []
        if local(element) == "hr":
            self._add(replace(model, style=Style.RULE, group=()))
        elif local(element) == "pre" and is_code(element):
            for line in "".join(element.itertext()).strip("\n").split("\n"):
                listing = (Span(Role.CODE, (line,), opaque=True),)
                self._add(replace(model, content=listing, style=Style.CODE))
        else:
            after: Element | None = None
            parts: list[str | Element] = []
            numbers = count(1)
            for part in mixed(element):
                if isinstance(part, str) or part in self._hidden or not is_block(part):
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
            emptied = local(parent) == "p" and any(part in self._hidden for part in parts)
            if alone and local(parent) in ("p", "td", "th") and not emptied:
                self._add(replace(model))
            return
        place = Place(parent, after, [p for p in parts if not isinstance(p, str)], alone)
        self._add(replace(model, content=tidy(content), place=place))

    def _add(self, passage: Passage) -> None:
        passage.anchors, self._anchors = tuple(self._anchors), []
        self.passages += split_lines(passage)
        self.passages[-1].hidden, self._unseen = tuple(self._unseen), []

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
        if element in self._hidden:
            if _is_initial(element):
                return (all_text(element),)
            self._unseen.append(all_text(element))
            return ()
        anchor = self._anchor(element)
        if name in ("rt", "rp", "rtc", "wbr"):
            return anchored(anchor)
        if name == "br":
            return (*anchored(anchor), Span(Role.LINE_BREAK, opaque=True, native=shell(element)))
        if name in ("img", "svg") and (source := _picture(element)):
            alt = (element.get("alt", ""),)
            return (
                Span(Role.IMAGE, alt, self._address(source).lstrip("#"), True, anchor, element),
            )
        if name in OPAQUE:
            shown = (all_text(element),) if name == "math" else ()
            return (Span(Role.OTHER, shown, "", True, anchor, element),)
        parts = list(mixed(element))
        if name == "ruby":
            parts = [part.strip() if isinstance(part, str) else part for part in parts]
        content = self._content(parts, preformatted)
        if name == "a" and "href" in element.attrib:
            [*_, span] = made = link(content, self._address(element.get("href", "")), None, anchor)
            assert isinstance(span, Span)
            return (*made[:-1], replace(span, native=shell(element, with_id=span.opaque)))
        if not any(content):
            role = Role.ANCHOR if anchor or name in _UNSEEN else Role.OTHER
            return (Span(role, opaque=True, anchor=anchor, native=element),)
        if name in ("code", "kbd", "samp", "tt"):
            return (*anchored(anchor), code(content, shell(element)))
        classes = element.get("class", "")
        styled = element.get("style") or element.get("color") or element.get("size")
        if name in _UNSEEN and not styled and _UNSEEN_CLASS.fullmatch(classes):
            return (*anchored(anchor), *content)
        roles = (_ROLES.get(name), *map(self._classes.get, classes.split()), role_of(styled or ""))
        role = next(filter(None, roles), Role.OTHER)
        return (*anchored(anchor), Span(role, content, native=shell(element)))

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
            put(passage.place, paragraphs, translation.pair)
        for element in self._hidden if changes else ():
            if element.getparent() is not None:
                remove(element)
        return bool(changes)

    def announce(self, notices: Sequence[str]) -> None:
        added = [child(self.body, "p", notice) for notice in notices]
        move(added, 0)
        added[-1].tail, self.body.text = self.body.text, None


def address(url: str, page: str, find: Callable[[str], str]) -> str:
    path, _, fragment = url.partition("#")
    return (find(path) if path else page) + (f"#{unquote(fragment)}" if fragment else "")


def _picture(element: Element) -> str | None:
    image = next(element.iter("{*}img", "{*}image"), element)
    return image.get("src") or image.get(f"{{{XLINK}}}href") or image.get("href")


def _is_initial(hidden: Element) -> bool:
    """The letter that a picture in front of it shows."""
    before, letter = hidden.getprevious(), all_text(hidden).lstrip("“‘\"'«")
    return len(letter) == 1 and letter.isupper() and before is not None and bool(_picture(before))
