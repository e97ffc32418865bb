"""Lays translated segments out as paragraphs. It can move a break, and never a word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypedDict

from config.languages import Language, Pair
from waves.book import Chapter, Kind, Segment, paragraphs
from waves.language.sentences import sentences

GAP_MARK = "[UNTRANSLATED: {}]"


class Setting(TypedDict):
    """How reflow set one segment. Each part lapses if what it was decided for has changed."""

    # The key of the segment whose paragraph it carries on.
    joins: str | None
    # The sentences that begin a paragraph, and how many sentences it had.
    splits: list[int]
    sentences: int


# By segment key.
Layout = Mapping[str, Setting]


@dataclass(frozen=True)
class Block:
    """Consecutive paragraphs of the source, and the paragraphs that they became."""

    kind: Kind
    source: tuple[str, ...]
    target: tuple[str, ...]
    # Its segments, and how many of them have no translation and are marked instead.
    segments: int = 1
    gaps: int = 0


def blocks(
    chapter: Chapter, texts: Mapping[str, str], pair: Pair, layout: Layout | None = None
) -> list[Block]:
    layout = layout or {}
    groups: list[list[Segment]] = []
    for segment in chapter.segments:
        last = groups[-1][-1].key if groups else None
        joins = segment.key in layout and layout[segment.key]["joins"] == last
        if last and (segment.continues or (joins and last in texts and segment.key in texts)):
            groups[-1].append(segment)
        else:
            groups.append([segment])
    return [
        Block(
            group[0].kind,
            tuple(paragraphs(((s, s.text) for s in group), pair.source.space)),
            _set(group, texts, layout, pair.target),
            len(group),
            sum(segment.key not in texts for segment in group),
        )
        for group in groups
    ]


def _set(
    group: Sequence[Segment], texts: Mapping[str, str], layout: Layout, language: Language
) -> tuple[str, ...]:
    parts: list[list[str]] = [[]]
    for segment in group:
        if segment.key in texts:
            first, *rest = _split(texts[segment.key], layout.get(segment.key), language)
        else:
            first, rest = GAP_MARK.format(segment.text), []
        parts[-1].append(first)
        parts += ([text] for text in rest)
    return tuple(map(language.space.join, parts))


def _split(text: str, setting: Setting | None, language: Language) -> list[str]:
    if not setting or not setting["splits"]:
        return [text]
    pieces = sentences(text, language)
    if len(pieces) != setting["sentences"]:
        return [text]
    edges = [0, *setting["splits"], len(pieces)]
    return ["".join(pieces[start:end]).strip() for start, end in pairwise(edges)]
