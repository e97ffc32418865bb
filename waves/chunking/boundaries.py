"""Classes the place before each piece of a chapter, and says what a cut there would harm.

B0  a chapter's end, an ornament, an inner heading, or extra blank lines where those are rare
B1  a shift of time or place, a line of dots, or the end of a long exchange
B2  a valley in the overlap of words and names, which `strategies` marks
B3  any other paragraph's end
B4  between sentences, only in a paragraph over the hard maximum
B5  between clauses, only in a sentence over the hard maximum

B0 and B1 begin a scene, also inside a chunk. The words for a shift are in config/narrative.yaml,
and a language that is not there has none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import regex

from config.languages import Language
from config.words.narrative import narrative
from waves.book import Kind
from waves.chunking.profile import Profile, gaps_are_rare
from waves.chunking.segments import Piece
from waves.chunking.speech import Speech, speech_in
from waves.language.marks import plain

# All costs are on one scale, on which a chunk of half the target size costs 250. They and the
# thresholds were set by judgement, not fitted; `benchmarks.chunking cuts` shows their effect.
CLASS_COSTS = {"B0": 0, "B1": 60, "B2": 150, "B3": 260, "B4": 500, "B5": 2000}
_COMMON_GAP = 200
# Between a line and the answer to it; across a short beat of narration; and between two
# paragraphs that both have speech somewhere.
_ANSWER, _BEAT, _NEAR_SPEECH = 1200, 500, 400
# Before "he said" in a paragraph of its own.
_ATTRIBUTION = 1600
# A heading, an ornament, "he said:" or half a sentence, parted from what it belongs to.
_STRANDED = 2500
# Dearer than any size can be, so that only the hard maximum cuts a poem.
_STANZA, _VERSE_LINE = 20_000, 40_000

# In predicted tokens: the longest beat, and the narration that shows a conversation to be over.
_LONGEST_BEAT, _LEAST_NARRATION = 60, 200
_LEAST_TURNS = 4
_LONGEST_TITLE = 30
# Alone on a line, it is a pause as often as a break.
_ELLIPSIS = regex.compile(r"[….。·]{2,}|…")
_GOES_ON = regex.compile(r"\p{Ll}|と[、言い云答聞]|って")


@dataclass(slots=True)
class Boundary:
    name: str
    cost: int
    dialogue_cost: int = 0
    # For parting what must stay together. No knob makes it cheaper.
    bond: int = 0


def boundaries(pieces: Sequence[Piece], language: Language, profile: Profile) -> list[Boundary]:
    """One before each piece, and one after the last."""
    shifts = narrative(language.code).shifts
    texts = [plain(piece.text) or " " for piece in pieces]
    speech = [
        speech_in(text) if piece.kind is Kind.PROSE else Speech.NONE
        for piece, text in zip(pieces, texts, strict=True)
    ]
    beats, closed = _conversations(pieces, speech)
    found = [Boundary("B0", 0)]
    for index in range(1, len(pieces)):
        above, piece = pieces[index - 1], pieces[index]
        before, text = texts[index - 1], texts[index]
        bond = _bond(above, piece, before)
        if piece.begins != "B3":
            found.append(
                Boundary(piece.begins, CLASS_COSTS[piece.begins], _ANSWER * piece.enclosed)
            )
        elif bond:
            found.append(Boundary("B3", CLASS_COSTS["B3"], bond=bond))
        elif _is_explicit(above.kind, piece.kind):
            found.append(Boundary("B0", 0))
        else:
            shifted = shifts.match(text) or _ELLIPSIS.fullmatch(before)
            name = "B1" if shifted or index in closed else "B3"
            boundary = Boundary(name, CLASS_COSTS[name])
            if not shifted:
                boundary.dialogue_cost = _dialogue_cost(
                    text, speech[index - 1], speech[index], index in beats
                )
            if piece.gap and Kind.VERSE not in (above.kind, piece.kind):
                _count_gap(boundary, profile)
            found.append(boundary)
    return [*found, Boundary("B0", 0)]


def _bond(above: Piece, piece: Piece, before: str) -> int:
    if above.kind is Kind.VERSE is piece.kind:
        return _STANZA if piece.gap else _VERSE_LINE
    if above.kind is Kind.HEADING or piece.kind is Kind.BREAK:
        return _STRANDED
    # A long line that stops at a letter was broken by a typist. A short one may be a title.
    broken = before[-1].isalpha() and len(before) > _LONGEST_TITLE
    unfinished = above.kind is Kind.PROSE and (broken or before[-1] in ",，、:：")
    return _STRANDED if unfinished and piece.kind is not Kind.HEADING else 0


def _is_explicit(above: Kind, kind: Kind) -> bool:
    return (
        above is Kind.BREAK or kind is Kind.HEADING or (above is Kind.NOTE) != (kind is Kind.NOTE)
    )


def _count_gap(boundary: Boundary, profile: Profile) -> None:
    """The book's habit names the boundary, but the chapter's own count sets its cost. So no
    change to another chapter can move a cut."""
    if not profile.gaps_are_noise:
        boundary.name = "B0"
    if gaps_are_rare(profile):
        boundary.cost, boundary.dialogue_cost = 0, boundary.dialogue_cost // 4
    else:
        boundary.cost = min(boundary.cost, _COMMON_GAP)


def _dialogue_cost(text: str, above: Speech, below: Speech, in_beat: bool) -> int:
    if above and _GOES_ON.match(text):
        return _ATTRIBUTION
    if above and below:
        return _ANSWER if Speech.CLOSES in above and Speech.OPENS in below else _NEAR_SPEECH
    return _BEAT * in_beat


def _conversations(pieces: Sequence[Piece], speech: Sequence[Speech]) -> tuple[set[int], set[int]]:
    """The boundaries around beats inside an exchange, and those at which a long exchange ends."""
    beats: set[int] = set()
    closed: set[int] = set()
    turns = 0
    for spoken, group in groupby(range(len(pieces)), lambda index: bool(speech[index])):
        run = list(group)
        if spoken:
            turns += len(run)
            continue
        size = sum(pieces[index].est_out for index in run)
        if turns and size <= _LONGEST_BEAT and run[-1] + 1 < len(pieces):
            beats.update(run, [run[-1] + 1])
            continue
        if turns >= _LEAST_TURNS and size >= _LEAST_NARRATION and pieces[run[0]].kind is Kind.PROSE:
            closed.add(run[0])
        turns = 0
    return beats, closed
