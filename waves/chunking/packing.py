"""Packs a chapter's segments into chunks of about the target size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from config.knobs import Chunker
from config.languages import Pair
from waves.book import Chapter, Chunk, Kind, Segment, SourceChapter, digest
from waves.chunking.keys import segment_keys
from waves.chunking.segments import Piece, split_paragraph

_SCENE_BREAK = regex.compile(r"(?:[*＊◇◆■□○●☆★※#═=~～—─_-]\s*){3,}|[*＊◇◆■※#]")


def cut_chapter(
    key: str, source: SourceChapter, pair: Pair, knobs: Chunker, earlier: Chapter | None = None
) -> Chapter:
    """Keys depend on nothing but the chapter's own key, its text, and its earlier cut."""
    texts = [source.heading, *source.paragraphs] if source.heading else source.paragraphs
    pieces = [
        replace(piece, boundary="B0") if _SCENE_BREAK.fullmatch(piece.text) else piece
        for text in texts
        for piece in split_paragraph(text, pair, knobs)
    ]
    pieces[-1] = replace(pieces[-1], boundary="B0")
    after = ["B0", *(piece.boundary for piece in pieces)]
    continues = [boundary in ("B4", "B5") for boundary in after[:-1]]
    keys = segment_keys(
        key, [(p.text, joined) for p, joined in zip(pieces, continues, strict=True)], earlier
    )
    kinds = {0: Kind.HEADING} if source.heading else {}
    segments = [
        Segment(own, pieces[index].text, kinds.get(index, Kind.PROSE), continues[index])
        for index, own in enumerate(keys)
    ]
    chunks = tuple(
        Chunk(
            key=digest(*(segment.key for segment in segments[start:end])),
            segments=tuple(segments[start:end]),
            est_out=sum(piece.est_out for piece in pieces[start:end]),
            boundary=after[end],
            flags=("oversized_sentence",) if "B5" in after[start : end + 1] else (),
        )
        for start, end in _ranges(pieces, knobs)
    )
    return Chapter(key, source.title, source.paratext, chunks)


def _ranges(pieces: Sequence[Piece], knobs: Chunker) -> Iterator[tuple[int, int]]:
    """Each chunk aims at an even share of what is left, so that no scrap remains at the end."""
    left = sum(piece.est_out for piece in pieces)
    least = min(knobs.min_output_tokens, knobs.target_output_tokens // 2)
    start = 0
    while start < len(pieces):
        count = max(
            (2 * left + knobs.target_output_tokens) // (2 * knobs.target_output_tokens),
            -(-left // knobs.hard_max_output_tokens),
            1,
        )
        share = left // count
        end, size = start + 1, pieces[start].est_out
        while end < len(pieces):
            grown = size + pieces[end].est_out
            scene_ends = count > 1 and pieces[end - 1].boundary == "B0" and 2 * size >= share
            big_enough = size >= least and (scene_ends or grown - share > share - size)
            if big_enough or grown > knobs.hard_max_output_tokens:
                break
            end, size = end + 1, grown
        yield start, end
        start, left = end, left - size
