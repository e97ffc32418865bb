"""Writes a new Markdown file, with its pictures inside it."""

import base64
import json
from collections.abc import Iterator
from dataclasses import replace

import regex

from waves.chapters.what_to_translate import RULE_TEXT
from waves.document.inline import Content, Role, Span, joined, spans, text_of
from waves.document.structure import Passage, Style
from waves.formats.common.conversion import Book, rows, runs
from waves.formats.markdown.write_inline import paragraph


def write_markdown(book: Book) -> bytes:
    facts = {"title": book.title, "author": ", ".join(book.authors), "lang": book.pair.target.tag}
    lines = (
        f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in facts.items() if text
    )
    blocks = ["\n".join(["---", *lines, "---"]) if book.title else "", *book.notices]
    for section in book.sections:
        for style, run in runs(section.passages):
            blocks += _blocks(style, run)
    for number, note in book.notes.items():
        text = "\n\n".join(paragraph(_by_reference(content)) for content in note)
        blocks.append(f"[^{number}]: " + text.replace("\n", "\n    "))
    contents = [p.content for p in book.shown()] + [c for n in book.notes.values() for c in n]
    shown = {span.target for content in contents for span in spans(content)}
    for name, image in book.images.items():
        if name in shown:
            data = base64.b64encode(image.data).decode()
            blocks.append(f"[{name}]: data:{image.media_type};base64,{data}")
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _blocks(style: Style, run: list[Passage]) -> Iterator[str]:
    if style is Style.HEADING:
        yield f"{'#' * run[0].level} {_text(run, ' ')}"
    elif style is Style.VERSE:
        yield _text(run)
    elif style is Style.RULE:
        yield _text([replace(passage, content=()) for passage in run], "")
        yield RULE_TEXT
    elif style is Style.CODE:
        listing = "\n".join(text_of(passage.content) for passage in run)
        fence = "`" * max(3, 1 + max(map(len, regex.findall("`+", listing)), default=0))
        yield f"{fence}\n{listing}\n{fence}"
    elif style is Style.CELL:
        table = [[_text(cell, "<br>") for cell in row] for row in rows(run)]
        table.insert(1, ["---"] * len(table[0]))
        yield "\n".join(f"| {' | '.join(row)} |" for row in table)
    elif style is Style.ITEM:
        yield "\n".join((f"{p.level}. " if p.level else "- ") + _text([p]) for p in run)
    elif style in (Style.QUOTE, Style.EPIGRAPH):
        yield "> " + "\n\n".join(_text([passage]) for passage in run).replace("\n", "\n> ")
    else:
        for passage in run:
            yield "&nbsp;" * passage.gap
            yield RULE_TEXT if passage.content == (RULE_TEXT,) else _text([passage])


def _text(passages: list[Passage], line_break: str = "\\\n") -> str:
    anchors = "".join(f'<a id="{name}"></a>' for passage in passages for name in passage.anchors)
    return anchors + paragraph(_by_reference(joined(p.content for p in passages)), line_break)


def _by_reference(content: Content) -> Content:
    """A picture's bytes go at the end of the file, where they are in nobody's way."""
    return tuple(
        part
        if isinstance(part, str)
        else Span(
            part.role,
            _by_reference(part.content),
            part.target,
            native=(f"[{part.target}]",) if part.role is Role.IMAGE else None,
        )
        for part in content
    )
