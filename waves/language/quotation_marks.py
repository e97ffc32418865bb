"""Gives all of a translation its language's quotation marks, whichever a model typed."""

import regex

from config.languages import Language
from waves.language.marks import MARK

_MARKUP = rf"(?:{MARK.pattern})*"
# Addresses, and the feet and inches of 6'2", stay as they are.
_QUOTE = regex.compile(
    r"""(?:(?:https?://|www\.)[^\s"]+|\d'\d+"?)(*SKIP)(*FAIL)|["'「」『』]""",
)
_BEFORE_OPENING = regex.compile(rf"""(?r)(?:^|[\s(\[—–])["'“‘「『]{{0,3}}{_MARKUP}""")
_AFTER_OPENING = regex.compile(rf"""{_MARKUP}["'“‘]?[\w….(\[*—]""")
# An apostrophe that begins a word, as in 'em, is no quotation to be closed.
_CLOSED = regex.compile(r"(?!(?:em|til|tis|cause|bout|\d0s)\b).{0,600}?\S['’](?!\w)")


def with_own_quotes(text: str, language: Language) -> str:
    """A straight mark opens after a space or a dash if words follow it, and otherwise closes."""
    if not language.quotes:
        return text
    double, single = language.quotes[:2], language.quotes[2:]
    nested = "「" in text
    corners = dict(zip("「」『』", double + (single if nested else double), strict=True))

    def curled(match: regex.Match[str]) -> str:
        mark, (start, end) = match[0], match.span()
        if mark in corners:
            return corners[mark]
        opens = _BEFORE_OPENING.match(text, 0, start) and _AFTER_OPENING.match(text, end)
        if mark == '"':
            return double[not opens]
        if text[start - 1 : start].isalpha() and text[end : end + 1].isalpha():
            return "’"
        return single[not (opens and _CLOSED.match(text, end))]

    return _QUOTE.sub(curled, text, concurrent=False)
