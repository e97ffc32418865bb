"""A book file, opened: the same shape whatever its format."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from typing import Any

from config.languages import Pair
from waves.document.inline import Content, Role, Span, joined, lines, text_of
from waves.document.placeholders import Encoded, encode
from waves.language.marks import plain
from waves.language.scripts import count_cjk
from waves.language.sentences import ends_with_stop

# Lines set off by single breaks are verse if there are no more than this, in columns and lines.
_WIDEST_VERSE, _LONGEST_STANZA = 70, 40


class Style(Enum):
    TEXT = auto()
    HEADING = auto()
    VERSE = auto()
    EPIGRAPH = auto()
    QUOTE = auto()
    ITEM = auto()
    CELL = auto()
    CAPTION = auto()
    CODE = auto()
    # What a word processor repeats on every page.
    RUNNING = auto()
    # A line across the page.
    RULE = auto()
    # Text that is not on the page: the title, an entry in the contents, alt text.
    LABEL = auto()


@dataclass(eq=False)
class Passage:
    """A paragraph, or one line of a paragraph that has line breaks."""

    content: Content
    style: Style = Style.TEXT
    # A heading's rank, from 1; or the number of an item in a numbered list.
    level: int = 0
    # What it shares with its neighbours: a stanza, a heading of several lines, or a cell's
    # table, row and cell.
    group: tuple[Hashable, ...] = ()
    # The footnote or endnote that it is part of.
    note: tuple[Hashable, ...] = ()
    # The names under which links find it.
    anchors: tuple[str, ...] = ()
    # The file calls it front or back matter.
    paratext: bool = False
    # It follows blank lines, in a book where that is unusual.
    gap: bool = False
    # Where its own format writes it back, and the line break after it there.
    place: Any = None
    ending: Span | None = None
    # The text in it and before it that the page does not show.
    hidden: tuple[str, ...] = ()

    def reword(self, content: Content) -> None:
        if content is not self.content:
            self.content = content
            for cached in ("encoded", "words"):
                vars(self).pop(cached, None)

    @cached_property
    def encoded(self) -> Encoded:
        return encode(self.content)

    @property
    def key(self) -> str:
        """As a label, so without a page number or the mark of a note."""
        return label_key(plain(self.encoded.text))

    @cached_property
    def words(self) -> str:
        return " ".join(text_of(self.content).split())


@dataclass(frozen=True)
class Entry:
    """An entry in the contents, with the index of the passage that it leads to."""

    start: int
    depth: int
    title: str


@dataclass(frozen=True)
class Division:
    """Where a chapter starts."""

    start: int
    title: str
    paratext: bool = False
    # The junk that the reader of plain text took from in front of its headings.
    removed: tuple[str, ...] = ()
    # 1 inside a volume, where a book is written with its volumes.
    depth: int = 0


@dataclass
class Translation:
    pair: Pair
    notices: list[str]
    # What stands in the place of a passage: any number of paragraphs, the original among them in
    # a bilingual book. A passage that is absent stays as it is.
    paragraphs: dict[Passage, list[Content]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    # The translator's own, each by the target of its mark.
    notes: dict[str, str] = field(default_factory=dict)
    # The passages of the chapters that are left out whole.
    left_out: set[Passage] = field(default_factory=set)

    def label(self, text: str) -> str:
        return self.labels.get(label_key(text), text)

    def by_place(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Content]]]:
        """The paragraphs for each place that changes. Lines that shared one are one again."""
        for _, group in groupby(passages, lambda passage: id(passage.place)):
            sharing = list(group)
            if sharing[0].place is None or not any(each in self.paragraphs for each in sharing):
                continue
            if len(sharing) == 1:
                yield sharing[0], self.paragraphs[sharing[0]]
                continue
            content: list[str | Span] = []
            for passage in sharing:
                line = joined(self.paragraphs.get(passage, [passage.content]))
                merged_away = passage.content and not line
                content += [*line, passage.ending] if passage.ending and not merged_away else line
            yield sharing[0], [tuple(content)]


@dataclass
class Document:
    passages: list[Passage]
    title: str = ""
    authors: Sequence[str] = ()
    # Other text that is not on the page.
    labels: Sequence[str] = ()
    contents: Sequence[Entry] = ()
    # The index of the first passage of each file inside it, or of each outermost section of an FB2.
    files: Sequence[int] = ()
    # Given when the reader has found the chapters itself.
    divisions: Sequence[Division] = ()
    # What the user should know of how the file was read.
    warnings: Sequence[str] = ()
    cover: str = ""
    image: Callable[[str], bytes | None] = lambda name: None
    # The file again with other text in it. It can be called once.
    rewrite: Callable[[Translation], bytes] | None = None


def label_key(text: str) -> str:
    """The same for a heading and for its entry in the contents."""
    return "".join(text.split()).casefold().rstrip(".")


def split_lines(passage: Passage) -> list[Passage]:
    """Many files have no paragraphs but what line breaks make, so each line is a passage."""
    if passage.style is Style.HEADING or len(found := lines(passage.content)) == 1:
        return [passage]
    if passage.style is Style.TEXT and _is_stanza([text_of(line).strip() for line, _ in found]):
        passage.style = Style.VERSE
    if passage.style is Style.VERSE:
        passage.group = (object(),)
    return [
        replace(passage, content=line, ending=ending, anchors=() if index else passage.anchors)
        for index, (line, ending) in enumerate(found)
    ]


def _is_stanza(texts: list[str]) -> bool:
    filled = [text for text in texts if text]
    widths = {len(text) + count_cjk(text) for text in filled}
    if not 2 <= len(filled) <= _LONGEST_STANZA or max(widths) > _WIDEST_VERSE:
        return False
    # Classical Chinese lines do end with stops, and are all of one length.
    return len(widths) == 1 or 2 * sum(map(ends_with_stop, filled)) <= len(filled)


def is_blank(passage: Passage) -> bool:
    return (
        passage.style is not Style.RULE
        and not passage.words
        and all(isinstance(p, str) or p.role is Role.ANCHOR for p in passage.content)
    )
