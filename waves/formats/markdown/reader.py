"""Opens Markdown, and writes it again with only the text of its paragraphs replaced."""

import base64
import binascii
import html
import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from config.errors import InputError
from waves.document.inline import (
    Content,
    Role,
    Span,
    is_prose,
    joined,
    spans,
    text_of,
    tidy,
)
from waves.document.structure import Document, Passage, Style, Translation, split_lines
from waves.formats.common.encodings import GIVE_ENCODING, decode
from waves.formats.common.xml import DEEPEST
from waves.formats.markdown.read_inline import content_of
from waves.formats.markdown.write_inline import in_html, paragraph

_FRONT_MATTER = regex.compile(r"---+[ \t]*+\n(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*+[\w\"' .-]++:\s")
# A web page gives a no-break space after the marks, and a Chinese keyboard a wide one. The parser
# takes either for the start of a paragraph.
_HEADING_SPACE = regex.compile(r"(?m)^ {0,3}#{1,6}\K\p{Zs}")
_FACT = regex.compile(
    r"(?m)^(title|subtitle|description|author|lang|language):[ \t]+([^\s\[|>{].*)$"
)
_HTML = regex.compile(
    r"(?is)(<!--(?:.*?-->|.*)|<(?P<raw>script|style|pre|rt|rp)\b(?:.*?</(?P=raw)>|.*)|<[^<>]*+>)"
)
_MARKER = regex.compile(r"(?|(\[[ xX]\]) +|(\[![A-Z]+\])\n[> ]*)")
_UNCLOSED = regex.compile(rf"(?:\[[^\[\]\n]*+){{{DEEPEST}}}")
_RUBY = regex.compile(r"(?i)</?(?:ruby|rb)>|<(r[tp])>[^<]*+</\1>")
_BLOCK_TAG = regex.compile(r"(?i)</?(?:p|div|h\d|li|t[dhr]|br|summary|figcaption|center|d[dt])\b")


@dataclass(frozen=True)
class _Place:
    start: int
    end: int
    # What begins each further line of it; None where there can be only one line.
    margin: str | None
    is_html: bool = False


def read_markdown(data: bytes, file_name: str, encoding: str | None) -> Document:
    text = regex.sub(r"\r\n?", "\n", decode(data, file_name, encoding, GIVE_ENCODING))
    return _Markdown(_HEADING_SPACE.sub(" ", _RUBY.sub("", text)), file_name).document


