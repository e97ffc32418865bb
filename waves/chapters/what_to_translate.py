"""Divides a document into chapters, and says what in each is to be translated."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import regex

from waves.book import Kind, SourceChapter
from waves.chapters.document_outline import is_reference
from waves.document.inline import Role, spans, text_of, tidy
from waves.document.structure import Division, Document, Passage, Style, is_blank, label_key
from waves.language.scripts import count_letters, has_words

RULE_TEXT = "* * *"
# These are translated, but no paragraph takes their place.
OFF_PAGE = (Style.LABEL, Style.RULE)
_LONGEST_HEADING = 200
_KINDS = {
    Style.TEXT: Kind.PROSE,
    Style.HEADING: Kind.HEADING,
    Style.VERSE: Kind.VERSE,
    Style.EPIGRAPH: Kind.NOTE,
    Style.RULE: Kind.BREAK,
}
# What programs put where a title, an author or alt text should be.
_FILLER = regex.compile(
    r"(?i)unknown|untitled|image|img|\S+\.(?:jpe?g|png|gif|svg|webp)|[a-z_-]+\d+"
)


@dataclass(frozen=True)
class Part:
    """A chapter of a document."""

    division: Division
    passages: Sequence[Passage]
    # Those of them that are translated, with the labels that belong here. A cover has none.
    sent: Sequence[Passage]

    @property
    def on_page(self) -> list[Passage]:
        return [each for each in self.sent if each.style not in OFF_PAGE]

    def source(self) -> SourceChapter:
        first, title = self.sent[0], self.division.title
        headed = first.style is Style.HEADING or (
            first.style is Style.LABEL and first.words == title
        )
        body = self.sent[headed:]
        return SourceChapter(
            text(first) if headed else None,
            title,
            tuple(map(text, body)),
            self.division.paratext,
            {i: kind for i, each in enumerate(body) if (kind := _kind(each)) is not Kind.PROSE},
            frozenset(index for index, passage in enumerate(body) if passage.gap),
            (*self.division.removed, *(text for each in self.passages for text in each.hidden)),
            frozenset(index for index, passage in enumerate(body) if passage.style is Style.LABEL),
        )


def text(passage: Passage) -> str:
    return RULE_TEXT if passage.style is Style.RULE else passage.encoded.text


def _kind(passage: Passage) -> Kind:
    kind = Kind.FIXED if passage.note else _KINDS.get(passage.style, Kind.FIXED)
    if kind is Kind.PROSE and not has_words(passage.words):
        return Kind.BREAK if _is_ornament(passage.words) else kind
    # Merged with a neighbour, it would lend that its italics, or part from its note.
    around = (
        span
        for before, wrapper, after in passage.encoded.shells
        for span in spans((*before, wrapper or "", *after))
    )
    if kind is Kind.PROSE and any(
        span.role not in (Role.OTHER, Role.ANCHOR, Role.INDENT) for span in around
    ):
        return Kind.FIXED
    return kind


def _is_ornament(words: str) -> bool:
    """Not a speech that is only dots or a question mark."""
    return not regex.search(r"""[…?!？！。.“”"「」『』«»]""", words)


def divide(document: Document) -> list[Part]:
    passages, divisions = document.passages, document.divisions
    _mark_gaps(passages)
    for division in divisions:
        _mark_heading(passages, division)
    labels = _Labels(document)
    about = labels.new([document.title, *document.authors, *document.labels])
    parts = [] if divisions[0].paratext else [Part(Division(0, "", paratext=True), (), about)]
    ends = [division.start for division in divisions[1:]] + [len(passages)]
    for division, end in zip(divisions, ends, strict=True):
        sent = _sent(passages, division, end, labels) + ([] if parts else about)
        parts.append(Part(division, passages[division.start : end], sent))
    return parts


class _Labels:
    """A heading is translated once, so that the contents agree with it and cost nothing."""

    def __init__(self, document: Document) -> None:
        self._headings = {key for key, _ in headings(document.passages)}
        self._known = set(self._headings)
        # By the index of the passage that they lead to.
        self.titles: defaultdict[int, list[str]] = defaultdict(list)
        for division in document.divisions:
            self.titles[division.start].append(division.title)
        for entry in document.contents:
            self.titles[entry.start].append(entry.title)

    def repeats(self, passage: Passage) -> bool:
        return passage.key in self._headings

    def new(self, texts: Sequence[str]) -> list[Passage]:
        found = []
        for label in texts:
            key = label_key(label)
            if key not in self._known and count_letters(key) and not _FILLER.fullmatch(label):
                self._known.add(key)
                found.append(Passage(tidy((label.strip(),)), Style.LABEL))
        return found


def _sent(passages: list[Passage], division: Division, end: int, labels: _Labels) -> list[Passage]:
    """A label goes with the text that it names, and never in front of a heading."""
    sent: list[Passage] = []
    waiting: list[str] = []
    for index in range(division.start, end):
        passage = passages[index]
        waiting += labels.titles.get(index, ())
        if passage.style is Style.HEADING:
            sent += [passage] * _is_translated(passage)
        elif passage.style is Style.RULE:
            sent += [passage] * bool(sent)
        elif _is_translated(passage):
            listed = division.paratext or is_reference(passage)
            if not (listed and count_letters(passage.words) and labels.repeats(passage)):
                sent += [*labels.new(waiting), passage]
                waiting = []
        waiting += [text_of(s.content) for s in spans(passage.content) if s.role is Role.IMAGE]
    while sent and sent[-1].style is Style.RULE:
        sent.pop()
    return sent + labels.new(waiting)


def headings(passages: Sequence[Passage]) -> Iterator[tuple[str, Sequence[Passage]]]:
    """The keys by which the contents may name a heading: each line of it, or all together."""
    found = (passage for passage in passages if passage.style is Style.HEADING)
    for _, group in groupby(found, lambda passage: passage.group or passage):
        lines = list(group)
        yield from ((key, [line]) for line in lines for key in (line.key, label_key(line.words)))
        yield label_key(" ".join(line.words for line in lines)), lines


def _is_translated(passage: Passage) -> bool:
    if passage.style in (Style.TEXT, Style.HEADING, Style.VERSE) and not passage.note:
        return bool(passage.encoded.text)
    return count_letters(passage.encoded.text) > 0


def _mark_heading(passages: Sequence[Passage], division: Division) -> None:
    """A paragraph that opens a chapter with its title is its heading, however it is set."""
    opening = (
        passage for passage in passages[division.start : division.start + 10] if passage.words
    )
    for passage, _ in zip(opening, range(2), strict=False):
        if (
            division.title
            and passage.style in (Style.TEXT, Style.VERSE)
            and len(passage.words) <= min(len(division.title) + 20, _LONGEST_HEADING)
            and _bare_key(passage.words).endswith(_bare_key(division.title))
        ):
            passage.style, passage.group = Style.HEADING, ()
        if label_key(division.title) in label_key(passage.words):
            return


def _bare_key(title: str) -> str:
    return label_key(title).strip("【】[]=*#") or title


def _mark_gaps(passages: Sequence[Passage]) -> None:
    filled = [index for index, passage in enumerate(passages) if not is_blank(passage)]
    blanks = {
        second: second - first - 1
        for first, second in pairwise(filled)
        if passages[first].style is passages[second].style is Style.TEXT
    }
    for usual, _ in Counter(blanks.values()).most_common(1):
        for index, blank in blanks.items():
            passages[index].gap |= blank > usual
