"""Turns a paragraph's markup into placeholders, and a translation's placeholders back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import regex

from waves.document.inline import Content, Role, Span, spans, writable

# Wider than what is sent, since models respace, escape and widen the brackets.
_DAMAGED = regex.compile(
    r"(?:[<＜]|&lt;) ?(?P<closes>[/／] ?)?(?P<number>[0-9]{1,4}) ?(?P<alone>[/／] ?)?(?:[>＞]|&gt;)"
)
_MOST_PLACEHOLDERS = 9999
_DEEPEST = 16
# The text of a link whose placeholders did not come back.
_LOST_LINK = "→"
_BREAK = "\n"


@dataclass(frozen=True, slots=True)
class Encoded:
    """Only markup among the words costs a placeholder. The rest is put back around them."""

    text: str
    # From the outside in: what stands before, a span around all the rest, what stands after.
    shells: tuple[tuple[Content, Span | None, Content], ...] = ()
    marked: dict[int, Span] = field(default_factory=dict)
    # Numbers that the book's own text uses in the shape of a placeholder.
    literal: frozenset[int] = frozenset()


def encode(content: Content) -> Encoded:
    if len(content) == 1 and isinstance(text := content[0], str) and not text[:1].isspace():
        return Encoded(text.rstrip())
    anchors: list[Span] = []
    content = _without_anchors(content, anchors)
    shells: list[tuple[Content, Span | None, Content]] = [(tuple(anchors), None, ())]
    while True:
        before, content, after = _peeled(content)
        wrapper = content[0] if len(content) == 1 and isinstance(content[0], Span) else None
        shells.append((before, wrapper, after))
        if wrapper is None:
            break
        content = wrapper.content
    literal = frozenset(int(match["number"]) for match in _DAMAGED.finditer(_words(content)))
    marked: dict[int, Span] = {}
    text = _marked(content, marked, (number for number in count(1) if number not in literal))
    return Encoded(regex.sub("  +", " ", text).strip(), tuple(shells), marked, literal)


def _without_anchors(content: Content, anchors: list[Span]) -> Content:
    kept: list[str | Span] = []
    for part in content:
        if isinstance(part, Span) and part.role is Role.ANCHOR:
            anchors.append(part)
        elif isinstance(part, Span) and not part.opaque:
            kept.append(replace(part, content=_without_anchors(part.content, anchors)))
        else:
            kept.append(part)
    return tuple(kept)


def _peeled(content: Content) -> tuple[Content, Content, Content]:
    """What stands before the first word, the words, and what stands after the last."""
    worded = [index for index, part in enumerate(content) if _words((part,)).strip()]
    if not worded:
        return content, (), ()
    start, end = worded[0], worded[-1] + 1
    before, words = content[:start], content[start:end]
    if isinstance(first := words[0], str) and first[0].isspace():
        # An em space is as wide as an ideographic one, and is in every font.
        indent = first[: -len(first.lstrip())].replace("\u3000", "\u2003")
        before += (Span(Role.INDENT, (indent,), opaque=True),) if indent.strip(" ") else (" ",)
    spaced = end < len(content) and isinstance(last := words[-1], str) and last[-1].isspace()
    return before, words, (" ",) * spaced + content[end:]


def _words(content: Content) -> str:
    return "".join(
        part if isinstance(part, str) else "" if part.opaque else _words(part.content)
        for part in content
    )


def _marked(content: Content, marked: dict[int, Span], numbers: Iterator[int]) -> str:
    pieces = []
    for part in content:
        if isinstance(part, str):
            pieces.append(part)
            continue
        number = next(numbers)
        marked[number] = part
        if number > _MOST_PLACEHOLDERS:
            pieces.append("" if part.opaque else _marked(part.content, marked, numbers))
        elif part.opaque:
            pieces.append(f"{' ' * (part.role is Role.LINE_BREAK)}<{number}/>")
        else:
            pieces.append(f"<{number}>{_marked(part.content, marked, numbers)}</{number}>")
    return "".join(pieces)


def restore(encoded: Encoded, text: str) -> Content:
    """All of the text is kept, and so is every link, image and anchor, whatever came back."""
    text = writable(text)
    content = _unmarked(encoded, text) if encoded.marked else (text,) if text else ()
    return _shelled(encoded, content)


def _shelled(encoded: Encoded, content: Content, first: bool = True, last: bool = True) -> Content:
    """A paragraph that became several keeps what stood before it in the `first` of them."""
    for before, wrapper, after in reversed(encoded.shells):
        inner = (replace(wrapper, content=content),) if wrapper and content else content
        content = (*(before if first else ()), *inner, *(after if last else ()))
    return content


def restore_paragraphs(encoded: Encoded, texts: Sequence[str]) -> list[Content]:
    """As `restore`, for a paragraph that became any number. Markup may run across a break."""
    if not texts:
        # A link goes with its words, and a note or a picture stays.
        marked = {number: span for number, span in encoded.marked.items() if span.opaque}
        return [restore(replace(encoded, marked=marked), "")]
    whole = _BREAK.join(writable(text).replace(_BREAK, " ") for text in texts)
    inner = _divided(_unmarked(encoded, whole) if encoded.marked else (whole,))
    return [_shelled(encoded, each, n == 0, n == len(inner) - 1) for n, each in enumerate(inner)]


def _divided(content: Content) -> list[Content]:
    paragraphs: list[Content] = [()]
    for part in content:
        pieces: list[Content] = [(part,)]
        if isinstance(part, str):
            pieces = [(text,) if text else () for text in part.split(_BREAK)]
        elif not part.opaque:
            pieces = [(replace(part, content=c),) if c else () for c in _divided(part.content)]
        paragraphs[-1:] = [paragraphs[-1] + pieces[0], *pieces[1:]]
    return paragraphs


def _unmarked(encoded: Encoded, text: str) -> Content:
    tree = _Tree(encoded.marked)
    position = 0
    for match in _DAMAGED.finditer(text):
        if (number := int(match["number"])) in encoded.literal:
            continue
        tree.add(text[position : match.start()])
        position = match.end()
        if (span := encoded.marked.get(number)) is None:
            continue
        if span.opaque:
            tree.place(number)
        elif match["closes"] or number in tree.open:
            tree.close(number)
        elif not match["alone"]:
            tree.begin(number)
    tree.add(text[position:])
    if tree.open:
        tree.close(tree.open[0])
    for number, span in encoded.marked.items():
        if number not in tree.used and span.role is not Role.LINE_BREAK:
            if span.opaque:
                tree.place(number)
            elif span.role is Role.LINK:
                tree.levels[0] += [" ", replace(span, content=(_LOST_LINK,))]
    return tuple(tree.levels[0])


class _Tree:
    """Builds well-formed markup from placeholders in any order."""

    def __init__(self, marked: dict[int, Span]) -> None:
        self._marked = marked
        self.open: list[int] = []
        self.levels: list[list[str | Span]] = [[]]
        self.used: set[int] = set()

    def add(self, text: str) -> None:
        self.levels[-1] += [text] if text else []

    def place(self, number: int) -> None:
        if number not in self.used:
            span = self._marked[number]
            if any(inner.role is Role.LINK for inner in spans((span,))):
                self._close_link()
            self.levels[-1].append(span)
            self.used.add(number)

    def begin(self, number: int) -> None:
        # A link cannot hold a link, and placeholders that never close must not pile up.
        if self._marked[number].role is Role.LINK:
            self._close_link()
        if len(self.open) >= _DEEPEST:
            self.close(self.open[0])
        self.open.append(number)
        self.levels.append([])

    def close(self, number: int) -> None:
        while number in self.open:
            inner, content = self.open.pop(), tuple(self.levels.pop())
            if content:
                self.levels[-1].append(replace(self._marked[inner], content=content))
                self.used.add(inner)

    def _close_link(self) -> None:
        for number in [n for n in self.open if self._marked[n].role is Role.LINK]:
            self.close(number)