class _Markdown:
    def __init__(self, text: str, file_name: str) -> None:
        self._text = text
        self._lines = text.split("\n")
        self._offsets = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._passages: list[Passage] = []
        self._facts: list[regex.Match[str]] = []
        self._slugs: Counter[str] = Counter()
        self._cursor = 0
        parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 1, "store_labels": True})
        parser.enable(["table", "strikethrough"])
        # A story may open with a rule, and the plugin would take all up to the next for settings.
        if _FRONT_MATTER.match(text):
            parser.use(front_matter_plugin)
        parser.use(footnote_plugin, inline=False, move_to_end=False)
        # The parser is slow to find out that brackets never close.
        tokens = [] if (unclosed := _UNCLOSED.search(text)) else parser.parse(text)
        inline = (inner for token in tokens for inner in token.children or ())
        if unclosed or any(token.level >= DEEPEST for token in (*tokens, *inline)):
            raise InputError(f"{file_name} is over the limit of {DEEPEST} levels of nesting")
        models = [Passage(())]
        for token in tokens:
            if token.nesting > 0:
                models.append(_model(token, models[-1]))
            elif token.nesting < 0:
                models.pop()
            else:
                self._read(token, models[-1])
        facts = {fact[1]: _unquoted(fact[2]) for fact in self._facts}
        self.document = Document(
            self._passages,
            facts.get("title", ""),
            [facts["author"]] if "author" in facts else [],
            [facts[name] for name in ("subtitle", "description") if name in facts],
            image=_embedded,
            rewrite=self._rewrite,
        )

    def _read(self, token: Token, model: Passage) -> None:
        first, last = token.map or (0, 0)
        if token.type == "inline":
            passage = replace(model, content=tidy(content_of(token.children or [])))
            passage.place = self._locate(token, model)
            self._skip_marker(passage)
            if model.style is Style.HEADING:
                passage.anchors = (self._slug(passage.words),)
            self._passages += split_lines(passage)
        elif token.type == "hr":
            self._passages.append(replace(model, style=Style.RULE))
        elif token.type == "front_matter":
            self._facts = list(_FACT.finditer(self._text, 0, self._offsets[last]))
        elif token.type == "html_block":
            self._read_html(self._offsets[first], self._offsets[last] - 1, model)
        elif token.type == "code_block" and any(map(is_prose, self._lines[first:last])):
            # A novel's paragraphs, indented with spaces.
            for number in range(first, last):
                words, end = self._lines[number].lstrip("> \t"), self._offsets[number + 1] - 1
                place = _Place(end - len(words), end, None)
                self._passages.append(replace(model, content=tidy((words,)), place=place))
        elif token.type in ("fence", "code_block"):
            for line in token.content.removesuffix("\n").split("\n"):
                listing = (Span(Role.CODE, (line,), opaque=True),)
                self._passages.append(Passage(listing, Style.CODE, group=(first,)))

    def _skip_marker(self, passage: Passage) -> None:
        """Sent as text, a task's box or an alert's `[!NOTE]` would come back escaped."""
        place, first = passage.place, next(iter(passage.content), None)
        marker = _MARKER.match(self._text, place.start, place.end)
        if marker and passage.style in (Style.ITEM, Style.QUOTE) and isinstance(first, str):
            passage.content = tidy((first.removeprefix(marker[1]).lstrip(), *passage.content[1:]))
            passage.place = replace(place, start=marker.end())

    def _locate(self, token: Token, model: Passage) -> _Place:
        first, _ = token.map or (0, 0)
        texts = [line.strip(" \t") for line in token.content.split("\n")]
        if model.style is Style.CELL:
            cell = token.content.replace("|", "\\|")
            start = self._text.index(cell, max(self._cursor, self._offsets[first]))
            self._cursor = start + len(cell)
            return _Place(start, self._cursor, None)
        # The parser drops a first line that has only wide spaces in it.
        while texts[0] not in self._lines[first]:
            first += 1
        column, last = self._lines[first].rindex(texts[0]), first + len(texts) - 1
        end = self._offsets[last] + self._lines[last].rindex(texts[-1]) + len(texts[-1])
        margin = regex.sub(r"[^>\t]", " ", self._lines[first][:column].rstrip("\u3000\xa0"))
        margin = "    " if model.note else margin
        return _Place(
            self._offsets[first] + column, end, None if model.style is Style.HEADING else margin
        )

    def _read_html(self, start: int, end: int, model: Passage) -> None:
        content: list[str | Span] = []
        position = start
        for tag in (*_HTML.finditer(self._text, start, end), None):
            stop = tag.start() if tag else end
            content.append(html.unescape(self._text[position:stop]))
            position = tag.end() if tag else end
            if tag and not _BLOCK_TAG.match(tag[0]):
                content.append(Span(Role.OTHER, opaque=True, native=tag[0]))
                continue
            if text_of(content).strip():
                place = _Place(start, stop, None, is_html=True)
                passage = replace(model, content=tidy(content), style=Style.CAPTION, place=place)
                self._passages.append(passage)
            content, start = [], position

    def _slug(self, heading: str) -> str:
        """The name that GitHub and most other renderers give a heading."""
        slug = regex.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        self._slugs[slug] += 1
        return slug if self._slugs[slug] == 1 else f"{slug}-{self._slugs[slug] - 1}"

    def _rewrite(self, translation: Translation) -> bytes:
        edits = []
        for fact in self._facts:
            old = _unquoted(fact[2])
            new = translation.pair.target.tag if "lang" in fact[1] else translation.label(old)
            edits.append((*fact.span(2), json.dumps(new, ensure_ascii=False)))
        if translation.notices:
            head = regex.match(r"(?s)---\n.*?\n---\n", self._text)
            top = head.end() if head else 0
            edits.append((top, top, "".join(f"{notice}\n\n" for notice in translation.notices)))
        linked = {
            span.target[1:]
            for passage in self._passages
            for span in spans(passage.content)
            if span.target.startswith("#")
        }
        for passage, paragraphs in translation.by_place(self._passages):
            place = passage.place
            text = _written(paragraphs, place)
            if passage.style is Style.HEADING and passage.anchors[0] in linked:
                # Its name came from its old words.
                text = f'<a id="{passage.anchors[0]}"></a>{text}'
            edits.append((place.start, place.end, text))
        pieces, position = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [self._text[position:start], text]
            position = end
        notes = (
            f"\n\n[^{name}]: {paragraph((text,))}\n" for name, text in translation.notes.items()
        )
        return "".join([*pieces, self._text[position:], *notes]).encode()


def _written(paragraphs: list[Content], place: _Place) -> str:
    if place.is_html:
        return in_html(joined(paragraphs))
    if place.margin is None:
        return paragraph(joined(paragraphs, " / "), "<br>").replace("\n", " ")
    text = "\n\n".join(map(paragraph, paragraphs))
    return text.replace("\n", f"\n{place.margin}")


def _model(token: Token, outer: Passage) -> Passage:
    name = token.type.removesuffix("_open")
    if name == "heading":
        return replace(outer, style=Style.HEADING, level=int(token.tag[1]))
    if name == "list_item":
        return replace(outer, style=Style.ITEM, level=int(token.info or 0))
    if name == "blockquote":
        return replace(outer, style=Style.QUOTE)
    if name in ("table", "tr", "td", "th"):
        return replace(outer, style=Style.CELL, group=(*outer.group, id(token)))
    if name == "footnote_reference":
        label = f"^{token.meta['label']}"
        return replace(outer, note=(label,), anchors=(label,))
    return outer


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if text[0] == text[-1] and text[0] in "\"'" else text


def _embedded(address: str) -> bytes | None:
    """Pictures in files beside the book are not part of it."""
    try:
        return base64.b64decode(address.split(";base64,")[1]) if ";base64," in address else None
    except (binascii.Error, ValueError):
        return None
