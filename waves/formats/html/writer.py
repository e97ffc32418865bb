"""Writes bare HTML for a site's editor: a line for each paragraph, no head, styles or classes."""

import base64
from collections.abc import Iterator
from html import escape

from waves.document.inline import HTML_TAGS, Content, Role, Span, joined, text_of
from waves.document.structure import Passage, Style
from waves.formats.common.conversion import Book, rows, runs


def write_html(book: Book) -> bytes:
    writer = _Writer(book)
    lines = [writer.element("p", (notice,)) for notice in book.notices]
    for section in book.sections:
        for style, run in runs(section.passages):
            lines += writer.run(style, run)
        for number in section.notes():
            lines.append(writer.element("p", (f"[{number}] ", *joined(book.notes[number]))))
    return "".join(f"{line}\n" for line in lines).encode()


class _Writer:
    def __init__(self, book: Book) -> None:
        self._images = book.images

    def run(self, style: Style, run: list[Passage]) -> Iterator[str]:
        if style is Style.RULE:
            yield "<hr>"
        elif style in (Style.HEADING, Style.VERSE, Style.CODE):
            tag = f"h{run[0].level}" if style is Style.HEADING else "p"
            yield self._together(tag, run)
        elif style is Style.CELL:
            cells = ("".join(self._together("td", cell) for cell in row) for row in rows(run))
            yield from ("<table>", *(f"<tr>{row}</tr>" for row in cells), "</table>")
        elif style is Style.ITEM:
            tag = "ol" if any(item.level for item in run) else "ul"
            items = (self.element("li", item.content) for item in run)
            yield from (f"<{tag}>", *items, f"</{tag}>")
        elif style in (Style.QUOTE, Style.EPIGRAPH):
            yield from ("<blockquote>", *self.run(Style.TEXT, run), "</blockquote>")
        else:
            for passage in run:
                yield from ["<p><br></p>"] * passage.gap
                yield from [self.element("p", passage.content)] * bool(passage.content)

    def element(self, tag: str, content: Content) -> str:
        return f"<{tag}>{self._inline(content).strip()}</{tag}>"

    def _together(self, tag: str, passages: list[Passage]) -> str:
        return self.element(tag, joined(passage.content for passage in passages))

    def _inline(self, content: Content) -> str:
        return "".join(
            escape(part, quote=False) if isinstance(part, str) else self._span(part)
            for part in content
        )

    def _span(self, span: Span) -> str:
        if span.role is Role.LINE_BREAK:
            return "<br>"
        if span.role is Role.NOTE:
            return f"<sup>[{span.target}]</sup>"
        if span.role is Role.IMAGE:
            image = self._images[span.target]
            address = f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"
            return f'<img src="{address}" alt="{escape(text_of(span.content))}">'
        inner = self._inline(span.content)
        # A site has each chapter on a page of its own, so a link within the book would be dead.
        if span.role is Role.LINK and not span.target.startswith("#"):
            return f'<a href="{escape(span.target)}">{inner}</a>'
        return f"<{tag}>{inner}</{tag}>" if (tag := HTML_TAGS.get(span.role)) else inner
