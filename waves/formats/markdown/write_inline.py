"""Writes the inside of a paragraph as Markdown, in which text must not turn into markup."""

import html

import regex

from waves.document.inline import HTML_TAGS, Content, Role, Span, text_of

_SPECIAL = regex.compile(
    r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<!#)#(?=#*+\s*+$)|!$"
)
_OPENS_BLOCK = regex.compile(
    r"(?m)^( *+\d{1,9}(?=[.)](?:\s|$))| *+(?=[#>]|[-+](?:\s|$)|[-=:]+ *$))"
)
_MARKS = {Role.EMPHASIS: "*", Role.STRONG: "**", Role.STRIKE: "~~"}


def paragraph(content: Content, line_break: str = "\\\n") -> str:
    return _OPENS_BLOCK.sub(r"\1\\", _inline(content, line_break).strip(" \t"), concurrent=False)


def in_html(content: Content) -> str:
    return "".join(
        html.escape(part, quote=False)
        if isinstance(part, str)
        else part.native or ("<br>" if part.role is Role.LINE_BREAK else in_html(part.content))
        for part in content
    )


def _inline(content: Content, line_break: str) -> str:
    pieces = [""]
    for index, part in enumerate(content):
        if isinstance(part, str):
            # After a note's mark, these would make a link or a definition of it.
            pieces += ["\\"] * (pieces[-1].endswith("]") and part.startswith(("(", ":")))
            pieces.append(_SPECIAL.sub(r"\\\g<0>", part.replace("\n", " "), concurrent=False))
        else:
            after = content[index + 1] if index + 1 < len(content) else " "
            pieces.append(_span(part, pieces[-1][-1:], after, line_break))
    return "".join(pieces)


def _span(span: Span, before: str, after: str | Span, line_break: str) -> str:
    if span.role is Role.LINE_BREAK:
        return span.native or line_break
    if span.role is Role.NOTE:
        return f"[^{span.target}]"
    if span.role is Role.CODE:
        text = text_of(span.content)
        fence = "`" * (1 + max(map(len, regex.findall("`+", text)), default=0))
        return f"{fence} {text} {fence}" if "`" in text else fence + text + fence
    if span.opaque and isinstance(span.native, str):
        return span.native
    inner = _inline(span.content, line_break)
    if span.role in (Role.LINK, Role.IMAGE):
        [destination] = span.native or [f"({span.target})"]
        return f"{'!' * (span.role is Role.IMAGE)}[{inner}]{destination}"
    if span.role not in HTML_TAGS or not (words := inner.strip()):
        return inner
    # Stars count as emphasis only where they hug a word, or stand clear of one.
    following = after[:1] if isinstance(after, str) else "*"
    if span.role in _MARKS and _flanks(before, words[0]) and _flanks(following, words[-1]):
        opening = closing = span.native or _MARKS[span.role]
        if before.isalnum() or following.isalnum():
            opening = closing = _MARKS[span.role]
    else:
        opening, closing = f"<{HTML_TAGS[span.role]}>", f"</{HTML_TAGS[span.role]}>"
    return inner.replace(words, opening + words + closing, 1)


def _flanks(outside: str, inside: str) -> bool:
    return outside not in ("*", "_", "~") and (inside.isalnum() or not outside.isalnum())
