"""Lays translated segments out as paragraphs."""

from collections.abc import Mapping
from dataclasses import dataclass

from config.languages import Pair
from waves.book import Chapter, Kind, Segment, paragraphs

GAP_MARK = "[UNTRANSLATED: {}]"


@dataclass(frozen=True)
class Block:
    """Consecutive paragraphs of the source, and the paragraphs that they became."""

    kind: Kind
    source: tuple[str, ...]
    target: tuple[str, ...]
    # Its segments, and how many of them have no translation and are marked instead.
    segments: int = 1
    gaps: int = 0


def blocks(chapter: Chapter, texts: Mapping[str, str], pair: Pair) -> list[Block]:
    groups: list[list[Segment]] = []
    for segment in chapter.segments:
        if not (segment.continues and groups):
            groups.append([])
        groups[-1].append(segment)
    return [
        Block(
            group[0].kind,
            tuple(paragraphs(((s, s.text) for s in group), pair.source.space)),
            tuple(
                paragraphs(
                    ((s, texts.get(s.key) or GAP_MARK.format(s.text)) for s in group),
                    pair.target.space,
                )
            ),
            len(group),
            sum(s.key not in texts for s in group),
        )
        for group in groups
    ]
