"""The little that is read from a book's style sheets, and changed in them."""

import regex

from waves.document.inline import Role

_RULE = regex.compile(r"(?P<selectors>[^{}]*+)(?:\{(?P<declarations>[^{}]*+)\}|[{}]|$)")
_VERTICAL = regex.compile(r"(?i)(writing-mode\s*+:\s*+)(?:vertical-(?:rl|lr)|tb(?:-rl|-lr)?)\b")
_FOR_ALPHABETS = [
    (_VERTICAL, r"\1horizontal-tb"),
    (regex.compile(r"(?i)(word-break\s*+:\s*+)break-all"), r"\1normal"),
    # Dots beside the characters are to Japanese what italics are to an alphabet.
    (
        regex.compile(r"(?:-epub-|-webkit-)?text-emphasis(?:-style)?\s*+:\s*+(?!none)[^;}]*"),
        "font-style: italic",
    ),
    # The @ asks for a font whose letters lie on their side.
    (regex.compile(r"""(?<=[:,]\s?["'])@"""), ""),
]
_SIDE = regex.compile(
    r"(?<=(?:margin|padding|border)-)(?:top|right|bottom|left)"
    r"|(?<=(?:^|[\s;]|max-|min-))(?:width|height)(?=\s*+:)"
)
_TURNED = {"top": "left", "right": "top", "bottom": "right", "left": "bottom"}
_TURNED |= {"width": "height", "height": "width"}
_FOUR_SIDES = regex.compile(r"((?<![\w-])(?:margin|padding)\s*+:\s*+)([^;!(/]++)(?![(/])")
_DIRECTION = regex.compile(r"(?i)((?<![\w-])direction\s*+:\s*+)(?:rtl|ltr)")


def role_of(declarations: str) -> Role | None:
    if regex.search(r"font-style\s*:\s*italic|text-emphasis", declarations):
        return Role.EMPHASIS
    bold = regex.search(r"font-weight\s*:\s*(?:bold|[6-9]00)", declarations)
    return Role.STRONG if bold else None


def emphatic_classes(css: str) -> dict[str, Role]:
    """Converters write emphasis as a span with a class of their own."""
    return {
        match[1]: role
        for selectors, declarations in _RULE.findall(css)
        if (role := role_of(declarations))
        for selector in _selectors(selectors)
        if (match := regex.fullmatch(r"(?:span)?\.([\w-]+)", selector))
    }


def _selectors(text: str) -> list[str]:
    return [each.strip() for each in text.rpartition("*/")[2].rpartition(";")[2].split(",")]


def horizontal(css: str) -> str:
    """A sheet that sets the whole page in columns has its margins turned with the text."""
    if any(
        _VERTICAL.search(declarations) and {"html", "body"}.intersection(_selectors(selectors))
        for selectors, declarations in _RULE.findall(css)
    ):
        css = _RULE.sub(_turned_rule, css)
    for pattern, replacement in _FOR_ALPHABETS:
        css = pattern.sub(replacement, css)
    return css


def _turned_rule(rule: regex.Match[str]) -> str:
    selectors, declarations = rule["selectors"], rule["declarations"]
    # Pictures and paper stand upright either way.
    if declarations is None or regex.search(r"(?i)im(?:g|age)|svg|cover|@page", selectors):
        return rule[0]
    declarations = _SIDE.sub(lambda side: _TURNED[side[0]], declarations)
    return f"{selectors}{{{_FOUR_SIDES.sub(_turned_sides, declarations)}}}"


def _turned_sides(match: regex.Match[str]) -> str:
    sizes = match[2].split()
    if not 1 < len(sizes) <= 4:
        return match[0]
    top, right, bottom, left = [*sizes, sizes[1]] if len(sizes) == 3 else (sizes * 2)[:4]
    return f"{match[1]}{right} {bottom} {left} {top}"


def directed(css: str, direction: str) -> str:
    return _DIRECTION.sub(rf"\1{direction}", css)
