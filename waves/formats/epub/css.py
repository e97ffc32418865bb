"""The little that is read from a book's style sheets, and changed in them.

Each function takes a sheet or the value of a `style` attribute. Changes are spliced in where the
parser found the declaration: written out again, a sheet would lose whatever the parser rejects.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2

from waves.document.inline import Role

_VENDOR = re.compile(r"^-[a-z]+-")
_LINE_END = re.compile(r"\r\n|[\r\n\f]")
_BOLD = {"bold", "bolder", "600", "700", "800", "900"}
_VERTICAL = {"vertical-rl", "vertical-lr", "tb", "tb-rl", "tb-lr"}
# Pictures and paper stand upright either way.
_UPRIGHT = re.compile(r"(?i)im(?:g|age)|svg|cover|@page")
_SIDED = re.compile(r"((?:margin|padding|border)-|max-|min-|(?=width|height))([a-z]+)(.*)")
_TURNED = {"top": "left", "right": "top", "bottom": "right", "left": "bottom"}
_TURNED_SIZE = {"width": "height", "height": "width"}


class _Declaration(NamedTuple):
    selectors: list[str]
    # In lower case, without a vendor's prefix.
    name: str
    # The tokens of its value, without spaces and comments.
    values: list[Any]
    node: Any

    @property
    def keyword(self) -> str:
        return _text(self.values[0]).lower()


class _Change(NamedTuple):
    node: Any
    # A pattern for the text to replace, from where the node begins.
    old: str
    new: str


@lru_cache(maxsize=256)
def role_of(style: str) -> Role | None:
    return _role(_declarations(style))


def emphatic_classes(sheets: Iterable[str]) -> dict[str, Role]:
    """Converters write emphasis as a span with a class of their own."""
    found = [each for css in sheets for each in _declarations(css)]
    rules = (list(rule) for _, rule in groupby(found, lambda each: id(each.selectors)))
    return {
        match[1]: role
        for rule in rules
        if (role := _role(rule))
        for selector in rule[0].selectors
        if (match := re.fullmatch(r"(?:span)?\.([\w-]+)", selector))
    }


def _role(rule: list[_Declaration]) -> Role | None:
    if any(
        each.name.startswith("text-emphasis")
        or (each.name, each.keyword) == ("font-style", "italic")
        for each in rule
    ):
        return Role.EMPHASIS
    bold = any(each.name.endswith("font-weight") and each.keyword in _BOLD for each in rule)
    return Role.STRONG if bold else None


@lru_cache(maxsize=256)
def horizontal(css: str) -> str:
    """A sheet that sets the whole page in columns has its margins turned with the text."""
    found = _declarations(css)
    changes = [change for each in found for change in _for_alphabets(each)]
    if any(_is_vertical(each) and {"html", "body"}.intersection(each.selectors) for each in found):
        turning = (each for each in found if not any(map(_UPRIGHT.search, each.selectors)))
        changes += [change for each in turning for change in _turned(each)]
    return _changed(css, changes)


def directed(css: str, direction: str) -> str:
    found = (each for each in _declarations(css) if each.name == "direction")
    return _changed(css, [_Change(each.values[0], "rtl|ltr", direction) for each in found])


def _is_vertical(declaration: _Declaration) -> bool:
    return declaration.name == "writing-mode" and declaration.keyword in _VERTICAL


def _for_alphabets(declaration: _Declaration) -> Iterator[_Change]:
    _, name, values, node = declaration
    if _is_vertical(declaration):
        yield _Change(values[0], declaration.keyword, "horizontal-tb")
    elif name == "word-break":
        yield _Change(values[0], "break-all", "normal")
    elif name in ("text-emphasis", "text-emphasis-style") and declaration.keyword != "none":
        # Dots beside the characters are to Japanese what italics are to an alphabet.
        yield _Change(node, "[^;}]*", "font-style: italic")
    elif name in ("font", "font-family"):
        # The @ asks for a font whose letters lie on their side.
        yield from (_Change(value, f"{quote}@", quote) for value in values for quote in "\"'")


def _turned(declaration: _Declaration) -> Iterator[_Change]:
    _, name, values, node = declaration
    if name in ("margin", "padding"):
        plain = all(each.type in ("dimension", "number", "percentage", "ident") for each in values)
        if plain and 1 < len(values) <= 4:
            sizes = list(map(_text, values))
            top, right, bottom, left = [*sizes, sizes[1]] if len(sizes) == 3 else (sizes * 2)[:4]
            written = r"(?s:\s|/\*.*?\*/)*".join(map(re.escape, sizes))
            yield _Change(values[0], written, f"{right} {bottom} {left} {top}")
    elif match := _SIDED.fullmatch(name):
        before, side, after = match.groups()
        if turned := (_TURNED_SIZE if before in ("", "max-", "min-") else _TURNED).get(side):
            yield _Change(node, re.escape(name), before + turned + after)


def _declarations(css: str) -> list[_Declaration]:
    """Those of one rule share their list of selectors."""
    parse = tinycss2.parse_stylesheet if "{" in css else tinycss2.parse_blocks_contents
    try:
        outermost = parse(css)
    except ValueError:
        # A number has more digits than Python converts. The sheet stays as it is.
        return []
    found = []
    # A stack, since a sheet may nest deeper than Python recurses.
    waiting: list[tuple[list[str], Iterator[Any]]] = [([], iter(outermost))]
    while waiting:
        selectors, nodes = waiting[-1]
        if (node := next(nodes, None)) is None:
            waiting.pop()
        elif node.type == "declaration":
            if values := [each for each in node.value if _text(each).strip()]:
                name = _VENDOR.sub("", node.lower_name)
                found.append(_Declaration(selectors, name, values, node))
        elif node.type == "qualified-rule":
            # After a byte-order mark, @charset is taken for the start of the first selector.
            names = "".join(map(_text, node.prelude)).rpartition(";")[2].split(",")
            inside = tinycss2.parse_blocks_contents(node.content)
            waiting.append(([name.strip() for name in names], iter(inside)))
        elif node.type == "at-rule" and node.content:
            inside = tinycss2.parse_blocks_contents(node.content)
            waiting.append(([f"@{node.lower_at_keyword}"], iter(inside)))
    return found


def _text(token: Any) -> str:
    """Nothing here looks inside brackets."""
    if token.type == "function" or token.type.endswith("block"):
        return "()"
    return "" if token.type == "comment" else str(token.serialize())


def _changed(css: str, changes: list[_Change]) -> str:
    line_starts = [0, *(end.end() for end in _LINE_END.finditer(css))]
    starts = (line_starts[c.node.source_line - 1] + c.node.source_column - 1 for c in changes)
    pieces, done = [], 0
    for start, change in sorted(zip(starts, changes, strict=True), key=lambda pair: pair[0]):
        if start >= done and (match := re.compile(change.old, re.IGNORECASE).match(css, start)):
            pieces += [css[done:start], change.new]
            done = match.end()
    return "".join([*pieces, css[done:]])
