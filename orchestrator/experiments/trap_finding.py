"""Asks a model to propose traps at each of the anchor's cuts. It sees no translation."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from config.recipe import Recipe
from orchestrator.experiments.traps import INVERSION, NEAR, CutChapter, Kind, Trap
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render

BEFORE_CUT, AFTER_CUT = "# BEFORE THE CUT", "# AFTER THE CUT"
MOST_OF_A_KIND = 3
_TOKENS_A_TRAP = 150


@dataclass(frozen=True)
class CutSides:
    """The sentences of the chunks on the two sides of a cut."""

    chapter: int
    before: Sequence[str]
    after: Sequence[str]


def cuts(cut_chapters: Mapping[int, CutChapter], kinds: Sequence[Kind]) -> Iterator[CutSides]:
    for number, cut_chapter in cut_chapters.items():
        yield from (CutSides(number, *sides) for sides in pairwise(cut_chapter.chunks) if kinds)
        if len(cut_chapter.chunks) == 1 and INVERSION in kinds:
            yield CutSides(number, cut_chapter.chunks[0], ())


def request(cut_sides: CutSides, kinds: Sequence[Kind], recipe: Recipe) -> Prompt:
    lines, cut = wire.numbered([*cut_sides.before, *cut_sides.after]), len(cut_sides.before)
    task = render("traps", recipe, kinds=kinds, most=MOST_OF_A_KIND, near=NEAR)
    return Prompt(
        system=render("traps_role", recipe),
        user="\n".join(
            [BEFORE_CUT, *lines[:cut], "", AFTER_CUT, *lines[cut:], "", wire.TASK, task]
        ),
        output_limit=_TOKENS_A_TRAP * (1 + MOST_OF_A_KIND * len(kinds)),
    )


def proposals(cut_sides: CutSides, kinds: Sequence[Kind], reply: str, miner: str) -> Iterator[Trap]:
    texts = {
        str(n): text for n, text in enumerate([*cut_sides.before, *cut_sides.after], 1) if text
    }
    taken: Counter[str] = Counter()
    for number, line in filter(None, map(wire.read_numbered, wire.reply_lines(reply))):
        fields = [field.strip() for field in line.split("|")]
        if len(fields) != 4 or not all(fields):
            continue
        kind = next((each for each in kinds if each == fields[0].lower()), None)
        passage, clue = texts.get(str(number)), texts.get(fields[1].strip("[]"))
        if kind and passage and clue and taken[kind] < MOST_OF_A_KIND:
            taken[kind] += 1
            yield Trap(
                chapter=cut_sides.chapter,
                kind=kind,
                passage=passage,
                clue=clue,
                right=fields[2],
                wrong=fields[3],
                label=f"model-labelled by {miner}",
            )
