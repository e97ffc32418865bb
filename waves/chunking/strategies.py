"""The two ways to choose cuts. Each gives the index at which every chunk ends, and its class."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from config.knobs import Chunker
from config.languages import Language
from waves.book import Kind
from waves.chunking.boundaries import CLASS_COSTS, Boundary
from waves.chunking.cohesion import valleys
from waves.chunking.segments import Piece

# What a chunk costs that misses the target by the target's own size, under it and over it.
_UNDER, _OVER = 1000, 2000
_UNDERSIZED = 3000
# The best boundary in each such part of the hard maximum is a candidate. That bounds the work for
# each candidate, however short the paragraphs are.
_CANDIDATES_A_CHUNK = 40
_DEEPEST_VALLEY = 20
_DEPTH_DISCOUNT = 3


def greedy(
    pieces: Sequence[Piece], places: Sequence[Boundary], knobs: Chunker
) -> Iterator[tuple[int, str]]:
    """Fills each chunk up to the target."""
    size = 0
    for index, piece in enumerate(pieces):
        if index and size + piece.est_out > knobs.target_output_tokens:
            yield index, places[index].name
            size = 0
        size += piece.est_out
    yield len(pieces), "B0"


def logical(
    pieces: Sequence[Piece], places: Sequence[Boundary], knobs: Chunker, language: Language
) -> Iterator[tuple[int, str]]:
    """The cheapest cuts, with the notes before and after the story in chunks of their own."""
    for start, end in pairwise(_story_edges(pieces)):
        cuts = _cheapest(pieces[start:end], places[start : end + 1], knobs, language)
        yield from ((start + index, name) for index, name in cuts)
        yield end, "B0"


def _story_edges(pieces: Sequence[Piece]) -> list[int]:
    aside = (Kind.NOTE, Kind.HEADING, Kind.BREAK)
    story = [index for index, piece in enumerate(pieces) if piece.kind not in aside]
    notes = [index for index, piece in enumerate(pieces) if piece.kind is Kind.NOTE]
    if not story:
        return [0, len(pieces)]
    opening = [index + 1 for index in notes if index < story[0]]
    closing = [index for index in notes if index > story[-1]]
    return [0, *opening[-1:], *closing[:1], len(pieces)]


def _cheapest(
    pieces: Sequence[Piece], places: Sequence[Boundary], knobs: Chunker, language: Language
) -> list[tuple[int, str]]:
    offsets = [0, *accumulate(piece.est_out for piece in pieces)]
    if offsets[-1] <= knobs.target_output_tokens:
        return []
    weights = knobs.weights
    costs = [
        weights.boundary * place.cost + weights.dialogue * place.dialogue_cost + 100 * place.bond
        for place in places
    ]
    candidates = _candidates(offsets, costs, knobs.hard_max_output_tokens)
    spans = list(pairwise(candidates))
    blocks = ["\n".join(piece.text for piece in pieces[start:end]) for start, end in spans]
    deep = valleys(blocks, [offsets[end] - offsets[start] for start, end in spans], language)
    names = {index: places[index].name for index in candidates}
    for block, depth in deep.items():
        index = candidates[block]
        place = places[index]
        cost = CLASS_COSTS["B2"] - _DEPTH_DISCOUNT * min(depth, _DEEPEST_VALLEY)
        if pieces[index].begins == "B3" and not place.bond:
            costs[index] -= weights.boundary * max(place.cost - cost, 0)
            names[index] = min(place.name, "B2")
    path = _shortest_path([offsets[n] for n in candidates], [costs[n] for n in candidates], knobs)
    return [(candidates[step], names[candidates[step]]) for step in path]


def _candidates(offsets: Sequence[int], costs: Sequence[int], hard_max: int) -> list[int]:
    step = max(hard_max // _CANDIDATES_A_CHUNK, 1)
    last = len(offsets) - 1
    chosen = {0, last}
    for _, group in groupby(range(1, last), lambda index: offsets[index] // step):
        chosen.add(min(group, key=costs.__getitem__))
    # A piece that nearly fills a chunk may have no room for a neighbour.
    for index in range(last):
        if offsets[index + 1] - offsets[index] > hard_max - 2 * step:
            chosen |= {index, index + 1}
    return sorted(chosen)


def _shortest_path(offsets: Sequence[int], costs: Sequence[int], knobs: Chunker) -> list[int]:
    """The inner steps of the cheapest way from the first offset to the last. All sums are whole
    numbers, and of two equal ways the one with the earlier cut wins."""
    target, least, weight = knobs.target_output_tokens, knobs.least, knobs.weights.size
    under, over, square = weight * _UNDER, weight * _OVER, target * target
    totals, previous = [0], [0]
    first = 0
    for index in range(1, len(offsets)):
        here = offsets[index]
        while first < index - 1 and here - offsets[first] > knobs.hard_max_output_tokens:
            first += 1
        ways = [
            total
            + (over if size > target else under) * (size - target) ** 2 // square
            + (weight * _UNDERSIZED if size < least else 0)
            for total, offset in zip(totals[first:], offsets[first:index], strict=True)
            for size in [here - offset]
        ]
        best = min(ways)
        totals.append(best + costs[index])
        previous.append(first + ways.index(best))
    path = [previous[-1]]
    while path[-1]:
        path.append(previous[path[-1]])
    return path[-2::-1]
