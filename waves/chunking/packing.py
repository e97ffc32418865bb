"""Cuts a chapter into chunks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from config.knobs import Chunker
from config.languages import Pair
from waves.book import Chapter, Chunk, Kind, Segment, SourceChapter, digest
from waves.chunking.boundaries import boundaries
from waves.chunking.paragraph_kinds import paragraph_kinds
from waves.chunking.profile import Profile, chapter_profile
from waves.chunking.segment_keys import segment_keys
from waves.chunking.segments import Piece, chapter_pieces
from waves.chunking.strategies import greedy, logical


def cut_chapter(
    key: str,
    source: SourceChapter,
    pair: Pair,
    knobs: Chunker,
    earlier: Chapter | None = None,
    profile: Profile | None = None,
) -> Chapter:
    """Cuts and keys depend on nothing but the chapter's own key, its text, and its earlier cut.

    So editing one chapter changes no other's chunks or ids, unless the edit changes how the file
    is read: see `waves.chapters`.

    `profile` is the book's. It has a say in scenes, flags and `line_per_sentence`.
    """
    kinds = paragraph_kinds(source, pair.source)
    own = chapter_profile(source, kinds, pair.source, profile)
    pieces = chapter_pieces(source, kinds, pair, knobs)
    if not pieces:
        return Chapter(key, source.title, source.paratext, ())
    places = boundaries(pieces, pair.source, own)
    lines = [(piece.text, piece.begins != "B3") for piece in pieces]
    keys = segment_keys(key, lines, earlier)
    segments = [
        Segment(keys[index], text, piece.kind, continues, places[index].name <= "B1", piece.gap)
        for index, (piece, (text, continues)) in enumerate(zip(pieces, lines, strict=True))
    ]
    if knobs.strategy == "logical":
        cuts = logical(pieces, places, knobs, pair.source)
    else:
        cuts = greedy(pieces, places, knobs)

    flipped = profile is not None and not source.paratext and own.flips(profile)
    chunks, start = [], 0
    for end, boundary in cuts:
        inside = pieces[start:end]
        flags = _flags(inside, boundary, source.paratext, flipped)
        size = sum(piece.est_out for piece in inside)
        chunks.append(
            Chunk(digest(*keys[start:end]), tuple(segments[start:end]), size, boundary, flags)
        )
        start = end
    return Chapter(key, source.title, source.paratext, tuple(chunks), own.line_per_sentence)


def thinned(earlier: Chapter, fresh: Chapter) -> Chapter | None:
    """The earlier cut less the lines that the fresh one lacks, if it differs in no other text.

    It has no join that an editor has yet to read: one that has lost a line moves into a chunk.
    """
    keys, places = list(fresh.positions), earlier.positions
    if keys != [key for key in places if key in fresh.positions] or len(keys) == len(places):
        return None
    homes = {segment.key: chunk.key for chunk in earlier.chunks for segment in chunk.segments}
    sound = [
        at
        for at, (above, below) in enumerate(pairwise(keys), 1)
        if homes[above] == homes[below] or places[above] + 1 == places[below]
    ]
    chunks, start, end = [], 0, 0
    for chunk in earlier.chunks:
        end += sum(segment.key in fresh.positions for segment in chunk.segments)
        if end > start:
            cut = next((at for at in sound if at >= end), len(keys))
            segments = fresh.segments[start:cut]
            chunks.append(replace(chunk, key=digest(*keys[start:cut]), segments=segments))
            start = cut
    return replace(fresh, chunks=tuple(chunks), line_per_sentence=earlier.line_per_sentence)


def _flags(
    pieces: Sequence[Piece], boundary: str, paratext: bool, flipped: bool
) -> tuple[str, ...]:
    kinds = {piece.kind for piece in pieces}
    raised = {
        "weak_boundary": boundary in ("B3", "B4"),
        "oversized_sentence": boundary == "B5" or any(piece.begins == "B5" for piece in pieces),
        "verse_block": Kind.VERSE in kinds,
        "paratext": paratext or kinds - {Kind.HEADING, Kind.BREAK} == {Kind.NOTE},
        "profile_flip": flipped,
    }
    return tuple(flag for flag, holds in raised.items() if holds)
