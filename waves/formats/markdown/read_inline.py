"""Reads the inside of a Markdown paragraph from the parser's tokens."""

from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import unquote

import regex
from markdown_it.token import Token

from waves.document.inline import (
    Content,
    Role,
    Span,
    code,
    link,
    text_of,
)
from waves.language.sentences import ends_with_stop

_ROLES = {"em": Role.EMPHASIS, "strong": Role.STRONG, "s": Role.STRIKE}


def content_of(tokens: Sequence[Token]) -> Content:
    soft = " \n" if _is_wrapped(tokens) else Span(Role.LINE_BREAK, opaque=True, native="\n")
    opened: list[Token] = []
    levels: list[list[str | Span]] = [[]]
    for token in tokens:
        if token.nesting > 0:
            opened.append(token)
            levels.append([])
        elif token.nesting < 0:
            content = tuple(levels.pop())
            levels[-1] += _pair(opened.pop(), content)
        else:
            levels[-1].append(soft if token.type == "softbreak" else _single(token))
    return tuple(levels[0])


def _is_wrapped(tokens: Sequence[Token]) -> bool:
    """Not if its lines are paragraphs that have no blank lines between them."""
    ends = [one.content for one, two in pairwise(tokens) if two.type == "softbreak"]
    return 4 * sum(map(ends_with_stop, ends)) < 3 * len(ends)


def _destination(token: Token, address: str) -> tuple[str]:
    if label := token.meta.get("label"):
        return (f"[{label}]",)
    title = regex.sub(r'["\\]', r"\\\g<0>", str(token.attrs.get("title", "")))
    address = regex.sub(r"[()]", r"\\\g<0>", unquote(address) if _readable(address) else address)
    return (f'({address} "{title}")' if title else f"({address})",)


def _readable(address: str) -> bool:
    """Whether all that is escaped in it is letters, as the parser escapes them."""
    return not regex.search("%[0-7]", address) and "\ufffd" not in unquote(address)


def _pair(token: Token, content: Content) -> Content:
    if token.type != "link_open":
        return (Span(_ROLES[token.tag], content, native=token.markup),)
    address = str(token.attrs["href"])
    if token.markup == "autolink":
        return (Span(Role.LINK, content, address, True, native=f"<{text_of(content)}>"),)
    target = unquote(address) if address.startswith("#") else address
    return link(content, target, _destination(token, address))


def _single(token: Token) -> str | Span:
    if token.type == "hardbreak":
        return Span(Role.LINE_BREAK, opaque=True)
    if token.type == "code_inline":
        return code((token.content,), None)
    if token.type == "image":
        alt, address = text_of(content_of(token.children or [])), str(token.attrs["src"])
        return Span(Role.IMAGE, (alt,), address, True, native=_destination(token, address))
    if token.type == "footnote_ref":
        label = f"^{token.meta['label']}"
        return Span(Role.LINK, target=f"#{label}", opaque=True, native=f"[{label}]")
    if token.type == "html_inline":
        role = Role.LINE_BREAK if regex.match(r"(?i)<br\b", token.content) else Role.OTHER
        named = regex.match(r'<a (?:id|name)="([^"]*)"', token.content)
        return Span(role, opaque=True, anchor=named[1] if named else "", native=token.content)
    return token.content
