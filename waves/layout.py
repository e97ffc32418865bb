"""Lays translated segments out as paragraphs. It can move a break, and never a word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, NotRequired, TypedDict

from config.languages import Language, Pair
from waves.book import Chapter, Kind, Segment, by_paragraph
from waves.chunking.speech import Speech, inside_quotes, speech_in
from waves.language.marks import marks, plain
from waves.language.russian.dialogue import BREAK, with_dashes
from waves.language.sentences import pieces, sentences

GAP_MARK = "[UNTRANSLATED: {}]"
# Speech set with a dash has no closing mark, so nothing can be added to it or taken off it.
DASHES = ("—", "–", "-", "―")


class Setting(TypedDict):
    """How reflow set one segment. Each part lapses if what it was decided for has changed."""

    # The key of the segment whose paragraph it carries on.
    joins: str | None
    # The sentences that begin a paragraph, and how many sentences it had.
    splits: list[int]
    sentences: int
    # A person has set it instead: each line of its text is a paragraph, and it may have none.
    verbatim: NotRequired[bool]


VERBATIM = Setting(joins=None, splits=[], sentences=0, verbatim=True)
# By segment key.
Layout = Mapping[str, Setting]


class Footnote(NamedTuple):
    """A translator's note, with the translation's words that its mark follows."""

    after: str
    text: str


@dataclass(frozen=True)
class Block:
    """Consecutive paragraphs of the source, and the paragraphs that they became."""

    kind: Kind
    source: tuple[str, ...]
    target: tuple[str, ...]
    # Its segments, and how many of them have no translation and are marked instead.
    segments: int = 1
    gaps: int = 0
    # A person has set its paragraphs. There may be none.
    verbatim: bool = False
    notes: tuple[Footnote, ...] = ()


def blocks(
    chapter: Chapter,
    texts: Mapping[str, str],
    pair: Pair,
    layout: Layout | None = None,
    *,
    dialogue: bool,
) -> list[Block]:
    """With `dialogue`, Russian speech in quotes gets a paragraph and a dash."""
    layout = layout or {}
    dashes = dialogue and pair.target.code == "ru"
    laid: list[Block] = []
    last = None
    for group in by_paragraph(chapter.segments):
        first = group[0]
        source = pair.source.space.join(segment.text for segment in group)
        target = _set(group, texts, layout, pair.target)
        gaps = sum(segment.key not in texts for segment in group)
        verbatim = not target or any(layout.get(segment.key) == VERBATIM for segment in group)
        if dashes and first.kind == Kind.PROSE and not gaps and not verbatim:
            target = _with_dialogue(source, target, pair.target)
        block = Block(first.kind, (source,), target, len(group), gaps, verbatim)
        joins = first.key in layout and layout[first.key]["joins"] == last
        # Either may have become a heading since.
        joins = joins and bool(laid) and Kind.HEADING not in (laid[-1].kind, first.kind)
        joins = joins and not (verbatim or laid[-1].verbatim)
        meeting = (laid[-1].target[-1], target[0]) if joins and last in texts else ()
        if meeting and first.key in texts and not any(text.startswith(DASHES) for text in meeting):
            laid[-1] = _joined(laid[-1], block, pair.target)
        elif not target and laid and laid[-1].kind == first.kind == Kind.PROSE:
            laid[-1] = _absorbed(laid[-1], block)
        else:
            laid.append(block)
        last = group[-1].key
    return laid


def _joined(above: Block, below: Block, language: Language) -> Block:
    seam = above.target[-1] + language.space + below.target[0]
    return Block(
        above.kind,
        above.source + below.source,
        (*above.target[:-1], seam, *below.target[1:]),
        above.segments + below.segments,
        above.gaps + below.gaps,
    )


def _absorbed(above: Block, emptied: Block) -> Block:
    source, segments = above.source + emptied.source, above.segments + emptied.segments
    return replace(above, source=source, segments=segments, verbatim=True)


@lru_cache(maxsize=1024)
def _with_dialogue(source: str, target: tuple[str, ...], russian: Language) -> tuple[str, ...]:
    """Remembered, since the versions of a chapter share most of their paragraphs."""
    text = BREAK.join(target)
    speech = speech_in(plain(source)) if "«" in text else Speech.NONE
    if not speech:
        return target
    dashed = with_dashes(text, _speeches(plain(source)), Speech.OPENS in speech, russian)
    # Inline markup is put back into one paragraph, so a paragraph that has some is not divided.
    if dashed == text or (BREAK in dashed and (marks(source) or marks(text))):
        return target
    return tuple(dashed.split(BREAK))


def _speeches(source: str) -> int:
    count, inside = 0, False
    for piece in pieces(source):
        count += not inside and bool(speech_in(piece))
        inside = inside_quotes(piece, inside)
    return max(count, 1)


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
    return tuple(language.space.join(filter(None, part)) for part in parts if any(part))


def _split(text: str, setting: Setting | None, language: Language) -> list[str]:
    if setting == VERBATIM:
        return text.split("\n")
    if not setting or not setting["splits"]:
        return [text]
    found = sentences(text, language)
    if len(found) != setting["sentences"]:
        return [text]
    edges = [0, *setting["splits"], len(found)]
    return ["".join(found[start:end]).strip() for start, end in pairwise(edges)]
