"""Divides a text at stretches that are to be set apart."""

from collections.abc import Iterable


def divided(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[str, bool]]:
    """Each piece, and whether it is in a span. Where spans overlap, the earlier keeps its part."""
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            pieces += [(text[at:start], False), (text[max(start, at) : end], True)]
            at = end
    return [piece for piece in (*pieces, (text[at:], False)) if piece[0]]
